/* Defaults: reading them, and whether one fits its field. */
#ifndef CTD_DEFAULTS_H
#define CTD_DEFAULTS_H

#include "core/shape/value.h"

/* An integer of up to 64 bits and a sign. */
struct ctd_integer {
    uint64_t magnitude;
    bool is_negative;
};

bool ctd_integer_parse(const char *text, struct ctd_integer *integer);
bool ctd_integer_fits(struct ctd_integer integer, struct ctd_int_range range);

/* The first enumerator with this value, else CTD_NONE. */
uint32_t ctd_enumerator_with_value(const struct ctd_table *table, const struct ctd_type *type,
                                   struct ctd_integer value);

/* NULL, or why the default of `member` does not fit it, worded to follow the field's name. */
const char *ctd_default_problem(struct ctd_arena *arena, const struct ctd_table *table,
                                uint32_t member, const char *spelling);

#endif
