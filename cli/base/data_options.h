/* The options that say how to read a file of data, for ctdc validate and ctdc import --infer. */
#ifndef CLI_DATA_OPTIONS_H
#define CLI_DATA_OPTIONS_H

#include "cli/base/arguments.h"

/* A text is NULL if its option was not given. */
struct data_options {
    const char *data_format;
    const char *delimiter;
    const char *quote;
    const char *escape;
    const char *header;
    struct words null_texts;
    const char *date_format;
    const char *encoding;
    const char *skip_lines;
    bool decimal_comma;
    bool decimal_point;
};

/* Their rows, for a table of options. */
/* clang-format off */
#define DATA_OPTIONS(asked) \
    {"data-format", 0, .value = &(asked)->data_format}, \
    {"delimiter", 0, .value = &(asked)->delimiter}, \
    {"quote", 0, .value = &(asked)->quote}, \
    {"escape", 0, .value = &(asked)->escape}, \
    {"header", 0, .value = &(asked)->header}, \
    {"null", 0, .values = &(asked)->null_texts}, \
    {"date-format", 0, .value = &(asked)->date_format}, \
    {"encoding", 0, .value = &(asked)->encoding}, \
    {"skip-lines", 0, .value = &(asked)->skip_lines}, \
    {"decimal-comma", 0, .flag = &(asked)->decimal_comma}, \
    {"decimal-point", 0, .flag = &(asked)->decimal_point}
/* clang-format on */

#define DATA_OPTIONS_HELP                                                                          \
    "  --data-format FORMAT  csv, json or parquet, if the names do not tell\n"                     \
    "  --delimiter CHAR      CSV: between cells (default: what the header has)\n"                  \
    "  --quote CHAR          CSV: around a cell, or '' for none (default: \")\n"                   \
    "  --escape CHAR         CSV: before a quote inside a cell\n"                                  \
    "  --header yes|no       CSV: whether the first row has the names\n"                           \
    "  --null TEXT           CSV: read this as null, as an empty cell is; may repeat\n"            \
    "  --date-format FORMAT  CSV: of dates, for strptime, such as %d/%m/%Y\n"                      \
    "  --encoding NAME       CSV: such as utf-16, latin-1 or cp1252\n"                             \
    "  --skip-lines N        CSV: pass over this many lines first\n"                               \
    "  --decimal-comma       CSV: read 1,5 as one and a half\n"                                    \
    "  --decimal-point       CSV: read 12.000 as twelve, where that is in doubt\n"

/* Work on data needs engines that ctdc does not depend on, so the program ctdc-data does it. This
 * gives its path, or fails the command and says how to get it. */
const char *find_data_program(void);

#endif
