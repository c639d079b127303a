/* Moves: fields that a rename takes into or out of an embedded struct. The struct in which the two
 * paths part pairs them, and the structs below it pass over them. */
#ifndef CTD_MOVES_H
#define CTD_MOVES_H

#include "core/compare/common/pairing.h"

/* Whether the check may allow what only a conversion can do. Rows are moved by other code. */
static inline bool ctd_may_convert(const struct ctd_comparer *comparer)
{
    return !comparer->check->is_data &&
           (!comparer->check->wants_plan || (comparer->flags & CTD_CONVERTS));
}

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

#endif
