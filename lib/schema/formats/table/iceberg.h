/* The schema in an Iceberg table's metadata, to the model. */
#ifndef CTD_SCHEMA_ICEBERG_H
#define CTD_SCHEMA_ICEBERG_H

#include "schema/formats/reading.h"

bool ctd_is_iceberg(const json_t *json);
ctd_format_reader ctd_read_iceberg;

#endif
