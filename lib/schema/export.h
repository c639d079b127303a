/* From a shape to the JSON of an outside schema. No I/O, and no global state. */
#ifndef CTD_SCHEMA_EXPORT_H
#define CTD_SCHEMA_EXPORT_H

#include "core/shape/shape.h"
#include "schema/formats.h"

/* Sets the outcome's text or its error. */
void ctd_export(struct ctd_shape shape, const struct ctd_schema_format *format,
                struct ctd_outcome *outcome);

#endif
