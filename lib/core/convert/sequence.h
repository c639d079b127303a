/* Plans the copy of a string, list or map. */
#ifndef CTD_CONVERT_SEQUENCE_H
#define CTD_CONVERT_SEQUENCE_H

#include "core/convert/converter.h"

/* `objects` are where the steps of the plan's values end. */
void ctd_plan_sequence_copy(struct ctd_converter *converter, const struct ctd_site *site,
                            const struct ctd_plan *plan, const struct ctd_object objects[2],
                            struct ctd_copy *copy);

#endif
