/* Sets of bit ranges, as sorted arrays. */
#include "core/base/ranges.h"

#include <stdlib.h>

void ctd_ranges_add(struct ctd_ranges *ranges, uint64_t start, uint64_t width)
{
    if (width)
        CTD_APPEND(ranges->arena, ranges, ((struct ctd_range){start, start + width}));
}

static int by_start(const void *left_item, const void *right_item)
{
    const struct ctd_range *left = left_item;
    const struct ctd_range *right = right_item;
    return (left->start > right->start) - (left->start < right->start);
}

void ctd_ranges_merge(struct ctd_ranges *ranges)
{
    struct ctd_range *items = ranges->items;
    uint32_t last = 0;
    if (!ranges->count)
        return;
    qsort(items, ranges->count, sizeof *items, by_start);
    for (uint32_t i = 1; i < ranges->count; i++) {
        if (items[i].start > items[last].end)
            items[++last] = items[i];
        else if (items[i].end > items[last].end)
            items[last].end = items[i].end;
    }
    ranges->count = last + 1;
}

/* The last range that starts at or before `point`, or NULL. */
static const struct ctd_range *range_before(const struct ctd_ranges *ranges, uint64_t point)
{
    uint32_t low = 0;
    uint32_t high = ranges->count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (ranges->items[middle].start <= point)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? &ranges->items[low - 1] : NULL;
}

bool ctd_ranges_hold(const struct ctd_ranges *ranges, uint64_t start, uint64_t width)
{
    const struct ctd_range *range = range_before(ranges, start);
    return range && start < range->end && width <= range->end - start;
}

bool ctd_ranges_overlap(const struct ctd_ranges *ranges, uint64_t start, uint64_t width)
{
    const struct ctd_range *range = range_before(ranges, start + (width ? width - 1 : 0));
    return range && range->end > start;
}
