/* The rows of a table. */
#ifndef CTD_ADBC_TABLE_H
#define CTD_ADBC_TABLE_H

#include "adbc/engine/result.h"

#include <ctdc/adbc.h>

/* As a source's `open`, but the first bad value is a failure. The options are a ctdc_table. */
ctdc_status ctd_table_open(struct ctd_open_call call, ctdc_report **report);

#endif
