/* From a shape to the JSON of an outside schema. No I/O, and no global state. */
#ifndef CLI_SCHEMA_EXPORT_H
#define CLI_SCHEMA_EXPORT_H

#include "core/shape/shape.h"
#include "schema/model/trail.h"

enum ctd_schema_format {
    CTD_AVRO,
    CTD_SPARK,
};

/* Sets the outcome's text or its error. */
void ctd_export(struct ctd_shape shape, enum ctd_schema_format format, struct ctd_outcome *outcome);

#endif
