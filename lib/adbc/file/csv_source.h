/* Reads CSV as text, under the names of its real header. */
#ifndef CTD_ADBC_CSV_SOURCE_H
#define CTD_ADBC_CSV_SOURCE_H

#include "adbc/file/csv_header.h"
#include "adbc/text/records.h"

struct ctd_records *ctd_csv_open(const struct ctd_file *file, const ctdc_request *request);

/* The rows below a header, with no struct to pin them to. `root` may be NULL if they are only
 * taken one by one. */
struct ctd_records *ctd_csv_records(const struct ctd_file *file,
                                    const struct ctd_csv_header *header,
                                    const struct ctd_text_column *root, bool skips_empty_rows);

/* Of such rows. */
struct ctd_csv_dialect ctd_csv_dialect_of(const struct ctd_records *records);

#endif
