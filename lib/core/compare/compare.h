/* The comparer. The plugin, the command and the library all check shapes through this call. */
#ifndef CTD_COMPARE_H
#define CTD_COMPARE_H

#include "core/finding/finding.h"
#include "core/compare/common/check.h"
#include "core/compare/common/plan.h"

struct ctd_result {
    struct ctd_report report;
    const struct ctd_plan *plan; /* if wanted, and the rule is structural */
    const bool *paths_used;      /* for each path of the rule, whether it named anything */
    bool compared_nothing;       /* the options left no field */
};

/* The result lives in the arena, and points into both tables. */
void ctd_compare(struct ctd_arena *arena, const struct ctd_check *check, struct ctd_result *result);

/* Tells the listener of each difference. What is left in the report are the findings about value
 * rules, and those that say why the walk could not go on. */
struct ctd_report ctd_listen(struct ctd_arena *arena, const struct ctd_table *const tables[2],
                             const struct ctd_listening *listening, struct ctd_listener *listener);

#endif
