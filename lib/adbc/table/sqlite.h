/* What SQLite needs beyond other databases. Its columns have no fixed type, so its driver guesses
 * one from the first rows; and it changes a value to suit the column's declared type. */
#ifndef CTD_ADBC_SQLITE_H
#define CTD_ADBC_SQLITE_H

#include "adbc/engine/ingest.h"
#include "adbc/engine/result.h"

bool ctd_is_sqlite(struct ctd_engine *engine);

/* Reads `relation`, whose columns are named in `table`, as text to be parsed. */
struct ctd_result_plan ctd_sqlite_plan(struct ctd_engine *engine, const char *relation,
                                       const struct ArrowSchema *table,
                                       const ctdc_request *request);

/* Fails if the declared type of a column of the table would change the values that it is given. */
void ctd_sqlite_check_affinities(const struct ctd_ingestion *ingestion);

/* Dates, times and decimals are stored as text. The driver refuses some, and writes a wrong date
 * for any day after January 2038. */
const char *ctd_sqlite_format(const char *format);
ctd_adapt_fn ctd_sqlite_adapt;

#endif
