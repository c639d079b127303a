/* Text from a schema, made safe for a C string or a C comment. */
#ifndef CTD_SCHEMA_QUOTE_H
#define CTD_SCHEMA_QUOTE_H

#include "core/base/utf8.h"

/* A string literal, with its quotes, whose value is `string`. */
void ctd_add_literal(struct ctd_text *text, const char *string);

/* A comment on lines of its own, or nothing if `prose` is NULL or blank. */
void ctd_add_comment(struct ctd_text *text, unsigned indent, const char *prose);

#endif
