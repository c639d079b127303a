/* libdwfl applies the relocations that an object's DWARF needs. Its own search for debug files
 * would ask a debuginfod server, so debug_file.c finds them instead. */
#include "cli/sources/elf/object.h"

#include "cli/base/paths.h"
#include "cli/base/program.h"

#include <elfutils/version.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define BITCODE_MAGIC "BC\xc0\xde"

static bool has_magic(int descriptor, const char *magic)
{
    char start[SARMAG];
    const size_t length = strlen(magic);
    return pread(descriptor, start, length, 0) == (ssize_t)length && !memcmp(start, magic, length);
}

static bool is_archive(int descriptor)
{
    return has_magic(descriptor, ARMAG) || has_magic(descriptor, THIN_ARCHIVE_MAGIC);
}

/* No source has a NUL in its first line, but for text in UTF-16, of which the compiler says more.
 */
struct file_kind kind_of_file(const char *path)
{
    const int descriptor = is_file(path) ? try_to_open(path) : -1;
    char start[64];
    const ssize_t length = pread(descriptor, start, sizeof start, 0);
    struct elf_file file;
    struct file_kind kind = {.is_archive = is_archive(descriptor),
                             .is_btf = has_magic(descriptor, "\x9f\xeb") ||
                                       has_magic(descriptor, "\xeb\x9f")};
    kind.is_compiled = kind.is_archive || has_magic(descriptor, ELFMAG) ||
                       has_magic(descriptor, BITCODE_MAGIC) ||
                       (length > 0 && memchr(start, 0, (size_t)length) &&
                        !has_magic(descriptor, "\xff\xfe") && !has_magic(descriptor, "\xfe\xff"));
    if (!open_elf_file(&file, path, descriptor))
        return kind;
    kind.is_bpf = file.header.e_machine == EM_BPF;
    kind.is_go = find_elf_section(file.elf, ".go.buildinfo");
    kind.is_btf = find_elf_section(file.elf, ".BTF") && !find_elf_section(file.elf, ".debug_info");
    close_elf_file(&file);
    return kind;
}

static const char *explain_foreign(int descriptor)
{
    static const struct {
        char magic[5];
        size_t length;
        const char *format;
    } formats[] = {
        {"\xcf\xfa\xed\xfe", 4, "Mach-O"},
        {"\xce\xfa\xed\xfe", 4, "Mach-O"},
        {"\xca\xfe\xba\xbe", 4, "Mach-O or Java"},
        {"\0asm", 4, "WebAssembly"},
        {"MZ", 2, "Windows PE"},
        {"\x64\x86", 2, "COFF"},
        {"\x4c\x01", 2, "COFF"},
        {"\x64\xaa", 2, "COFF"},
        {"\xc4\x01", 2, "COFF"},
    };
    char start[4] = {0};
    if (has_magic(descriptor, "gpch") || has_magic(descriptor, "CPCH"))
        return "it is a precompiled header; name the header itself";
    if (has_magic(descriptor, BITCODE_MAGIC))
        return "it is LLVM bitcode, which holds no DWARF; compile it with -g and without -flto, or "
               "name the linked file";
    const ssize_t length = pread(descriptor, start, sizeof start, 0);
    for (size_t i = 0; length == sizeof start && i < CTD_COUNT_OF(formats); i++)
        if (!memcmp(start, formats[i].magic, formats[i].length))
            return formatted("it is a %s file, and ctdc reads only ELF; name its headers instead",
                             formats[i].format);
    return "it is not an ELF object, archive, executable or library";
}

/* libelf takes a file that has lost its end for one with no sections. */
static void require_whole(const struct elf_file *file)
{
    size_t size;
    size_t count;
    if (!elf_rawfile(file->elf, &size) || elf_getshdrnum(file->elf, &count) ||
        (file->header.e_shoff && !count))
        fail_as_cut(file->path);
    for (struct elf_section section = {0}; next_section(file->elf, &section);)
        if (section.header.sh_type != SHT_NOBITS &&
            (section.header.sh_offset > size ||
             section.header.sh_size > size - section.header.sh_offset))
            fail_as_cut(file->path);
}

static bool has_dwarf(Elf *elf)
{
    return find_elf_section(elf, ".debug_info") || find_elf_section(elf, ".zdebug_info") ||
           find_elf_section(elf, ".gnu.debuglto_.debug_info");
}

static const char *explain_lack(const struct object *object)
{
    const char *sought = describe_debug_file(object->file.elf);
    if (find_elf_section(object->file.elf, ".gnu.lto_.opts"))
        return "it is an LTO object with no debug information; compile it with -g";
    if (sought)
        return formatted("it has no debug information, and %s; build it with -g and do not strip "
                         "it, or install or name its debug file",
                         sought);
    return "it has no debug information; compile it with -g, and do not strip it";
}

static int find_nothing(Dwfl_Module *module, void **data, const char *name, Dwarf_Addr base,
                        const char *file, const char *link, GElf_Word checksum, char **found)
{
    (void)module, (void)data, (void)name, (void)base, (void)file, (void)link, (void)checksum,
        (void)found;
    return -1;
}

/* Only libdwfl knows the addresses that it has given to the sections of an object. */
static void place_functions(struct linkage *linkage, Dwfl_Module *module, Dwarf_Addr bias)
{
    const int count = dwfl_module_getsymtab(module);
    for (int i = 1; i < count; i++) {
        GElf_Sym symbol;
        GElf_Addr address;
        const char *name = dwfl_module_getsym_info(module, i, &symbol, &address, NULL, NULL, NULL);
        const struct ctd_symbol *exported = name ? ctd_map_get_name(&linkage->exports, name) : NULL;
        if (exported && GELF_ST_TYPE(symbol.st_info) == STT_FUNC &&
            GELF_ST_BIND(symbol.st_info) != STB_LOCAL)
            add_function_at(linkage, address - bias, exported->name);
    }
}

/* libdw would pass over such a section, and later find damage in what is left. */
static void require_known_compression(const struct elf_file *file)
{
    enum {
        ZSTD = 2
    };
    GElf_Chdr compression;
    for (struct elf_section section = {0}; next_section(file->elf, &section);)
        if (gelf_getchdr(section.handle, &compression) && compression.ch_type == ZSTD &&
            !_ELFUTILS_PREREQ(0, 189))
            fail("the debug information of '%s' is compressed with zstd, which needs elfutils "
                 "0.189; make a copy with 'objcopy --decompress-debug-sections'",
                 file->path);
}

static void open_dwarf(struct object *object, const struct elf_file *file)
{
    static const Dwfl_Callbacks callbacks = {.find_debuginfo = find_nothing,
                                             .section_address = dwfl_offline_section_address};
    Dwarf_Addr bias = 0;
    require_known_compression(file);
    const int descriptor = dup(file->descriptor);
    object->session = dwfl_begin(&callbacks);
    Dwfl_Module *module = dwfl_report_offline(object->session, file->path, file->path, descriptor);
    if (!module)
        close(descriptor);
    if (module && !dwfl_report_end(object->session, NULL, NULL))
        object->dwarf = dwfl_module_getdwarf(module, &bias);
    const char *problem = dwfl_errmsg(-1);
    if ((object->dwarf || strstr(problem, "no support library")) &&
        lacks_relocation(file, dwarf_getelf(object->dwarf))) {
        object->copy = elf_begin(file->descriptor, ELF_C_READ_MMAP_PRIVATE, NULL);
        object->dwarf = dwarf_begin_elf(object->copy, DWARF_C_READ, NULL);
        relocate_dwarf(file, object->copy);
    }
    if (!object->dwarf)
        fail("cannot read the debug information of '%s': %s; build it again", file->path, problem);
    if (!object->copy && !object->linkage.table.is_library)
        place_functions(&object->linkage, module, bias);
    if (!find_shared_file(file, object->dwarf, &object->shared_file))
        return;
    require_whole(&object->shared_file);
    object->shared_dwarf = dwarf_begin_elf(object->shared_file.elf, DWARF_C_READ, NULL);
    if (!object->shared_dwarf)
        fail_as_cut(object->shared_file.path);
    dwarf_setalt(object->dwarf, object->shared_dwarf);
}

void open_object(struct object *object, int descriptor)
{
    if (!has_magic(descriptor, ELFMAG)) {
        object->lack = explain_foreign(descriptor);
        object->linkage.is_unknown = has_magic(descriptor, BITCODE_MAGIC);
        close(descriptor);
        return;
    }
    if (!open_elf_file(&object->file, object->name, descriptor))
        fail_as_cut(object->name);
    Elf *elf = object->file.elf;
    require_whole(&object->file);
    object->is_linked = object->file.header.e_type != ET_REL;
    object->target = target_of(&object->file);
    object->linkage = linkage_of(&object->file);
    /* A linker takes nothing from a member that has no symbols, such as Rust's metadata. */
    object->linkage.is_unknown &= !object->is_member || find_elf_section(elf, ".symtab");
    if (has_dwarf(elf)) {
        open_dwarf(object, &object->file);
    } else if (find_debug_file(&object->file, &object->debug_file)) {
        require_whole(&object->debug_file);
        open_dwarf(object, &object->debug_file);
    } else {
        object->lack = explain_lack(object);
    }
}

void close_object(struct object *object)
{
    if (object->copy)
        dwarf_end(object->dwarf);
    elf_end(object->copy);
    dwfl_end(object->session);
    dwarf_end(object->shared_dwarf);
    close_elf_file(&object->shared_file);
    close_elf_file(&object->debug_file);
    close_elf_file(&object->file);
}

struct visitor {
    void (*visit)(void *context, const struct object *object);
    void *context;
};

static void visit_one(const struct visitor *visitor, const char *name, int descriptor,
                      bool is_member)
{
    struct object object = {.name = name, .is_member = is_member};
    open_object(&object, descriptor);
    visitor->visit(visitor->context, &object);
    close_object(&object);
}

static void visit_member(void *visitor, const char *name, int descriptor)
{
    visit_one(visitor, name, descriptor, true);
}

void visit_objects(const char *path, void (*visit)(void *context, const struct object *object),
                   void *context)
{
    struct visitor visitor = {visit, context};
    const int descriptor = open_or_fail(path);
    if (!is_archive(descriptor)) {
        visit_one(&visitor, path, descriptor, false);
        return;
    }
    const size_t size = (size_t)lseek(descriptor, 0, SEEK_END);
    char *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (bytes == MAP_FAILED)
        fail("cannot read '%s': %s", path, strerror(errno));
    close(descriptor);
    visit_members(path, bytes, size, visit_member, &visitor);
    munmap(bytes, size);
}
