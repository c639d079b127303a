/* Where the schema says which enum wrote a column, its symbols mean what the comparer pairs them
 * with. Where it does not, only the rule can say. */
#include "arrow/rows/read/reader.h"

#include "core/shape/symbols.h"

/* The contract's member that the producer's enumerator, or another of its value, pairs with. */
static uint32_t target_of(const struct ctd_member *members, uint32_t count, const uint32_t *targets,
                          uint32_t index)
{
    for (uint32_t i = 0; targets[index] == CTD_NONE && i < count; i++)
        if (targets[i] != CTD_NONE && members[i].offset == members[index].offset)
            return targets[i];
    return targets[index];
}

static void pair_by_plan(struct ctd_field *field, const struct ctd_table *data)
{
    const struct ctd_type *type = &data->types[field->plan->values[CTD_PRODUCER].slot.type];
    const char **symbols = ctd_enum_symbols(field->paired.arena, data, type);
    for (uint32_t i = 0; i < type->count; i++) {
        const uint32_t target = target_of(&data->members[type->first], type->count,
                                          field->plan->enumerators->targets, i);
        if (target != CTD_NONE)
            ctd_map_add_name(&field->paired, symbols[i], (void *)&field->table->members[target]);
    }
}

static void pair_by_rule(struct ctd_field *field, const struct ctd_rule *rule)
{
    const struct ctd_member *members = &field->table->members[field->type->first];
    for (uint32_t i = 1; i < rule->path_count; i++)
        for (uint32_t n = 0; rule->paths[i].is_rename_target && n < field->type->count; n++)
            if (!strcmp(ctd_string(field->table, members[n].name), rule->paths[i].path))
                ctd_map_add_name(&field->paired, rule->paths[i - 1].path, (void *)&members[n]);
}

void ctd_pair_symbols(struct ctd_field *field, const struct ctd_table *data,
                      const struct ctd_rule *rule, bool is_checked)
{
    for (uint32_t i = 0; i < field->child_count; i++)
        ctd_pair_symbols(&field->children[i], data, rule, is_checked);
    if (field->form != CTD_FORM_ENUM || !field->plan)
        return;
    field->paired = (struct ctd_map){.arena = field->enumerators.arena};
    if (!field->plan->enumerators) {
        pair_by_rule(field, rule);
        return;
    }
    pair_by_plan(field, data);
    if (is_checked)
        field->enumerators = field->paired;
}
