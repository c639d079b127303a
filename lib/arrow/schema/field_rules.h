/* The value rules of a tree of fields, each on the field whose values it is about. */
#ifndef CTD_FIELD_RULES_H
#define CTD_FIELD_RULES_H

#include "arrow/schema/fields.h"
#include "core/shape/value_rules.h"

struct ctd_field_rules {
    const struct ctd_field *field;
    const struct ctd_field_rules *next; /* in the whole tree */
    uint32_t index;                     /* in that list */
    /* Each may be NULL. */
    const struct ctd_note *range;
    const struct ctd_note *length;
    const struct ctd_note *pattern;
    const struct ctd_note *unique;
    struct ctd_limits range_limits;
    struct ctd_limits length_limits;
};

struct ctd_rule_list {
    const struct ctd_field_rules *first;
    uint32_t count;
};

/* Sets `rules` in each field that has any. The list points into the tree, which must not move. */
ctdc_status ctd_attach_rules(struct ctd_arena *arena, struct ctd_field *root,
                             struct ctd_rule_list *list, ctdc_report **report);

#endif
