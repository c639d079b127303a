/* Plans the copy of a struct or union. */
#ifndef CTD_CONVERT_RECORD_H
#define CTD_CONVERT_RECORD_H

#include "core/convert/converter.h"

/* `objects` are where the steps of the plan's values end. */
void ctd_plan_record_copy(struct ctd_converter *converter, const struct ctd_site *site,
                          const struct ctd_plan *plan, const struct ctd_object objects[2],
                          struct ctd_copy *copy);

#endif
