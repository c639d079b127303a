/* Compares types by their representation: all of them in a layout policy, and in a structural one
 * those that are no value of their own, such as `int **` and function pointers. */
#ifndef CTD_PHYSICAL_H
#define CTD_PHYSICAL_H

#include "core/compare/common/comparer.h"

void ctd_compare_physical(struct ctd_comparer *comparer, const struct ctd_site *site,
                          const struct ctd_slot slots[2], enum ctd_placement placement);

/* The same for the type of a whole declaration. */
void ctd_compare_in_role(struct ctd_comparer *comparer, const struct ctd_site *site,
                         const struct ctd_slot slots[2], enum ctd_role role);

/* If either of two structs, unions or enums is opaque, compares what is known and returns true. */
bool ctd_compare_opaque(struct ctd_comparer *comparer, const struct ctd_site *site,
                        const uint32_t types[2]);

#endif
