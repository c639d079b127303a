/* Reads a library's dynamic symbols, their versions and its SONAME, through libelf. */
#include "cli/sources/library.h"

#include "cli/base/files.h"
#include "cli/base/program.h"
#include "core/interface/model/name_words.h"

#include <errno.h>
#include <fcntl.h>
#include <gelf.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

enum {
    VERSION_IS_HIDDEN = 0x8000
};

struct reader {
    const char *path;
    Elf *elf;
};

/* A section's bytes, and the section that holds its strings. */
struct section {
    Elf_Data *data; /* NULL if there is no such section */
    GElf_Shdr header;
};

static _Noreturn void fail_as_damaged(const struct reader *reader)
{
    fail("'%s' is damaged or cut short: %s", reader->path, elf_errmsg(-1));
}

static struct section find_section_of_type(const struct reader *reader, GElf_Word type)
{
    struct section found = {0};
    for (Elf_Scn *section = NULL; (section = elf_nextscn(reader->elf, section));) {
        if (!gelf_getshdr(section, &found.header))
            fail_as_damaged(reader);
        if (found.header.sh_type != type)
            continue;
        found.data = elf_getdata(section, NULL);
        if (!found.data)
            fail_as_damaged(reader);
        break;
    }
    return found;
}

static const char *string_in(const struct reader *reader, const struct section *section,
                             size_t offset)
{
    const char *text = elf_strptr(reader->elf, section->header.sh_link, offset);
    if (!text)
        fail_as_damaged(reader);
    return ctd_format(program_arena, "%s", text);
}

static void require_target(const struct reader *reader, const GElf_Ehdr *header, const char *target)
{
    static const struct {
        const char *prefix;
        GElf_Half machine;
    } machines[] = {
        {"x86_64-", EM_X86_64},   {"x86-", EM_386},    {"aarch64-", EM_AARCH64},
        {"arm-", EM_ARM},         {"s390", EM_S390},   {"powerpc64-", EM_PPC64},
        {"powerpc-", EM_PPC},     {"riscv", EM_RISCV}, {"mips", EM_MIPS},
        {"sparc64-", EM_SPARCV9},
    };
    const char *layout =
        ctd_format(program_arena, "-%d-%s", header->e_ident[EI_CLASS] == ELFCLASS64 ? 64 : 32,
                   header->e_ident[EI_DATA] == ELFDATA2MSB ? "big" : "little");
    bool suits = strstr(target, layout);
    for (size_t i = 0; i < CTD_COUNT_OF(machines); i++)
        if (!strncmp(target, machines[i].prefix, strlen(machines[i].prefix)))
            suits &= header->e_machine == machines[i].machine;
    if (!suits)
        fail("'%s' is built for another target than the headers, which are compiled for %s; set CC "
             "or the flags to the library's",
             reader->path, target);
}

/* Its needs are SONAMEs for now. */
static struct ctd_library *read_heading(const struct reader *reader)
{
    const struct section dynamic = find_section_of_type(reader, SHT_DYNAMIC);
    struct ctd_library *library = ctd_alloc(program_arena, 1, sizeof *library);
    GElf_Dyn entry;
    for (int i = 0; dynamic.data && gelf_getdyn(dynamic.data, i, &entry); i++) {
        if (entry.d_tag == DT_SONAME)
            library->soname = string_in(reader, &dynamic, entry.d_un.d_val);
        if (entry.d_tag == DT_NEEDED)
            ctd_names_add(program_arena, &library->needs,
                          string_in(reader, &dynamic, entry.d_un.d_val));
    }
    library->name =
        ctd_library_name(program_arena, library->soname ? library->soname : basename(reader->path));
    return library;
}

/* By their index. The first stands for the library itself, and is no version. */
static const char **read_version_names(const struct reader *reader)
{
    const struct section definitions = find_section_of_type(reader, SHT_GNU_verdef);
    const char **names = ctd_alloc(program_arena, VERSION_IS_HIDDEN, sizeof(const char *));
    GElf_Verdef version = {.vd_next = 1};
    GElf_Verdaux name;
    for (size_t offset = 0; definitions.data && version.vd_next; offset += version.vd_next) {
        if (offset > definitions.data->d_size ||
            !gelf_getverdef(definitions.data, (int)offset, &version) ||
            !gelf_getverdaux(definitions.data, (int)(offset + version.vd_aux), &name))
            fail_as_damaged(reader);
        if (!(version.vd_flags & VER_FLG_BASE))
            names[version.vd_ndx % VERSION_IS_HIDDEN] =
                string_in(reader, &definitions, name.vda_name);
    }
    return names;
}

static bool is_exported(const GElf_Sym *symbol, const char *name, const char *version)
{
    static const char linkers_own[] =
        "_init _fini _edata _end _etext __bss_start __bss_start__ __bss_end__ _bss_end__ __end__";
    return symbol->st_shndx != SHN_UNDEF && GELF_ST_BIND(symbol->st_info) != STB_LOCAL && *name &&
           !(symbol->st_shndx == SHN_ABS && version && !strcmp(name, version)) &&
           !ctd_word_is_in(name, linkers_own);
}

/* The loader makes .data.rel.ro read-only once it has relocated it. */
static enum ctd_symbol_storage storage_of(Elf *elf, const GElf_Sym *symbol)
{
    GElf_Shdr section;
    size_t names;
    if (symbol->st_shndx >= SHN_LORESERVE || elf_getshdrstrndx(elf, &names) ||
        !gelf_getshdr(elf_getscn(elf, symbol->st_shndx), &section))
        return CTD_STORAGE_UNKNOWN;
    const char *name = elf_strptr(elf, names, section.sh_name);
    return section.sh_flags & SHF_WRITE && !(name && strstr(name, ".rel.ro"))
               ? CTD_STORAGE_WRITABLE
               : CTD_STORAGE_CONSTANT;
}

static void read_facts(Elf *elf, const GElf_Sym *entry, struct ctd_symbol *symbol)
{
    const unsigned type = GELF_ST_TYPE(entry->st_info);
    symbol->kind = type == STT_FUNC || type == STT_GNU_IFUNC  ? CTD_SYMBOL_FUNCTION
                   : type == STT_OBJECT || type == STT_COMMON ? CTD_SYMBOL_DATA
                   : type == STT_TLS                          ? CTD_SYMBOL_THREAD_LOCAL
                                                              : CTD_SYMBOL_UNKNOWN;
    symbol->size = symbol->kind >= CTD_SYMBOL_DATA ? entry->st_size : 0;
    symbol->is_instance =
        GELF_ST_BIND(entry->st_info) != STB_GLOBAL && !strncmp(symbol->name, "_Z", 2);
    if (symbol->kind == CTD_SYMBOL_DATA) {
        symbol->storage = storage_of(elf, entry);
        symbol->is_protected = GELF_ST_VISIBILITY(entry->st_other) == STV_PROTECTED;
    }
}

static void read_symbols(const struct reader *reader, struct ctd_library *library,
                         struct ctd_interface *interface)
{
    const uint32_t before = interface->count;
    const struct section symbols = find_section_of_type(reader, SHT_DYNSYM);
    const struct section versions = find_section_of_type(reader, SHT_GNU_versym);
    const char **version_names = read_version_names(reader);
    GElf_Sym symbol;
    if (!symbols.data)
        fail("'%s' has no table of dynamic symbols. It is cut short, or stripped of its section "
             "headers, or holds only debug information; give the library as it was linked",
             reader->path);
    for (size_t i = 0; i < VERSION_IS_HIDDEN; i++)
        if (version_names[i])
            ctd_names_add(program_arena, &library->versions, version_names[i]);
    for (int i = 0; gelf_getsym(symbols.data, i, &symbol); i++) {
        GElf_Versym index = 0;
        if (versions.data && !gelf_getversym(versions.data, i, &index))
            fail_as_damaged(reader);
        const char *name = string_in(reader, &symbols, symbol.st_name);
        const char *version = version_names[index % VERSION_IS_HIDDEN];
        if (!is_exported(&symbol, name, version))
            continue;
        struct ctd_symbol *exported = ctd_alloc_raw(program_arena, 1, sizeof *exported);
        *exported = (struct ctd_symbol){.name = name,
                                        .version = version,
                                        .is_hidden = version && index & VERSION_IS_HIDDEN,
                                        .library = library};
        read_facts(reader->elf, &symbol, exported);
        ctd_interface_export(interface, exported);
    }
    if (interface->count == before)
        fail("'%s' exports no symbol", reader->path);
}

/* libtool calls the file SONAME.AGE.REVISION, where the SONAME ends in CURRENT - AGE. */
static const char *version_info_of(const char *path, const char *soname)
{
    const char *file = basename(real_path(path));
    const char *at = strstr(file, ".so.");
    uint64_t numbers[3];
    if (!at || !soname || strncmp(file, soname, strlen(soname)) != 0 ||
        file + strlen(soname) != strchr(at + strlen(".so."), '.'))
        return NULL;
    at += strlen(".so");
    for (size_t i = 0; i < CTD_COUNT_OF(numbers); i++)
        if (*at++ != '.' || !ctd_read_number(&at, &numbers[i]))
            return NULL;
    return *at ? NULL
               : ctd_format(program_arena, "%" PRIu64 ":%" PRIu64 ":%" PRIu64,
                            numbers[0] + numbers[1], numbers[2], numbers[1]);
}

static struct ctd_library *read_library(const char *path, const char *target,
                                        struct ctd_interface *interface)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    GElf_Ehdr header;
    if (descriptor < 0)
        fail("cannot read the library '%s': %s", path, strerror(errno));
    elf_version(EV_CURRENT);
    const struct reader reader = {path, elf_begin(descriptor, ELF_C_READ, NULL)};
    if (!gelf_getehdr(reader.elf, &header) || header.e_type != ET_DYN)
        fail("'%s' is not an ELF shared library%s", path,
             elf_kind(reader.elf) == ELF_K_AR ? "; an archive has neither exports nor a SONAME"
                                              : "; if libtool built it, look in .libs");
    require_target(&reader, &header, target);
    struct ctd_library *library = read_heading(&reader);
    read_symbols(&reader, library, interface);
    elf_end(reader.elf);
    close(descriptor);
    return library;
}

/* Adds those of the release that are loaded with library `index`, and are not yet seen. */
static void follow_needs(const struct ctd_exports *exports, uint32_t index, bool *is_seen,
                         struct ctd_names *loaded)
{
    const struct ctd_names *needs = &exports->libraries[index]->needs;
    is_seen[index] = true;
    for (uint32_t other = 0; other < exports->library_count; other++) {
        const struct ctd_library *library = exports->libraries[other];
        for (uint32_t i = 0; !is_seen[other] && i < needs->count; i++) {
            if (library->soname
                    ? strcmp(library->soname, needs->items[i]) != 0
                    : strcmp(library->name,
                             ctd_library_name(program_arena, basename(needs->items[i]))) != 0)
                continue;
            ctd_names_add(program_arena, loaded, library->name);
            follow_needs(exports, other, is_seen, loaded);
        }
    }
}

const char *read_libraries(const struct words *paths, const char *target,
                           struct ctd_interface *interface)
{
    struct ctd_library **libraries =
        ctd_alloc(program_arena, paths->count, sizeof(struct ctd_library *));
    struct ctd_names *loaded = ctd_alloc(program_arena, paths->count, sizeof *loaded);
    struct words files = {0};
    for (uint32_t i = 0; i < paths->count; i++) {
        /* A wildcard names a library once for each link to it. */
        if (!access(paths->items[i], F_OK) && has_word(&files, real_path(paths->items[i])))
            continue;
        libraries[files.count] = read_library(paths->items[i], target, interface);
        add_word(&files, real_path(paths->items[i]));
    }
    for (uint32_t i = 0; i < files.count; i++)
        follow_needs(&interface->exports, i, ctd_alloc(program_arena, files.count, sizeof(bool)),
                     &loaded[i]);
    for (uint32_t i = 0; i < files.count; i++)
        libraries[i]->needs = loaded[i];
    return files.count == 1 ? version_info_of(files.items[0], libraries[0]->soname) : NULL;
}
