/* The rows of a table. */
#ifndef CTD_ADBC_TABLE_H
#define CTD_ADBC_TABLE_H

#include <ctdc/adbc.h>

/* As a source's `open`, but the first bad value is a failure. */
ctdc_status ctd_table_open(const ctdc_table *table, const ctdc_request *request,
                           struct ArrowArrayStream *output, ctdc_report **report);

#endif
