/* JSON Schema, from draft 4 to 2020-12, to and from the model. */
#ifndef CTD_SCHEMA_JSON_SCHEMA_H
#define CTD_SCHEMA_JSON_SCHEMA_H

#include "schema/formats/reading.h"

/* The keyword that gives ctdc's own word for a type that JSON lacks. */
#define CTD_OWN_TYPE_KEYWORD "x-ctdc-type"

bool ctd_is_json_schema(const json_t *json);
ctd_format_reader ctd_read_json_schema;
ctd_format_writer ctd_write_json_schema;

#endif
