/* Which structs cannot grow, whoever allocates them. */
#ifndef CTD_FIXED_SIZES_H
#define CTD_FIXED_SIZES_H

#include "core/shape/shape.h"

/* For each type, whether callers index it as an array, or pass it by value. */
const bool *ctd_find_fixed_sizes(struct ctd_arena *arena, const struct ctd_table *table);

#endif
