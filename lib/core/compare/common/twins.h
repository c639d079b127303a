/* A short cut for the commonest case: two types that are written alike. */
#ifndef CTD_TWINS_H
#define CTD_TWINS_H

#include "core/compare/common/comparer.h"
#include "core/shape/value.h"

/* The members that one check may look at in its search for twins. Nothing is remembered, so this is
 * what keeps the check linear. */
#define CTD_TWIN_BUDGET 1024

/* Whether a check's tables and wishes allow the short cut at all. */
bool ctd_may_have_twins(const struct ctd_check *check);

/* True if comparing these at `site` could find nothing. False says nothing: compare them. */
bool ctd_are_twins(struct ctd_comparer *comparer, const struct ctd_site *site,
                   const struct ctd_slot slots[2]);

#endif
