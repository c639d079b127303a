/* Finds the header of a CSV file, and its delimiter. */
#ifndef CTD_ADBC_CSV_HEADER_H
#define CTD_ADBC_CSV_HEADER_H

#include "adbc/file/csv_dialect.h"

struct ctd_csv_header {
    struct ctd_csv_dialect dialect;
    const char **names; /* or the first row, if the file has no header; one for each column */
    uint32_t known;     /* how many of them are expected */
};

/* `expected` has the names that a header is likely to have. */
struct ctd_csv_header ctd_csv_find_header(const struct ctd_file *file,
                                          const struct ArrowSchema *expected);

#endif
