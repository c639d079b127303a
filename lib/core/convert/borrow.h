/* When the source's bytes already are the destination's. */
#ifndef CTD_CONVERT_BORROW_H
#define CTD_CONVERT_BORROW_H

#include "core/convert/converter.h"

/* Reports why a pointer to `target` cannot be aimed at `source`. The plan's last `steps` steps lie
 * inside both. Returns whether they are different types. */
bool ctd_check_borrow(struct ctd_converter *converter, const struct ctd_site *site,
                      const struct ctd_plan *plan, uint32_t steps, struct ctd_object source,
                      struct ctd_object target);

/* Whether the source's bytes already are the destination's, counting the last `steps` steps. */
bool ctd_is_in_place(struct ctd_converter *converter, const struct ctd_plan *plan, uint32_t steps);

/* Whether a copy, whose values should have just `steps` steps, only moves bytes as they are. */
bool ctd_copies_bytes(struct ctd_converter *converter, const struct ctd_copy *copy,
                      const struct ctd_plan *plan, uint32_t steps);

#endif
