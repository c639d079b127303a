/* The structural relation: the producer can be converted to the contract. */
#ifndef CTD_STRUCTURAL_H
#define CTD_STRUCTURAL_H

#include "core/compare/common/comparer.h"

/* Returns the plan, if the check wants one. */
const struct ctd_plan *ctd_compare_structure(struct ctd_comparer *comparer,
                                             const struct ctd_site *root, const uint32_t types[2]);

#endif
