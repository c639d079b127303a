/* Reads a library's dynamic symbols, or else the file's own table. */
#include "cli/sources/elf/linkage.h"

#include "cli/base/program.h"
#include "cli/sources/elf/debug_file.h"

#include <string.h>

static Elf_Scn *find_table(Elf *elf, GElf_Word type, GElf_Shdr *header)
{
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));)
        if (gelf_getshdr(section, header) && header->sh_type == type)
            return section;
    return NULL;
}

/* An executable may be of the type ET_DYN too. It then names a loader, but has no SONAME. */
static bool is_library(Elf *elf)
{
    GElf_Ehdr header;
    GElf_Shdr table;
    GElf_Dyn entry;
    Elf_Data *dynamic = elf_getdata(find_table(elf, SHT_DYNAMIC, &table), NULL);
    for (int i = 0; gelf_getdyn(dynamic, i, &entry); i++)
        if (entry.d_tag == DT_SONAME)
            return true;
    /* A debug file has lost its dynamic section, but not the name of that for versions. */
    return gelf_getehdr(elf, &header)->e_type == ET_DYN &&
           (!find_elf_section(elf, ".interp") || find_elf_section(elf, ".gnu.version_d"));
}

void add_function_at(struct linkage *linkage, uint64_t address, const char *name)
{
    struct place {
        struct words names;
        uint64_t address;
    } *place = ctd_alloc(program_arena, 1, sizeof *place);
    place->address = address;
    struct words *known =
        ctd_map_add(&linkage->functions_at, &place->address, sizeof address, &place->names);
    add_word(known ? known : &place->names, name);
}

/* New programs cannot link to it, and it may have an old prototype. */
static bool is_old_version(const char *name, Elf_Data *versions, int index)
{
    const GElf_Versym hidden = 0x8000;
    GElf_Versym version;
    return gelf_getversym(versions, index, &version) ? version & hidden
                                                     : strchr(name, '@') && !strstr(name, "@@");
}

static void note_export(struct linkage *linkage, const GElf_Sym *symbol, const char *name)
{
    const unsigned type = GELF_ST_TYPE(symbol->st_info);
    if (linkage->is_library && type == STT_FUNC)
        add_function_at(linkage, symbol->st_value, name);
    if (type != STT_NOTYPE && symbol->st_shndx != SHN_ABS && *name != '_' && !strchr(name, '.'))
        add_word(&linkage->offered, name);
}

struct linkage linkage_of(Elf *elf)
{
    struct linkage linkage = {.exports = {.arena = program_arena},
                              .functions_at = {.arena = program_arena},
                              .is_library = is_library(elf)};
    GElf_Shdr header;
    GElf_Sym symbol;
    Elf_Scn *table = linkage.is_library ? find_table(elf, SHT_DYNSYM, &header) : NULL;
    table = table ? table : find_table(elf, SHT_SYMTAB, &header);
    table = table ? table : find_table(elf, SHT_DYNSYM, &header);
    Elf_Data *symbols = elf_getdata(table, NULL);
    Elf_Data *versions = table && header.sh_type == SHT_DYNSYM
                             ? elf_getdata(find_elf_section(elf, ".gnu.version"), NULL)
                             : NULL;
    for (int i = 0; gelf_getsym(symbols, i, &symbol); i++) {
        const char *full = elf_strptr(elf, header.sh_link, symbol.st_name);
        if (!full || !strcspn(full, "@") || GELF_ST_BIND(symbol.st_info) == STB_LOCAL ||
            (symbol.st_shndx != SHN_UNDEF && is_old_version(full, versions, i)))
            continue;
        char *name = ctd_copy_text(program_arena, full, strcspn(full, "@"));
        if (symbol.st_shndx == SHN_UNDEF)
            add_word(&linkage.imports, name);
        else if (!ctd_map_add_name(&linkage.exports, name, name))
            note_export(&linkage, &symbol, name);
    }
    linkage.is_unknown = !table || ctd_map_get_name(&linkage.exports, "__gnu_lto_slim");
    return linkage;
}

bool is_exported(const struct linkage *linkage, const char *symbol)
{
    return linkage->is_unknown || ctd_map_get_name(&linkage->exports, symbol);
}
