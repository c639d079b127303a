/* Compares how two functions are called: all but the types of their parameters and results. */
#ifndef CTD_CALLS_H
#define CTD_CALLS_H

#include "core/compare/common/comparer.h"

/* Returns whether their parameters pair. */
bool ctd_compare_calls(struct ctd_comparer *comparer, const struct ctd_origin *origin,
                       const struct ctd_slot slots[2], enum ctd_role role);

/* For the parameter or the result that `origin` names. */
void ctd_compare_argument(struct ctd_comparer *comparer, const struct ctd_origin *origin,
                          const struct ctd_type *const functions[2], enum ctd_role role);

#endif
