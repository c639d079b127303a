/* Reads JSON: an array of objects, or one object after another. */
#ifndef CTD_ADBC_JSON_SOURCE_H
#define CTD_ADBC_JSON_SOURCE_H

#include "adbc/file/file.h"

bool ctd_json_is_array(const struct ctd_file *file);

/* A query for the text of each row. */
const char *ctd_json_rows_query(const struct ctd_file *file);

struct ctd_result_plan ctd_json_plan(const struct ctd_file *file, const ctdc_request *request);

#endif
