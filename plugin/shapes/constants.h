/* The values of constants, as a lock writes them. */
#ifndef CTDC_CONSTANTS_H
#define CTDC_CONSTANTS_H

#include "plugin/gcc/gcc-compat.h"

/* Null unless the expression is a number, a string, or a struct or array of them. */
const char *constant_text(ctd_arena *arena, tree expression);

/* For any expression, such as a default argument: the constants and names that it is made of. */
const char *expression_text(ctd_arena *arena, tree expression);

#endif
