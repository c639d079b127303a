/* Reads JSON: an array of objects, or one object after another. */
#ifndef CTD_ADBC_JSON_SOURCE_H
#define CTD_ADBC_JSON_SOURCE_H

#include "adbc/file/file.h"
#include "adbc/text/records.h"

struct ctd_records *ctd_json_open(const struct ctd_file *file, const ctdc_request *request);

/* The rows with no struct to pin them to, which can only be taken one by one. */
struct ctd_records *ctd_json_records(const struct ctd_file *file);

/* Of either, once a row has been asked for. */
bool ctd_json_was_array(const struct ctd_records *records);

#endif
