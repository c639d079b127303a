/* How two types differ in themselves, whatever they hold or point to. */
#ifndef CTD_KINDS_H
#define CTD_KINDS_H

#include "core/compare/common/comparer.h"

enum ctd_difference_kind ctd_tell_apart(const struct ctd_comparer *comparer,
                                        const struct ctd_slot slots[2], enum ctd_role role);

/* For when the compiler cannot be asked: false only if both are surely passed in the same place. */
bool ctd_may_travel_apart(const struct ctd_comparer *comparer, const uint32_t types[2]);

#endif
