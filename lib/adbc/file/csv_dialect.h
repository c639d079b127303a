/* How DuckDB is to split one CSV file into cells. */
#ifndef CTD_ADBC_CSV_DIALECT_H
#define CTD_ADBC_CSV_DIALECT_H

#include "adbc/file/file.h"

struct ctd_csv_dialect {
    const struct ctd_file *file;
    const char *sql_path; /* of the file, or of a copy */
    char delimiter;
    bool is_spaced;       /* a space follows each delimiter, and is no part of the cell */
    bool delimits_spaces; /* DuckDB, and not the query, is to leave out that space */
    const char *escape;
    unsigned skipped_lines;
    uint32_t width;
};

/* A call of read_csv that gives columns of text, c0, c1 and so on, with any header as their first
 * row. `more` has further arguments, each after a comma. */
const char *ctd_csv_call(const struct ctd_csv_dialect *dialect, const char *more);

#endif
