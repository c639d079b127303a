/* The structural relation: the producer can be converted to the contract. */
#ifndef CTD_STRUCTURAL_H
#define CTD_STRUCTURAL_H

#include "core/compare/common/pairing.h"

/* Returns the plan, if the check wants one. */
const struct ctd_plan *ctd_compare_structure(struct ctd_comparer *comparer,
                                             const struct ctd_site *root, const uint32_t types[2]);

/* Whether the check may allow what only a conversion can do. Rows are moved by other code. */
static inline bool ctd_may_convert(const struct ctd_comparer *comparer)
{
    return !comparer->check->is_data &&
           (!comparer->check->wants_plan || (comparer->flags & CTD_CONVERTS));
}

/* A field that a rename takes into or out of an embedded struct. The struct in which the two paths
 * part pairs it, and the structs below that pass over it. */
struct ctd_move {
    struct ctd_candidate *candidates[2];
    const struct ctd_way *ways[2];
    struct ctd_site site;
};

/* Call it after the paired fields were compared, which may have settled some renames. */
const struct ctd_move *ctd_pair_moves(struct ctd_comparer *comparer,
                                      const struct ctd_pairing *pairing, uint32_t *count);

/* Whether a field with no partner in its own struct has one elsewhere. */
bool ctd_is_moved(const struct ctd_comparer *comparer, const struct ctd_candidate *lone);

/* A struct with no partner is taken field by field if one of those moves, or if their defaults are
 * to fill it. Then this fills in `inside`, whose site is `site`; follow it with ctd_ascend. */
bool ctd_open_lone_struct(struct ctd_comparer *comparer, const struct ctd_pairing *pairing,
                          const struct ctd_couple *lone, struct ctd_site *site,
                          struct ctd_pairing *inside);

const struct ctd_way *ctd_way_into(struct ctd_arena *arena, const struct ctd_way *outer,
                                   uint32_t member);

/* Two paired fields that share storage on one side must share it on the other. */
void ctd_compare_shared_storage(struct ctd_comparer *comparer, const struct ctd_pairing *pairing);

/* Whether a couple is a lone arm of the producer, whose union feeds one of the contract's. That
 * union would have no value when this arm is set, so no policy may drop it as an extra field. */
bool ctd_is_unknown_arm(const struct ctd_comparer *comparer, const struct ctd_pairing *pairing,
                        uint32_t couple);

/* Reports arms of the contract that are fed by fields which can be set together. */
void ctd_compare_tags(struct ctd_comparer *comparer, const struct ctd_pairing *pairing);

#endif
