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

/* The memory that adding the number will need, or NULL. */
const void *ctd_serials_word(const struct ctd_serials *serials, uint64_t field, uint64_t number);

/* False if the number has no place here. Else `status` is CTDC_BAD_VALUE for a repeat. */
bool ctd_serials_add(struct ctd_serials *serials, uint64_t field, uint64_t number,
                     ctdc_status *status);

/* Leaves only the first `count` of the recent ones. */
void ctd_serials_take_back(struct ctd_serials *serials, size_t count);

void ctd_serials_release(struct ctd_serials *serials);

#endif
