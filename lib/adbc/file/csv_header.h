/* Finds how a CSV file is written: its delimiter, its header, its escape and its width. */
#ifndef CTD_ADBC_CSV_HEADER_H
#define CTD_ADBC_CSV_HEADER_H

#include "adbc/file/file.h"
#include "adbc/split/csv_rows.h"

struct ctd_csv_header {
    struct ctd_csv_reader *reader;
    struct ctd_csv_dialect dialect;
    off_t top;          /* after .skip_lines */
    off_t start;        /* of the header, after any title */
    off_t body;         /* after the header */
    const char **cells; /* of the header, or else of the first row; one for each column */
    const char **names; /* the same, but an empty one is "column1" and so on */
    uint32_t width;
    uint32_t named;        /* up to the last column that has a name */
    uint32_t most;         /* cells of a row, of which those past the width must be empty */
    uint32_t known;        /* how many of the names are expected */
    bool *has_plain_point; /* for each column, whether some point in it cannot part thousands */
};

/* `expected` has the names that a header is likely to have. */
struct ctd_csv_header ctd_csv_find_header(const struct ctd_file *file,
                                          const struct ArrowSchema *expected);

/* Tells the type of a column how the file writes numbers and dates. */
void ctd_csv_set_style(const struct ctd_file *file, const struct ctd_csv_header *header,
                       uint32_t column, struct ctd_cell_type *type);

#endif
