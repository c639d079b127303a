/* A trial has its own memory of pairs, since what it assumes on the way to a failure must not
 * outlive it. */
#include "core/compare/layout/layout_trial.h"

#include "core/compare/layout/layout_field.h"

bool ctd_passes_trial(struct ctd_comparer *comparer, const struct ctd_site *site,
                      struct ctd_candidate *const candidates[2],
                      ctd_record_comparison *compare_records)
{
    /* A report that is already full only counts, and spends nothing on words. */
    struct ctd_report report = {.count = CTD_MAX_FINDINGS, .has_drift = true, .has_fault = true};
    struct ctd_comparer trial = *comparer;
    trial.walk.report = &report;
    trial.walk.found = 0;
    trial.is_trial = true;
    trial.pairs = (struct ctd_map){.arena = comparer->arena};
    trial.compare_records = compare_records;
    ctd_compare_layout_fields(&trial, site, candidates, CTD_EMBEDDED);
    comparer->matcher = trial.matcher;
    comparer->work = trial.work;
    comparer->twin_budget = trial.twin_budget;
    return !trial.walk.found || trial.walk.gave_up;
}
