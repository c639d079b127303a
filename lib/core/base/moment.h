/* Dates and times as ISO 8601 text. */
#ifndef CTD_MOMENT_H
#define CTD_MOMENT_H

#include "core/base/text.h"

/* What a count of units stands for. With no time the unit is a day. */
struct ctd_moment_kind {
    bool has_date;
    bool has_time;
    bool is_utc;
    unsigned digits; /* of a second's fraction */
};

/* Adds nothing, and returns false, outside the years 1 to 9999 or, for a time, outside the day. */
bool ctd_add_moment(struct ctd_text *text, struct ctd_moment_kind kind, int64_t units);

#endif
