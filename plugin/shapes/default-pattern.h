/* Matches a default against its field's pattern, with the C library's matcher. */
#ifndef CTDC_DEFAULT_PATTERN_H
#define CTDC_DEFAULT_PATTERN_H

#include "plugin/gcc/gcc-compat.h"

/* NULL, or what is wrong, worded to follow the field's name. The pattern must be sound. */
const char *default_pattern_problem(ctd_arena *arena, const ctd_table *table, uint32_t member);

#endif
