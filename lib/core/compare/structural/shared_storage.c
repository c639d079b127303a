/* Sweeps one side's fields by offset. Those that cover one point share storage, and their partners
 * do too exactly when the last of them starts before the first of them ends. */
#include "core/compare/structural/structural.h"

#include "core/shape/arms.h"

#include <stdlib.h>

static int by_offset(const void *left_item, const void *right_item)
{
    const struct ctd_candidate *left = *(struct ctd_candidate *const *)left_item;
    const struct ctd_candidate *right = *(struct ctd_candidate *const *)right_item;
    if (left->offset != right->offset)
        return left->offset < right->offset ? -1 : 1;
    return (left > right) - (left < right);
}

static uint64_t end_of(const struct ctd_candidate *candidate)
{
    return candidate->offset + candidate->width;
}

/* Reports, and returns true, if the partners of these candidates are not all in one place. */
static bool report_apart(struct ctd_comparer *comparer, const struct ctd_pairing *pairing,
                         enum ctd_side side, struct ctd_candidate *const *sharing, uint32_t count)
{
    struct ctd_candidate *last = sharing[0];
    struct ctd_candidate *first = sharing[0];
    for (uint32_t i = 1; i < count; i++) {
        if (sharing[i]->partner->offset > last->partner->offset)
            last = sharing[i];
        if (end_of(sharing[i]->partner) < end_of(first->partner))
            first = sharing[i];
    }
    if (last->partner->offset < end_of(first->partner))
        return false;
    struct ctd_couple couple;
    couple.candidates[side] = last;
    couple.candidates[!side] = last->partner;
    const struct ctd_site site = ctd_couple_site(comparer, pairing, &couple);
    if (side == CTD_PRODUCER)
        ctd_report(comparer, &site, CTD_FINDING_TYPE,
                   "@ shares storage with '%s', but is apart from it in the contract",
                   first->partner->name);
    else
        ctd_report(comparer, &site, CTD_FINDING_TYPE,
                   "@ is apart from '%s', but shares storage with it in the contract", first->name);
    return true;
}

static void sweep(struct ctd_comparer *comparer, const struct ctd_pairing *pairing,
                  enum ctd_side side)
{
    const struct ctd_candidates *candidates = &pairing->sides[side];
    struct ctd_candidate **sorted =
        ctd_alloc_raw(comparer->arena, candidates->count, sizeof(struct ctd_candidate *));
    uint32_t count = 0;
    for (CTD_EACH(candidate, *candidates)) {
        if ((candidate->slot.marks & CTD_IN_UNION) && candidate->partner && candidate->width &&
            candidate->partner->width && !ctd_is_tag(comparer->tables[side], candidate->slot.flag))
            sorted[count++] = candidate;
    }
    qsort(sorted, count, sizeof(struct ctd_candidate *), by_offset);

    /* The candidates that cover the current point are kept at the front of the same array. */
    uint32_t covering = 0;
    for (uint32_t next = 0; next < count;) {
        const uint64_t point = sorted[next]->offset;
        uint32_t kept = 0;
        for (uint32_t i = 0; i < covering; i++)
            if (end_of(sorted[i]) > point)
                sorted[kept++] = sorted[i];
        while (next < count && sorted[next]->offset == point)
            sorted[kept++] = sorted[next++];
        covering = report_apart(comparer, pairing, side, sorted, kept) ? 0 : kept;
    }
}

void ctd_compare_shared_storage(struct ctd_comparer *comparer, const struct ctd_pairing *pairing)
{
    for (enum ctd_side side = CTD_PRODUCER; side <= CTD_CONTRACT; side++)
        if (pairing->sides[side].has_union)
            sweep(comparer, pairing, side);
}
