/* Where a layout policy lets the producer have a field that the contract lacks. */
#ifndef CTD_NEW_FIELDS_H
#define CTD_NEW_FIELDS_H

#include "core/compare/common/pairing.h"
#include "core/base/ranges.h"

/* The room in a contract. Start one as `{0}`; it is surveyed when first asked. */
struct ctd_room {
    bool is_surveyed;
    struct ctd_ranges reserved;
    struct ctd_ranges occupied;
    uint64_t data_end; /* where the tail padding starts */
    uint64_t size;     /* in bits, like the rest */
    struct ctd_old_arms *old_arms;
};

/* NULL if `candidate` may be there; else what to say of it, which may be empty. */
const char *ctd_new_field_problem(struct ctd_comparer *comparer, const struct ctd_pairing *pairing,
                                  struct ctd_room *room, const struct ctd_candidate *candidate,
                                  enum ctd_placement placement);

/* The same question for a field that is in no contract field's bits, under `layout_prefix`. */
const char *ctd_growth_problem(const struct ctd_room *room, uint64_t offset, uint64_t width,
                               enum ctd_placement placement);

#endif
