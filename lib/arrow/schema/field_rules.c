/* Finds the notes of each field, and hands those of a list on to its elements. */
#include "arrow/schema/field_rules.h"

#include "runtime/report.h"

struct attaching {
    struct ctd_arena *arena;
    struct ctd_rule_list *list;
    const struct ctd_field_rules **end;
    ctdc_report **report;
};

static struct ctd_value value_of(const struct ctd_field *field)
{
    struct ctd_value value;
    if (field->plan)
        return field->plan->values[CTD_CONTRACT];
    const struct ctd_slot slot =
        ctd_slot_of_member(field->table, (uint32_t)(field->member - field->table->members));
    ctd_value_of(field->table, &slot, &value);
    return value;
}

/* An option of the rule can give a field another form than the one that its marks were for. */
static ctdc_status keep(struct attaching *attaching, struct ctd_field *field,
                        const struct ctd_value *value, struct ctd_field_rules rules)
{
    const struct ctd_table *table = field->table;
    if (!rules.range && !rules.length && !rules.pattern && !rules.unique)
        return CTDC_OK;
    if ((rules.range && !ctd_can_have_range(table, value)) ||
        (rules.length && !ctd_is_sequence(value)) ||
        (rules.pattern && value->form != CTD_FORM_STRING))
        return ctd_tell(attaching->report, CTDC_INVALID, "unsupported", field->path,
                        "is %s under this rule, which does not suit its value rules",
                        ctd_value_text(attaching->arena, table, value));
    if (rules.range)
        rules.range_limits = ctd_range_limits(attaching->arena, table, rules.range, table, value);
    rules.length_limits = ctd_length_limits(table, rules.length);
    rules.field = field;
    rules.index = attaching->list->count++;
    struct ctd_field_rules *kept = ctd_alloc_raw(attaching->arena, 1, sizeof *kept);
    *kept = rules;
    *attaching->end = field->rules = kept;
    attaching->end = &kept->next;
    return CTDC_OK;
}

static ctdc_status attach(struct attaching *attaching, struct ctd_field *field,
                          struct ctd_field_rules rules)
{
    const struct ctd_value value = value_of(field);
    struct ctd_field_rules handed = {0};
    if (field->member)
        rules = (struct ctd_field_rules){
            .range = ctd_value_note(field->table, &value, CTD_NOTE_RANGE),
            .length = ctd_value_note(field->table, &value, CTD_NOTE_LENGTH),
            .pattern = ctd_value_note(field->table, &value, CTD_NOTE_PATTERN),
            .unique = ctd_value_note(field->table, &value, CTD_NOTE_UNIQUE),
        };
    if (field->form == CTD_FORM_LIST) {
        handed = (struct ctd_field_rules){.range = rules.range, .pattern = rules.pattern};
        rules.range = rules.pattern = NULL;
    }
    ctdc_status status = keep(attaching, field, &value, rules);
    for (uint32_t i = 0; i < field->child_count && !status; i++)
        status = attach(attaching, &field->children[i], handed);
    return status;
}

ctdc_status ctd_attach_rules(struct ctd_arena *arena, struct ctd_field *root,
                             struct ctd_rule_list *list, ctdc_report **report)
{
    struct attaching attaching = {arena, list, &list->first, report};
    *list = (struct ctd_rule_list){0};
    return root->table->note_count ? attach(&attaching, root, (struct ctd_field_rules){0})
                                   : CTDC_OK;
}
