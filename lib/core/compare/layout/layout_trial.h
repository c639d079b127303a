/* Trials, by which `any_names` chooses among the leaves at one offset. */
#ifndef CTD_LAYOUT_TRIAL_H
#define CTD_LAYOUT_TRIAL_H

#include "core/compare/common/candidates.h"

/* Whether two leaves seem to match. Reports nothing, and proves nothing: compare the chosen pair.
 */
bool ctd_passes_trial(struct ctd_comparer *comparer, const struct ctd_site *site,
                      struct ctd_candidate *const candidates[2],
                      ctd_record_comparison *compare_records);

#endif
