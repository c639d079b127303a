/* Writes a schema as a header of marked structs. */
#ifndef CTD_SCHEMA_HEADER_H
#define CTD_SCHEMA_HEADER_H

#include "schema/model/model.h"

/* `root_name` may be NULL, to keep the schema's own. `prefix` goes before every type's name. */
const char *ctd_write_header(struct ctd_arena *arena, const struct ctd_schema *schema,
                             const char *root_name, const char *prefix);

#endif
