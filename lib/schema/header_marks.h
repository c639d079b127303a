/* The marks of a field in an imported header. */
#ifndef CTD_SCHEMA_HEADER_MARKS_H
#define CTD_SCHEMA_HEADER_MARKS_H

#include "schema/model/model.h"

/* Adds each with a space before it. `name` is what the field is called in C. */
void ctd_add_marks(struct ctd_text *body, const struct ctd_schema_field *field, const char *name);

/* What the record says of its field `index`. What it says of itself goes with the last. */
void ctd_add_record_marks(struct ctd_text *body, const struct ctd_node *record, uint32_t index);

#endif
