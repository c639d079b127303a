/* Compares the enumerators of two enums, under any policy. */
#ifndef CTD_ENUMS_H
#define CTD_ENUMS_H

#include "core/compare/common/comparer.h"

/* Neither may be opaque. Returns the plan, if the check wants one. */
const struct ctd_enum_plan *ctd_compare_enums(struct ctd_comparer *comparer,
                                              const struct ctd_site *site, const uint32_t types[2]);

#endif
