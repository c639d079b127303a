/* Inspections: how a conversion holds its destination to its ranges and lengths. They come after
 * the copy, so they also cover what was copied as a block, or only borrowed. */
#ifndef CTD_INSPECTION_H
#define CTD_INSPECTION_H

#include "core/convert/converter.h"
#include "core/shape/value_rules.h"

struct ctd_inspection {
    struct ctd_value value;         /* of the destination */
    const struct ctd_limits *range; /* each may be NULL */
    const struct ctd_limits *length;
    struct ctd_inspection *first; /* of a struct's fields, or of every element */
    struct ctd_inspection *next;
};

/* NULL if there is nothing to inspect. */
const struct ctd_inspection *ctd_plan_inspection(struct ctd_converter *converter,
                                                 const struct ctd_site *site,
                                                 const struct ctd_plan *plan);

#endif
