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

static const char *read_soname(const struct reader *reader)
{
    const struct section dynamic = find_section_of_type(reader, SHT_DYNAMIC);
    GElf_Dyn entry;
    for (int i = 0; dynamic.data && gelf_getdyn(dynamic.data, i, &entry); i++)
        if (entry.d_tag == DT_SONAME)
            return string_in(reader, &dynamic, entry.d_un.d_val);
    return NULL;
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

static void read_symbols(const struct reader *reader, struct ctd_interface *interface)
{
    const struct section symbols = find_section_of_type(reader, SHT_DYNSYM);
    const struct section versions = find_section_of_type(reader, SHT_GNU_versym);
    const char **version_names = read_version_names(reader);
    GElf_Sym symbol;
    if (!symbols.data)
        fail("'%s' has no table of dynamic symbols. It is cut short, or stripped of its section "
             "headers, or holds only debug information; give the library as it was linked",
             reader->path);
    for (int i = 0; gelf_getsym(symbols.data, i, &symbol); i++) {
        GElf_Versym index = 0;
        if (versions.data && !gelf_getversym(versions.data, i, &index))
            fail_as_damaged(reader);
        const char *name = string_in(reader, &symbols, symbol.st_name);
        const char *version = version_names[index % VERSION_IS_HIDDEN];
        if (!is_exported(&symbol, name, version))
            continue;
        const struct ctd_declaration exported = {
            .kind = CTD_DECLARES_SYMBOL,
            .name = version ? ctd_format(program_arena, "%s%s%s", name,
                                         index & VERSION_IS_HIDDEN ? "@" : "@@", version)
                            : name,
            .type = CTD_NONE,
            .value = GELF_ST_TYPE(symbol.st_info) == STT_OBJECT
                         ? ctd_format(program_arena, "%" PRIu64, symbol.st_size)
                         : NULL,
        };
        ctd_interface_add(interface, &exported);
        interface->has_symbols = true;
    }
    if (!interface->has_symbols)
        fail("'%s' exports no symbol", reader->path);
}

/* libtool calls the file SONAME.AGE.REVISION, where the SONAME ends in CURRENT - AGE. */
static const char *version_info_of(const char *path, const char *soname)
{
    const char *at = strstr(basename(real_path(path)), ".so.");
    uint64_t numbers[3];
    if (!at || !soname || strncmp(basename(real_path(path)), soname, strlen(soname)) != 0)
        return NULL;
    at += strlen(".so");
    for (size_t i = 0; i < CTD_COUNT_OF(numbers); i++)
        if (*at++ != '.' || !ctd_read_number(&at, &numbers[i]))
            return NULL;
    return *at ? NULL
               : ctd_format(program_arena, "%" PRIu64 ":%" PRIu64 ":%" PRIu64,
                            numbers[0] + numbers[1], numbers[2], numbers[1]);
}

struct library read_library(const char *path, const char *target, struct ctd_interface *interface)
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
    read_symbols(&reader, interface);
    const char *soname = read_soname(&reader);
    elf_end(reader.elf);
    close(descriptor);
    return (struct library){soname, version_info_of(path, soname)};
}
