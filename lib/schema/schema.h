/* Imports an outside schema as a header, and exports a shape as one. It does no I/O. */
#ifndef CTD_SCHEMA_H
#define CTD_SCHEMA_H

#include "schema/formats/format.h"

/* Each sets the outcome's text or its error. An import needs at least one file. */
void ctd_import(const struct ctd_schema_file *files, uint32_t count,
                const struct ctd_import_options *options, struct ctd_outcome *outcome);
void ctd_export(struct ctd_shape shape, const struct ctd_schema_format *format,
                struct ctd_outcome *outcome);

/* These two return NULL if there is none. */
const struct ctd_schema_format *ctd_schema_format_named(const char *name);
const struct ctd_schema_format *ctd_detect_schema_format(const json_t *json);

/* "'avro', 'spark'", of the formats that can be written. */
const char *ctd_written_format_names(struct ctd_arena *arena);

#endif
