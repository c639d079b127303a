/* The rows of a file that is open. */
#ifndef CTD_ADBC_FILE_SOURCE_H
#define CTD_ADBC_FILE_SOURCE_H

#include "adbc/file/csv_header.h"

/* Of any format. The result is in the file's scope. */
struct ctd_result_stream *ctd_file_read(const struct ctd_file *file, const ctdc_request *request);

/* CSV, under the names of its real header; and JSON, as an array of objects or one after another.
 */
struct ctd_records *ctd_csv_open(const struct ctd_file *file, const ctdc_request *request);
struct ctd_records *ctd_json_open(const struct ctd_file *file, const ctdc_request *request);

/* The same with no struct to pin them to. Without `root`, they can only be taken one by one. */
struct ctd_records *ctd_csv_records(const struct ctd_file *file,
                                    const struct ctd_csv_header *header,
                                    const struct ctd_data_column *root, bool skips_empty_rows);
struct ctd_records *ctd_json_records(const struct ctd_file *file);

/* Of such rows, once one has been asked for. */
struct ctd_csv_dialect ctd_csv_dialect_of(const struct ctd_records *records);
bool ctd_json_was_array(const struct ctd_records *records);

#endif
