/* Tight loops for the common kinds of field. The array must have room for the values. */
#ifndef CTD_WRITE_RUNS_H
#define CTD_WRITE_RUNS_H

#include "arrow/rows/arrays.h"

/* Structs or elements. */
struct ctd_sources {
    const char *first;
    size_t stride;
    size_t count;
};

/* These two leave the array's length to the caller. */
void ctd_write_bools(const struct ctd_field *field, struct ArrowArray *array,
                     struct ctd_sources sources);

/* Writes the strings from `next` on, up to one that is counted, is faulty or needs more room, and
 * returns where it stopped. It does not look for bad UTF-8. */
size_t ctd_write_easy_strings(const struct ctd_field *field, struct ArrowArray *array,
                              struct ctd_sources sources, size_t next);

/* Appends verbatim numbers with a plain flag, as far as they fill whole bytes of the validity
 * bitmap, and returns how many. */
size_t ctd_write_flagged(const struct ctd_field *field, struct ArrowArray *array,
                         struct ctd_sources sources);

#endif
