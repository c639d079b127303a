/* Compares two paired fields, or reports a lone one, in a layout policy. */
#ifndef CTD_LAYOUT_FIELD_H
#define CTD_LAYOUT_FIELD_H

#include "core/compare/common/candidates.h"

/* Everything but their offsets: width, type and byte order. */
void ctd_compare_layout_fields(struct ctd_comparer *comparer, const struct ctd_site *site,
                               struct ctd_candidate *const candidates[2]);

void ctd_compare_widths(struct ctd_comparer *comparer, const struct ctd_site *site,
                        struct ctd_candidate *const candidates[2]);

/* Reports a field that only `side` has, at `offset`. */
struct ctd_finding *ctd_report_lone_field(struct ctd_comparer *comparer,
                                          const struct ctd_site *site, enum ctd_side side,
                                          const struct ctd_slot *slot, uint64_t offset,
                                          const char *advice);

#endif
