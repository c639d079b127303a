/* Prints the breaks of a review. */
#ifndef CLI_REPORT_BREAKS_H
#define CLI_REPORT_BREAKS_H

#include "cli/report/output.h"
#include "core/interface/review/breaks.h"

/* Says where the user knows a place to be, which may lie in a private copy. */
struct place_namer {
    struct source_place (*name)(const void *context, struct source_place place); /* or NULL */
    const void *context;
};

struct shown_break {
    const struct ctd_break *found; /* the origin of each side is a source_place */
    const struct unit *unit;       /* that has the current fields; or NULL */
    bool fails;
    bool is_accepted;
    const char *settlement; /* the option that would let it pass; or NULL */
    bool is_for_conf;       /* then that is lines of ctdc.conf */
    const char *used_by;    /* or NULL */
    struct place_namer namer;
};

void print_break(const struct shown_break *shown);

/* A change that an inferred idiom excused is kept for one block, which sum_up_assumed adds to the
 * summary. */
void print_assumed(const struct shown_break *shown);
void sum_up_assumed(void);

#endif
