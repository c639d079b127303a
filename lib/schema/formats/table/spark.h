/* Spark's StructType JSON, to and from the model. */
#ifndef CTD_SCHEMA_SPARK_H
#define CTD_SCHEMA_SPARK_H

#include "schema/formats/reading.h"

bool ctd_is_spark(const json_t *json);
ctd_format_reader ctd_read_spark;
ctd_format_writer ctd_write_spark;

#endif
