/* Splits CSV into rows and cells. A malformed row is a fault of its own, and the next is read.
 *
 * No library will do. DuckDB's reader gives up the file at a stray quote or a stray byte, and
 * libcsv has no escapes and cannot give the text of a row. */
#ifndef CTD_ADBC_CSV_ROWS_H
#define CTD_ADBC_CSV_ROWS_H

#include "adbc/split/window.h"

#define CTD_MOST_COLUMNS 10000

struct ctd_csv_dialect {
    char delimiter;
    char quote;     /* or 0 */
    char escape;    /* before a quote in a quoted cell: the quote itself, another, or 0 */
    bool is_spaced; /* a space follows each delimiter, and is no part of the cell */
};

struct ctd_csv_cell {
    char *start; /* inside any quotes */
    char *end;
    bool is_quoted;
    bool has_escape;
    bool follows_space;
};

/* It lasts until the next is read. */
struct ctd_csv_row {
    struct ctd_chars text;
    const char *problem;        /* if set, the cells mean nothing */
    struct ctd_csv_cell *cells; /* those past CTD_MOST_COLUMNS are only counted */
    uint32_t count;
    uint32_t filled; /* up to the last cell that has more than spaces */
    bool has_quotes;
    bool has_lone_escape; /* which stands before neither a quote nor another escape */
};

struct ctd_csv_reader {
    struct ctd_window *window;
    struct ctd_csv_dialect dialect;
    struct ctd_csv_row row;
    bool ends_cell[UINT8_MAX + 1];
};

struct ctd_csv_reader *ctd_csv_reader_new(struct ctd_scope *scope, int descriptor);

/* Goes to the row at `offset`. */
void ctd_csv_start(struct ctd_scope *scope, struct ctd_csv_reader *reader,
                   struct ctd_csv_dialect dialect, off_t offset);

/* False at the end. An empty line is a row of one cell. */
bool ctd_csv_next(struct ctd_scope *scope, struct ctd_csv_reader *reader);

/* A cell of the row, without its escapes. That spoils the text of the row. */
struct ctd_chars ctd_csv_value(const struct ctd_csv_reader *reader, uint32_t index);

/* Whether the line has nothing but spaces. */
static inline bool ctd_csv_is_blank(const struct ctd_csv_row *row)
{
    return !row->problem && row->count == 1 && !row->filled && !row->cells->is_quoted;
}

/* Whether the row has nothing but delimiters, as a spreadsheet saves an empty one. */
bool ctd_csv_is_empty(const struct ctd_csv_row *row);

#endif
