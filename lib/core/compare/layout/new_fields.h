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
    struct ctd_range after_arm; /* the rest of its union, if the last paired field ended an arm */
};

static inline bool ctd_may_grow(const struct ctd_comparer *comparer, enum ctd_placement placement)
{
    return placement == CTD_ARM_TAIL ||
           (placement == CTD_OUTERMOST && (comparer->flags & CTD_MAY_GROW));
}

/* How two paired fields are held, in a struct or union that is held by `placement`. Call it for
 * each pair in turn, since it notes the room that follows. */
enum ctd_placement ctd_place_field(const struct ctd_comparer *comparer,
                                   const struct ctd_pairing *pairing, struct ctd_room *room,
                                   const struct ctd_couple *couple, enum ctd_placement placement);

/* NULL if `candidate` may be there; else what to say of it, which may be empty. */
const char *ctd_new_field_problem(struct ctd_comparer *comparer, const struct ctd_pairing *pairing,
                                  struct ctd_room *room, const struct ctd_candidate *candidate,
                                  enum ctd_placement placement);

/* The same question for a field that is in no contract field's bits, under `layout_prefix`. */
const char *ctd_growth_problem(const struct ctd_room *room, uint64_t offset, uint64_t width,
                               enum ctd_placement placement);

#endif
