/* Variants may differ in what no program can tell, such as a qualifier or a recorded alignment. So
 * the comparer decides. */
#include "cli/sources/merge/merge.h"

#include "cli/base/program.h"
#include "core/compare/compare.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static struct ctd_report compare_types(const struct ctd_table *table, uint32_t producer,
                                       uint32_t contract)
{
    struct ctd_rule rule;
    struct ctd_result result;
    ctd_rule_parse(program_arena, "layout", &rule);
    ctd_compare(program_arena,
                &(struct ctd_check){.shapes = {{table, producer}, {table, contract}},
                                    .rule = &rule,
                                    .is_lock = true},
                &result);
    return result.report;
}

struct ctd_report compare_variants(const struct merge *merge, const struct variant *producer,
                                   const struct variant *contract, bool *is_reversed)
{
    const uint32_t roots[2] = {producer->declaration.type, contract->declaration.type};
    struct ctd_table table = merge->builder.table;
    *is_reversed = false;
    if (roots[0] == roots[1])
        return (struct ctd_report){0};
    /* Feature macros rename the fields of the C library's structs, so only their sizes count. */
    struct ctd_type *types = malloc(table.type_count * sizeof *types);
    if (!types)
        fail("out of memory");
    table.types = memcpy(types, table.types, table.type_count * sizeof *types);
    for (uint32_t i = 0; i < table.type_count; i++)
        if (ctd_is_tagged(&types[i]) && merge->type_places[i].is_system && i != roots[0] &&
            i != roots[1])
            types[i].flags |= CTD_OPAQUE;
    /* `layout` lets a producer add a little, so it takes both directions to find two equal. */
    struct ctd_report report = compare_types(&table, roots[0], roots[1]);
    *is_reversed = !report.has_drift;
    if (*is_reversed)
        report = compare_types(&table, roots[1], roots[0]);
    free(types);
    return report;
}

bool variants_differ(const struct merge *merge, const struct variant *left,
                     const struct variant *right)
{
    bool is_reversed;
    return compare_variants(merge, left, right, &is_reversed).has_drift;
}

bool are_from_one_place(const struct variant *left, const struct variant *right)
{
    return left->place.file && right->place.file && !strcmp(left->place.file, right->place.file);
}

static const char *place_text(const struct source_place *place)
{
    return formatted("%s:%" PRIu32, place->file ? place->file : "?", place->line);
}

void note_ambiguity(struct merge *merge, const struct variant *first, const struct variant *second,
                    bool is_missed)
{
    const char *name = first->declaration.name;
    const char *problem =
        are_from_one_place(first, second) && first->place.line == second->place.line
            ? formatted("was compiled with different layouts from %s", place_text(&first->place))
            : formatted("has different definitions, at %s and %s", place_text(&first->place),
                        place_text(&second->place));
    ctd_map_add_name(&merge->ambiguities, name_key(name), (void *)problem);
    if (is_missed && first->declaration.kind == CTD_DECLARES_TYPE && !first->place.is_system)
        add_word(&merge->caveats, formatted("'%s', which %s", name, problem));
}
