/* Sorts a file's symbols by what the reader of its DWARF asks of them. */
#include "cli/sources/elf/object.h"

#include "cli/base/program.h"

#include <string.h>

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

static void note_export(struct linkage *linkage, const struct elf_symbol *symbol)
{
    const struct ctd_symbol *facts = &symbol->facts;
    const char *name = facts->is_hidden ? ctd_symbol_spelling(program_arena, facts) : facts->name;
    if (ctd_map_add_name(&linkage->exports, name, (void *)facts))
        return;
    if (linkage->table.is_library && facts->kind == CTD_SYMBOL_FUNCTION)
        add_function_at(linkage, symbol->address, name);
    /* Of C++, the compiler makes instances, tables and guards for itself. */
    const bool is_written =
        *name != '_' || (name[1] == 'Z' && !facts->is_instance && !strchr("TG", name[2]));
    if (facts->kind && !symbol->is_absolute && is_written && !strpbrk(name, ".@"))
        add_word(&linkage->offered, name);
}

struct linkage linkage_of(const struct elf_file *file)
{
    struct linkage linkage = {.table = read_symbol_table(file),
                              .exports = {.arena = program_arena},
                              .functions_at = {.arena = program_arena}};
    for (uint32_t i = 0; i < linkage.table.count; i++)
        if (linkage.table.items[i].is_defined)
            note_export(&linkage, &linkage.table.items[i]);
    linkage.is_unknown =
        !linkage.table.is_present || ctd_map_get_name(&linkage.exports, "__gnu_lto_slim");
    return linkage;
}

bool is_exported(const struct linkage *linkage, const char *symbol)
{
    return linkage->is_unknown || ctd_map_get_name(&linkage->exports, symbol);
}
