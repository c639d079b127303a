/* Prints the breaks of a review. */
#ifndef CLI_REPORT_BREAKS_H
#define CLI_REPORT_BREAKS_H

#include "cli/report/output.h"
#include "core/interface/review/breaks.h"

struct shown_break {
    const struct ctd_break *found; /* the origin of each side is a source_place */
    const struct unit *unit;       /* that has the current fields; or NULL */
    bool fails;
    bool is_accepted;
    const char *settlement; /* the option that would let it pass; or NULL */
};

void print_break(const struct shown_break *shown);

#endif
