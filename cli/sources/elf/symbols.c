/* The one walk over a table of symbols. */
#include "cli/sources/elf/symbols.h"

#include "cli/base/program.h"

#include <string.h>
#include <sys/param.h>

enum {
    VERSION_IS_HIDDEN = 0x8000,
    LONGEST_TABLE = 1 << 19, /* bytes, of a virtual one */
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
    struct ctd_map used; /* the names that a library's relocations have, or that a program copies */
    struct ctd_map pure_slots; /* by their addresses */
};

static struct section section_of_type(const struct reader *reader, GElf_Word type)
{
    struct elf_section section = {0};
    while (next_section(reader->file->elf, &section) && section.header.sh_type != type)
        ;
    Elf_Data *data = elf_getdata(section.handle, NULL);
    if (section.handle && !data)
        fail_as_cut(reader->file->path);
    return (struct section){data, section.header};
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
        (reader->file->header.e_type == ET_DYN &&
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

/* Each machine has its own numbers for the kinds of relocation, so only the symbol and the place
 * count. A program's copy of a variable is relocated by its own name. */
static void read_relocations(struct reader *reader, const struct section *symbols, Elf_Data *data)
{
    GElf_Rela full;
    GElf_Rel brief = {0};
    GElf_Sym entry;
    for (int i = 0; gelf_getrela(data, i, &full) || gelf_getrel(data, i, &brief); i++) {
        if (data->d_type == ELF_T_RELA)
            brief = (GElf_Rel){full.r_offset, full.r_info};
        if (!GELF_R_SYM(brief.r_info) ||
            !gelf_getsym(symbols->data, (int)GELF_R_SYM(brief.r_info), &entry))
            continue;
        const char *name = string_in(reader, symbols, entry.st_name);
        if (reader->table.is_library || entry.st_value == brief.r_offset)
            ctd_map_add_name(&reader->used, name, reader);
        if (!strcmp(name, "__cxa_pure_virtual"))
            ctd_map_add(
                &reader->pure_slots,
                ctd_copy_text(program_arena, (char *)&brief.r_offset, sizeof brief.r_offset),
                sizeof brief.r_offset, reader);
    }
}

static uint32_t count_pure_slots(const struct reader *reader, const GElf_Sym *table)
{
    uint32_t count = 0;
    for (GElf_Addr at = table->st_value; at - table->st_value < MIN(table->st_size, LONGEST_TABLE);
         at += 4)
        count += ctd_map_get(&reader->pure_slots, &at, sizeof at) != NULL;
    return count;
}

/* The loader makes .data.rel.ro read-only once it has relocated it. */
static enum ctd_symbol_storage storage_of(Elf *elf, const GElf_Sym *entry)
{
    const struct elf_section section = section_at(elf, entry->st_shndx);
    if (entry->st_shndx == SHN_UNDEF || entry->st_shndx >= SHN_LORESERVE || !section.handle)
        return CTD_STORAGE_UNKNOWN;
    return section.header.sh_flags & SHF_WRITE && !strstr(section.name, ".rel.ro")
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
        facts.pure_slots = strncmp(facts.name, "_ZTV", 4) ? 0 : count_pure_slots(reader, entry);
    }
    /* The address of an ifunc is that of the code that chooses it. */
    return (struct elf_symbol){.facts = facts,
                               .address = type == STT_GNU_IFUNC ? UINT64_MAX : entry->st_value,
                               .is_defined = entry->st_shndx != SHN_UNDEF,
                               .is_absolute = entry->st_shndx == SHN_ABS,
                               .is_weak = binding == STB_WEAK,
                               .is_used = ctd_map_get_name(&reader->used, facts.name)};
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
    struct reader reader = {.file = file,
                            .table.library =
                                ctd_alloc(program_arena, 1, sizeof(struct ctd_library)),
                            .used.arena = program_arena,
                            .pure_slots.arena = program_arena};
    struct symbol_table *table = &reader.table;
    read_heading(&reader);
    read_defined_versions(&reader);
    read_needed_versions(&reader);
    const struct section dynamic = section_of_type(&reader, SHT_DYNSYM);
    for (struct elf_section section = {0}; dynamic.data && next_section(file->elf, &section);)
        if ((section.header.sh_type == SHT_RELA || section.header.sh_type == SHT_REL) &&
            (section.header.sh_flags & SHF_ALLOC))
            read_relocations(&reader, &dynamic, elf_getdata(section.handle, NULL));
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
        symbol.is_defined &= !symbol.source && (table->is_library || !symbol.is_used);
        if (*symbol.facts.name)
            CTD_APPEND(program_arena, table, symbol);
    }
    return reader.table;
}
