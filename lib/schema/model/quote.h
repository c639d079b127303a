/* Text from a schema, made safe for a C string, a C comment or a terminal. */
#ifndef CLI_SCHEMA_QUOTE_H
#define CLI_SCHEMA_QUOTE_H

#include "core/base/text.h"

/* Reads one character of UTF-8 and moves past it. It never passes a terminator. */
uint32_t ctd_next_character(const char **cursor);

/* A string literal, with its quotes, whose value is `string`. */
void ctd_add_literal(struct ctd_text *text, const char *string);

/* A comment on lines of its own, or nothing if `prose` is NULL or blank. */
void ctd_add_comment(struct ctd_text *text, unsigned indent, const char *prose);

/* `string` on one line, with control characters escaped. */
const char *ctd_printable(struct ctd_arena *arena, const char *string);

#endif
