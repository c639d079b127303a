/* A trial looks only one struct deep behind a pointer, which bounds its cost. It has its own memory
 * of pairs, since what it assumes on the way to a failure must not outlive it. */
#include "core/compare/layout/layout_trial.h"

#include "core/compare/layout/layout_field.h"
#include "core/compare/layout/layout_leaves.h"

static void assume_match(struct ctd_comparer *comparer, const struct ctd_site *site,
                         const uint32_t types[2], enum ctd_placement placement)
{
    (void)comparer, (void)site, (void)types, (void)placement;
}

static void compare_one_level(struct ctd_comparer *comparer, const struct ctd_site *site,
                              const uint32_t types[2], enum ctd_placement placement)
{
    comparer->compare_records = assume_match;
    ctd_compare_leaves(comparer, site, types, placement);
    comparer->compare_records = compare_one_level;
}

bool ctd_passes_trial(struct ctd_comparer *comparer, const struct ctd_site *site,
                      struct ctd_candidate *const candidates[2])
{
    /* A report that is already full only counts, and spends nothing on words. */
    struct ctd_report report = {.count = CTD_MAX_FINDINGS, .has_drift = true, .has_fault = true};
    struct ctd_comparer trial = *comparer;
    trial.report = &report;
    trial.found = 0;
    trial.pairs = (struct ctd_map){.arena = comparer->arena};
    if (trial.compare_records != assume_match)
        trial.compare_records = compare_one_level;
    ctd_compare_layout_fields(&trial, site, candidates, CTD_EMBEDDED);
    comparer->matcher = trial.matcher;
    comparer->work = trial.work;
    return !trial.found || trial.gave_up;
}
