/* Takes apart JSON whose syntax has been checked. A number stays text, and so keeps its digits. */
#ifndef CTD_ADBC_JSON_TEXT_H
#define CTD_ADBC_JSON_TEXT_H

#include "adbc/base/arrays.h"

/* What is inside an object or an array, if `value` starts with that `bracket`. */
bool ctd_json_enter(struct ctd_chars value, char bracket, struct ctd_chars *inside);

/* Takes the next value from such an inside. An object's keys and values come in turn. */
bool ctd_json_next(struct ctd_chars *inside, struct ctd_chars *value);

/* A string without its quotes and escapes, and any other value as it is. */
struct ctd_chars ctd_json_plain(struct ctd_arena *arena, struct ctd_chars value);

/* The other way: adds UTF-8 as a string, or a value with no spaces or line breaks around its parts.
 */
void ctd_json_add_string(struct ctd_text *json, struct ctd_chars text);
void ctd_json_add_compact(struct ctd_text *json, struct ctd_chars value);

/* A value that is absent counts too. */
static inline bool ctd_json_is_null(struct ctd_chars value)
{
    return value.start == value.end || (ctd_chars_length(value) == 4 && *value.start == 'n');
}

#endif
