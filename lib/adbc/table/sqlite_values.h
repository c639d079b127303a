/* What SQLite needs beyond other databases. Its columns have no fixed type, so its driver guesses
 * one from the first rows; and it changes a value to suit the column's declared type. */
#ifndef CTD_ADBC_SQLITE_VALUES_H
#define CTD_ADBC_SQLITE_VALUES_H

#include "adbc/table/dialect.h"

/* Dates, times and decimals are stored as text. The driver refuses some, and writes a wrong date
 * for any day after January 2038. */
const char *ctd_sqlite_format(const char *format);
ctd_adapt_fn ctd_sqlite_adapt;

#endif
