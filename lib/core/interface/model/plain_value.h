/* The value of a macro that is simple enough to need no compiler. */
#ifndef CTD_PLAIN_VALUE_H
#define CTD_PLAIN_VALUE_H

#include "core/base/arena.h"

/* The replacement text of an object-like macro, or the value of an enumerator; else NULL. */
typedef const char *ctd_definition_fn(void *context, const char *name);

/* As a lock writes it. NULL unless C gives this value whatever the types of the operands. */
const char *ctd_plain_value(struct ctd_arena *arena, const char *replacement,
                            ctd_definition_fn *definition, void *context);

#endif
