/* Where a field lies that the contract lacks, and how much room a paired one has to grow. */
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

enum ctd_difference_kind ctd_place_new_field(struct ctd_comparer *comparer,
                                             const struct ctd_pairing *pairing,
                                             struct ctd_room *room,
                                             const struct ctd_candidate *candidate,
                                             enum ctd_placement placement);

/* The same, for one that is known to be in no contract field's bits. */
enum ctd_difference_kind ctd_place_in_padding(const struct ctd_room *room, uint64_t offset,
                                              uint64_t width, enum ctd_placement placement);

#endif
