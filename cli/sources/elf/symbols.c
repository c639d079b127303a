/* The one walk over a table of symbols. */
#include "cli/sources/elf/symbols.h"

#include "cli/base/program.h"

#include <gelf.h>
#include <string.h>

enum {
    VERSION_IS_HIDDEN = 0x8000
};

struct section {
    Elf_Data *data; /* NULL if there is no such section */
    GElf_Shdr header;
};

struct version {
    const char *name;
    const char *source; /* NULL if the file defines it */
};

struct reader {
    const struct elf_file *file;
    struct symbol_table table;
    struct version *versions; /* by their index */
    uint32_t version_count;
    uint32_t version_capacity;
};

static struct section section_of_type(const struct reader *reader, GElf_Word type)
{
    struct section found = {0};
    for (Elf_Scn *section = NULL; (section = elf_nextscn(reader->file->elf, section));) {
        if (!gelf_getshdr(section, &found.header))
            fail_as_cut(reader->file->path);
        if (found.header.sh_type != type)
            continue;
        found.data = elf_getdata(section, NULL);
        if (!found.data)
            fail_as_cut(reader->file->path);
        break;
    }
    return found;
}

static const char *string_in(const struct reader *reader, const struct section *section,
                             size_t offset)
{
    const char *text = elf_strptr(reader->file->elf, section->header.sh_link, offset);
    if (!text)
        fail_as_cut(reader->file->path);
    return ctd_copy_text(program_arena, text, strlen(text));
}

/* An executable may be of the type ET_DYN too. It then names a loader, but has no SONAME. A debug
 * file has lost its dynamic section, but not the name of that for versions. */
static void read_heading(struct reader *reader)
{
    Elf *elf = reader->file->elf;
    const struct section dynamic = section_of_type(reader, SHT_DYNAMIC);
    struct ctd_library *library = reader->table.library;
    GElf_Ehdr header;
    GElf_Dyn entry;
    for (int i = 0; dynamic.data && gelf_getdyn(dynamic.data, i, &entry); i++) {
        if (entry.d_tag == DT_SONAME)
            library->soname = string_in(reader, &dynamic, entry.d_un.d_val);
        if (entry.d_tag == DT_NEEDED)
            ctd_names_add(program_arena, &library->needs,
                          string_in(reader, &dynamic, entry.d_un.d_val));
    }
    library->name = ctd_library_name(program_arena, library->soname ? library->soname
                                                                    : basename(reader->file->path));
    reader->table.is_library =
        library->soname ||
        (gelf_getehdr(elf, &header) && header.e_type == ET_DYN &&
         (!find_elf_section(elf, ".interp") || find_elf_section(elf, ".gnu.version_d")));
}

static void note_version(struct reader *reader, uint32_t index, struct version version)
{
    index %= VERSION_IS_HIDDEN;
    while (reader->version_count <= index)
        CTD_PUSH(program_arena, reader->versions, reader->version_count, reader->version_capacity,
                 (struct version){0});
    reader->versions[index] = version;
}

/* The base stands for the library itself, and is no version. */
static void read_defined_versions(struct reader *reader)
{
    const struct section section = section_of_type(reader, SHT_GNU_verdef);
    GElf_Verdef version = {.vd_next = 1};
    GElf_Verdaux name;
    for (size_t at = 0; section.data && version.vd_next; at += version.vd_next) {
        if (at > section.data->d_size || !gelf_getverdef(section.data, (int)at, &version) ||
            !gelf_getverdaux(section.data, (int)(at + version.vd_aux), &name))
            fail_as_cut(reader->file->path);
        if (!(version.vd_flags & VER_FLG_BASE))
            note_version(reader, version.vd_ndx,
                         (struct version){string_in(reader, &section, name.vda_name), NULL});
    }
    for (uint32_t i = 0; i < reader->version_count; i++)
        if (reader->versions[i].name)
            ctd_names_add(program_arena, &reader->table.library->versions,
                          reader->versions[i].name);
}

static void read_needed_versions(struct reader *reader)
{
    const struct section section = section_of_type(reader, SHT_GNU_verneed);
    GElf_Verneed file = {.vn_next = 1};
    for (size_t at = 0; section.data && file.vn_next; at += file.vn_next) {
        GElf_Vernaux version = {.vna_next = 1};
        if (at > section.data->d_size || !gelf_getverneed(section.data, (int)at, &file))
            fail_as_cut(reader->file->path);
        for (size_t next = at + file.vn_aux; file.vn_cnt && version.vna_next;
             next += version.vna_next) {
            if (next > section.data->d_size || !gelf_getvernaux(section.data, (int)next, &version))
                fail_as_cut(reader->file->path);
            note_version(reader, version.vna_other,
                         (struct version){string_in(reader, &section, version.vna_name),
                                          string_in(reader, &section, file.vn_file)});
        }
    }
}

/* The loader makes .data.rel.ro read-only once it has relocated it. */
static enum ctd_symbol_storage storage_of(Elf *elf, const GElf_Sym *entry)
{
    GElf_Shdr section;
    size_t names;
    if (entry->st_shndx == SHN_UNDEF || entry->st_shndx >= SHN_LORESERVE ||
        elf_getshdrstrndx(elf, &names) || !gelf_getshdr(elf_getscn(elf, entry->st_shndx), &section))
        return CTD_STORAGE_UNKNOWN;
    const char *name = elf_strptr(elf, names, section.sh_name);
    return section.sh_flags & SHF_WRITE && !(name && strstr(name, ".rel.ro"))
               ? CTD_STORAGE_WRITABLE
               : CTD_STORAGE_CONSTANT;
}

static struct elf_symbol describe(const struct reader *reader, const GElf_Sym *entry,
                                  const char *spelling)
{
    const unsigned type = GELF_ST_TYPE(entry->st_info);
    const unsigned binding = GELF_ST_BIND(entry->st_info);
    struct ctd_symbol facts = ctd_symbol_spelled(program_arena, spelling);
    facts.library = reader->table.library;
    facts.kind = type == STT_FUNC || type == STT_GNU_IFUNC  ? CTD_SYMBOL_FUNCTION
                 : type == STT_OBJECT || type == STT_COMMON ? CTD_SYMBOL_DATA
                 : type == STT_TLS                          ? CTD_SYMBOL_THREAD_LOCAL
                                                            : CTD_SYMBOL_UNKNOWN;
    facts.size = facts.kind >= CTD_SYMBOL_DATA ? entry->st_size : 0;
    facts.is_instance = binding != STB_GLOBAL && !strncmp(facts.name, "_Z", 2);
    if (facts.kind == CTD_SYMBOL_DATA) {
        facts.storage = storage_of(reader->file->elf, entry);
        facts.is_protected = GELF_ST_VISIBILITY(entry->st_other) == STV_PROTECTED;
    }
    /* The address of an ifunc is that of the code that chooses it. */
    return (struct elf_symbol){.facts = facts,
                               .address = type == STT_GNU_IFUNC ? UINT64_MAX : entry->st_value,
                               .is_defined = entry->st_shndx != SHN_UNDEF,
                               .is_absolute = entry->st_shndx == SHN_ABS,
                               .is_weak = binding == STB_WEAK};
}

static void add_version(const struct reader *reader, GElf_Versym index, struct elf_symbol *symbol)
{
    if ((uint32_t)(index % VERSION_IS_HIDDEN) >= reader->version_count)
        return;
    const struct version *version = &reader->versions[index % VERSION_IS_HIDDEN];
    symbol->facts.version = version->name;
    symbol->facts.is_hidden = version->name && index & VERSION_IS_HIDDEN;
    symbol->source = version->source;
}

/* A program's own table spells a version after the name, but does not say whose it is. */
static void find_source(const struct reader *reader, struct elf_symbol *symbol)
{
    for (uint32_t i = 0; symbol->facts.version && i < reader->version_count; i++)
        if (reader->versions[i].source && !strcmp(reader->versions[i].name, symbol->facts.version))
            symbol->source = reader->versions[i].source;
}

struct symbol_table read_symbol_table(const struct elf_file *file)
{
    struct reader reader = {
        .file = file, .table.library = ctd_alloc(program_arena, 1, sizeof(struct ctd_library))};
    struct symbol_table *table = &reader.table;
    read_heading(&reader);
    read_defined_versions(&reader);
    read_needed_versions(&reader);
    const struct section dynamic = section_of_type(&reader, SHT_DYNSYM);
    const struct section own = table->is_library && dynamic.data
                                   ? (struct section){0}
                                   : section_of_type(&reader, SHT_SYMTAB);
    const struct section *symbols = own.data ? &own : &dynamic;
    const struct section versions =
        own.data ? (struct section){0} : section_of_type(&reader, SHT_GNU_versym);
    table->is_present = symbols->data;
    table->is_dynamic = !own.data && dynamic.data;
    GElf_Sym entry;
    GElf_Versym index;
    for (int i = 0; symbols->data && gelf_getsym(symbols->data, i, &entry); i++) {
        if (GELF_ST_BIND(entry.st_info) == STB_LOCAL)
            continue;
        struct elf_symbol symbol =
            describe(&reader, &entry, string_in(&reader, symbols, entry.st_name));
        if (!versions.data)
            find_source(&reader, &symbol);
        else if (gelf_getversym(versions.data, i, &index))
            add_version(&reader, index, &symbol);
        else
            fail_as_cut(file->path);
        if (*symbol.facts.name)
            CTD_PUSH(program_arena, table->symbols, table->count, table->capacity, symbol);
    }
    return reader.table;
}
