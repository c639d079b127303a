/* The option `any_names`: both sides are flattened to leaves, which pair by offset. */
#ifndef CTD_LAYOUT_LEAVES_H
#define CTD_LAYOUT_LEAVES_H

#include "core/compare/common/comparer.h"

void ctd_compare_leaves(struct ctd_comparer *comparer, const struct ctd_site *site,
                        const uint32_t types[2], enum ctd_placement placement);

/* Only asks that the producer have each leaf of the contract, from bit `offset` on. */
void ctd_find_leaves(struct ctd_comparer *comparer, const struct ctd_site *site,
                     const struct ctd_slot slots[2], uint64_t offset);

#endif
