/* Finds the header of a CSV file, and its delimiter. */
#ifndef CTD_ADBC_CSV_HEADER_H
#define CTD_ADBC_CSV_HEADER_H

#include "adbc/file/csv_dialect.h"

struct ctd_csv_header {
    struct ctd_csv_dialect dialect;
    const char **cells; /* of the header, or else of the first row; one for each column */
    const char **names; /* the same, but an empty one is "column1" and so on */
    uint32_t known;     /* how many of them are expected */
};

/* `expected` has the names that a header is likely to have. */
struct ctd_csv_header ctd_csv_find_header(const struct ctd_file *file,
                                          const struct ArrowSchema *expected);

#endif
