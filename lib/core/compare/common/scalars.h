/* When one scalar value may feed another under a structural policy. */
#ifndef CTD_SCALARS_H
#define CTD_SCALARS_H

#include "core/compare/common/comparer.h"

bool ctd_scalars_match(const struct ctd_comparer *comparer, const struct ctd_value values[2]);

/* Whether the producer's value always survives conversion to the contract's. */
bool ctd_scalar_widens(const struct ctd_comparer *comparer, const struct ctd_value values[2]);

/* Whether they match without `widen`. */
bool ctd_scalars_are_same(const struct ctd_comparer *comparer, const struct ctd_value values[2]);

#endif
