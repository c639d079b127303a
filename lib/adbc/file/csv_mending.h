/* Reads a CSV file that DuckDB's strict reader refuses. Its lax reader alone will not do, as it
 * drops surplus cells and text after a quote in silence. */
#ifndef CTD_ADBC_CSV_MENDING_H
#define CTD_ADBC_CSV_MENDING_H

#include "adbc/file/csv_dialect.h"

/* Makes the backslash the escape, if fewer lines are malformed that way. */
void ctd_csv_choose_escape(struct ctd_csv_dialect *dialect);

/* A query for `cells`, of the rows that pass `filter`, whatever the line endings and without lines
 * of spaces. A malformed line is a failure, unless the scope goes on. Then it is a row of nulls,
 * and two more columns say what is wrong and hold its text. */
const char *ctd_csv_mended(struct ctd_csv_dialect dialect, const char *cells, const char *filter);

#endif
