/* Cells: text from a file or a table, parsed to the type of a field with nothing lost.
 *
 * An engine's own casts will not do: they round 1.7 to 2, and drop the time from a date. */
#ifndef CTD_ADBC_CELL_H
#define CTD_ADBC_CELL_H

#include "adbc/base/arrays.h"

struct ctd_cell_type;

/* Stores `type->width` bytes at `value`. Returns NULL, or the end of "the text, which ...". */
typedef const char *ctd_cell_parse_fn(const struct ctd_cell_type *type, struct ctd_chars text,
                                      void *value);

struct ctd_cell_type {
    const char *format; /* Arrow's, or how it starts if it ends in a colon */
    const char *name;
    ctd_cell_parse_fn *parse;
    unsigned width; /* in bytes; a bool is parsed to one */
    unsigned scale; /* digits after the point, of a decimal or of seconds */
    unsigned precision;
    bool is_signed;
    bool is_utc;
    char point;              /* '.' or ',' */
    bool doubts_point;       /* in 12.000 it may part thousands */
    bool takes_exponent;     /* in an integer, as JSON Schema does */
    bool may_be_inexact;     /* takes a leap second, and more digits of a second than it can hold */
    const char *date_format; /* for strptime; NULL for ISO 8601 */
};

/* False if no text stands for a value of this Arrow format. Strings need no parsing. */
bool ctd_cell_type_of(const char *format, struct ctd_cell_type *type);

/* Whether this is a number whose point cannot part thousands, as in 0.125 or 12.5. */
bool ctd_has_plain_point(struct ctd_chars text);

/* NULL, or the end of "the format ...", if strptime would drop a part of what it reads. */
const char *ctd_date_format_problem(const char *format);

ctd_cell_parse_fn ctd_parse_integer, ctd_parse_decimal, ctd_parse_real;
ctd_cell_parse_fn ctd_parse_date, ctd_parse_time, ctd_parse_timestamp;

#endif
