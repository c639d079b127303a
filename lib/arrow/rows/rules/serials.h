/* Serials: the unique numbers that lie near the first of their field, as most ids do. Each is one
 * bit in a window of a fixed size, so it needs no hash and never moves to disk. */
#ifndef CTD_SERIALS_H
#define CTD_SERIALS_H

#include <ctdc/arrow.h>

enum {
    CTD_WINDOWS = 4
};

struct ctd_serial_window {
    uint64_t field; /* or 0 */
    uint64_t least;
    uint64_t *words;
};

/* All zeros is an empty set. */
struct ctd_serials {
    struct ctd_serial_window windows[CTD_WINDOWS];
    uint32_t *recent; /* the window and the bit of each that can still be taken back */
    size_t recent_count;
    size_t recent_capacity;
};

/* Adds all of one or more numbers, or none. False if one has no place here. Else `status` is
 * CTDC_BAD_VALUE for a repeat. */
bool ctd_serials_add(struct ctd_serials *serials, uint64_t field, const uint64_t *numbers,
                     size_t count, ctdc_status *status);

/* Leaves only the first `count` of the recent ones. */
void ctd_serials_take_back(struct ctd_serials *serials, size_t count);

void ctd_serials_release(struct ctd_serials *serials);

#endif
