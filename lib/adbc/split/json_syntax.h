/* Checks the syntax of one JSON value, and finds its end.
 *
 * The parsers of libraries stop at the first fault, and few keep every digit of a number. */
#ifndef CTD_ADBC_JSON_SYNTAX_H
#define CTD_ADBC_JSON_SYNTAX_H

#include <stdbool.h>

struct ctd_json_scan {
    const char *at;
    const char *end;     /* a few zeros follow it */
    const char *problem; /* the first, or NULL */
    const char *place;   /* of that */
};

/* Moves past a value. That may have a problem, such as a trailing comma, which leaves its end
 * plain. False if it has no plain end. NaN and Infinity pass, as Python writes them. */
bool ctd_json_scan_value(struct ctd_json_scan *scan);

/* Moves past a comment, which is a problem. False if there is none. */
bool ctd_json_scan_comment(struct ctd_json_scan *scan);

#define CTD_TRAILING_COMMA "it has a trailing comma, which JSON does not allow"

#endif
