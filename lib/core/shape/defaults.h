/* Defaults: reading them, and whether one fits its field. */
#ifndef CTD_DEFAULTS_H
#define CTD_DEFAULTS_H

#include "core/shape/value.h"

/* NULL, or why the default of `member` does not fit it, worded to follow the field's name. */
const char *ctd_default_problem(struct ctd_arena *arena, const struct ctd_table *table,
                                uint32_t member, const char *spelling);

/* An array with no count, and no string. Its default is that of each element. */
static inline bool ctd_is_fixed_list(const struct ctd_table *table, const struct ctd_value *value)
{
    return value->form == CTD_FORM_LIST && !ctd_value_is_counted(value) &&
           ctd_value_bound(table, value);
}

/* Whether any field that `type` embeds, however deep, has a default. */
bool ctd_holds_defaults(struct ctd_arena *arena, const struct ctd_table *table, uint32_t type);

#endif
