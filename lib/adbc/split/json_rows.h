/* Splits JSON into rows: the elements of one array, or one value after another. */
#ifndef CTD_ADBC_JSON_ROWS_H
#define CTD_ADBC_JSON_ROWS_H

#include "adbc/split/window.h"

enum ctd_json_place {
    CTD_JSON_AT_START,
    CTD_JSON_AMONG_VALUES,
    CTD_JSON_AFTER_ARRAY,
    /* The rest are inside the array. */
    CTD_JSON_BEFORE_ELEMENT,
    CTD_JSON_AFTER_ELEMENT,
    CTD_JSON_AFTER_COMMA
};

struct ctd_json_reader {
    struct ctd_window *window;
    enum ctd_json_place place;
    int64_t indent; /* of the line so far; negative once it has more than spaces */
    /* The latest row, which lasts until the next is read. */
    struct ctd_chars text;
    const char *problem; /* NULL if it is valid JSON */
    const char *problem_place;
};

/* Goes to the start of the window's file. */
struct ctd_json_reader ctd_json_start(struct ctd_scope *scope, struct ctd_window *window);

/* False at the end. Fails if an array is cut short, or so broken that its rows cannot be told. */
bool ctd_json_next_row(struct ctd_scope *scope, struct ctd_json_reader *reader);

/* Once a row has been asked for. */
static inline bool ctd_json_is_array(const struct ctd_json_reader *reader)
{
    return reader->place >= CTD_JSON_AFTER_ARRAY;
}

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
