/* Writes a schema as a header of marked structs. */
#ifndef CTD_SCHEMA_HEADER_H
#define CTD_SCHEMA_HEADER_H

#include "schema/model/model.h"

/* `root_name` may be NULL, to keep the schema's own. `prefix` goes before every type's name. */
const char *ctd_write_header(struct ctd_arena *arena, const struct ctd_schema *schema,
                             const char *root_name, const char *prefix);

/* Adds each with a space before it. `name` is what the field is called in C. */
void ctd_add_marks(struct ctd_text *body, const struct ctd_schema_field *field, const char *name);

/* What the record says of its field `index`. What it says of itself goes with the last. */
void ctd_add_record_marks(struct ctd_text *body, const struct ctd_node *record, uint32_t index);

/* A string literal, with its quotes, whose value is `string`. */
void ctd_add_literal(struct ctd_text *text, const char *string);

/* A comment on lines of its own, or nothing if `prose` is NULL or blank. */
void ctd_add_comment(struct ctd_text *text, unsigned indent, const char *prose);

#endif
