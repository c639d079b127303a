/* What CTDC_UPGRADE needs beyond a conversion from each version. */
#ifndef CTD_UPGRADE_H
#define CTD_UPGRADE_H

#include "core/compare/compare.h"

/* One rule for a whole history. */
struct ctd_upgrade_rule {
    struct ctd_arena *arena;
    const struct ctd_rule *rule;
    const bool *is_in_today; /* for each path of the rule */
    bool *was_used;          /* likewise, by any version so far */
};

struct ctd_upgrade_rule ctd_start_upgrade_rule(struct ctd_arena *arena, const struct ctd_rule *rule,
                                               struct ctd_shape today);

/* Gives the rule with only the options that concern this version. A rename does if the version has
 * the old name and not the new one. Returns NULL, or why the rule is ambiguous there. */
const char *ctd_rule_for_version(struct ctd_upgrade_rule *whole, struct ctd_shape version,
                                 struct ctd_rule *rule);

/* After all versions: NULL, or words for an option that concerned none. */
const char *ctd_unused_option(const struct ctd_upgrade_rule *whole);

/* NULL, or words that name a field whose stored bytes would mean nothing to a later run. */
const char *ctd_unstorable_field(struct ctd_arena *arena, struct ctd_shape shape);

#endif
