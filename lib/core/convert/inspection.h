/* Inspections: how a conversion holds its destination to its ranges and lengths. They are apart
 * from the copy, so they also cover what is copied as a block, or only borrowed. */
#ifndef CTD_INSPECTION_H
#define CTD_INSPECTION_H

#include "core/convert/converter.h"
#include "core/shape/value_rules.h"

struct ctd_inspection {
    struct ctd_value value;
    const struct ctd_way *way;      /* to the struct where its steps start */
    const struct ctd_limits *range; /* each may be NULL */
    const struct ctd_limits *length;
    struct ctd_inspection *first; /* of a struct's fields, or of every element */
    struct ctd_inspection *next;
};

/* The rules are the destination's, and the values those of `side`. NULL if there are no rules. */
const struct ctd_inspection *ctd_plan_inspection(struct ctd_converter *converter,
                                                 const struct ctd_site *site,
                                                 const struct ctd_plan *plan, enum ctd_side side);

#endif
