/* JSON Schema's regular expressions are JavaScript's, and match anywhere in a value. ctdc's
 * patterns are POSIX's, and match all of it. */
#ifndef CTD_SCHEMA_REGEX_H
#define CTD_SCHEMA_REGEX_H

#include "core/base/text.h"

/* NULL if no pattern means the same, as with a look-ahead or a back-reference. */
const char *ctd_pattern_from_regex(struct ctd_arena *arena, const char *regex);

const char *ctd_regex_from_pattern(struct ctd_arena *arena, const char *pattern);

/* Adds what matches only `literal`. */
void ctd_add_literal_pattern(struct ctd_text *pattern, const char *literal);

#endif
