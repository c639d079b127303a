/* Reads CSV as text, under the names of its real header. */
#ifndef CTD_ADBC_CSV_SOURCE_H
#define CTD_ADBC_CSV_SOURCE_H

#include "adbc/file/csv_dialect.h"

struct ctd_result_plan ctd_csv_plan(const struct ctd_file *file, const ctdc_request *request);

/* Of such a plan. */
const struct ctd_csv_dialect *ctd_csv_dialect_of(const struct ctd_result_plan *plan);

#endif
