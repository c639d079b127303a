/* Sets of bit ranges. */
#ifndef CTD_RANGES_H
#define CTD_RANGES_H

#include "core/base/arena.h"

#include <stdbool.h>

struct ctd_range {
    uint64_t start;
    uint64_t end;
};

/* Start one as `{.arena = arena}`; add to it, merge it, and only then ask. */
struct ctd_ranges {
    struct ctd_arena *arena;
    struct ctd_range *items;
    uint32_t count;
    uint32_t capacity;
};

void ctd_ranges_add(struct ctd_ranges *ranges, uint64_t start, uint64_t width);

/* Sorts the ranges, and joins those that touch. */
void ctd_ranges_merge(struct ctd_ranges *ranges);

bool ctd_ranges_hold(const struct ctd_ranges *ranges, uint64_t start, uint64_t width);
bool ctd_ranges_overlap(const struct ctd_ranges *ranges, uint64_t start, uint64_t width);

#endif
