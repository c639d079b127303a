/* Takes apart JSON that the engine has checked. The engine cannot do it: it turns each number that
 * has a point or an exponent into a double, and so loses digits. */
#ifndef CTD_ADBC_JSON_TEXT_H
#define CTD_ADBC_JSON_TEXT_H

#include "adbc/base/arrays.h"

/* What is inside an object or an array, if `value` starts with that `bracket`. */
bool ctd_json_enter(struct ctd_chars value, char bracket, struct ctd_chars *inside);

/* Takes the next value from such an inside. An object's keys and values come in turn. */
bool ctd_json_next(struct ctd_chars *inside, struct ctd_chars *value);

/* A string without its quotes and escapes, and any other value as it is. */
struct ctd_chars ctd_json_plain(struct ctd_arena *arena, struct ctd_chars value);

/* A value that is absent counts too. */
static inline bool ctd_json_is_null(struct ctd_chars value)
{
    return value.start == value.end || (ctd_chars_length(value) == 4 && *value.start == 'n');
}

#endif
