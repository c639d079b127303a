/* Whether two types of one size travel in the same registers. */
#ifndef CTD_PASSING_H
#define CTD_PASSING_H

#include "core/shape/shape.h"

/* True also where a lock knows too little of either to say. */
bool ctd_pass_alike(const struct ctd_shape *left, const struct ctd_shape *right);

#endif
