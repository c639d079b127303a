/* The columns of data, as ctdc-data describes them. Only these two programs use the form:
 *
 *     {"ctdc-columns": "parquet", "type": "struct", "fields": [FIELD...]}
 *
 * It is Spark's, but with ctdc's own words for types, and a field may have an "id" and a "doc". A
 * type of any other words is one that has no C form, and they say what it is. */
#ifndef CTD_SCHEMA_COLUMNS_H
#define CTD_SCHEMA_COLUMNS_H

#include "schema/formats/reading.h"

#define CTD_COLUMNS_KEY "ctdc-columns"

bool ctd_is_parquet_description(const json_t *json);
bool ctd_is_sample_description(const json_t *json);
ctd_format_reader ctd_read_columns;

#endif
