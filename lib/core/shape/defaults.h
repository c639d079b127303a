/* Defaults: reading them, and whether one fits its field. */
#ifndef CTD_DEFAULTS_H
#define CTD_DEFAULTS_H

#include "core/shape/value.h"

/* NULL, or why the default of `member` does not fit it, worded to follow the field's name. */
const char *ctd_default_problem(struct ctd_arena *arena, const struct ctd_table *table,
                                uint32_t member, const char *spelling);

#endif
