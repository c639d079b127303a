/* Conversions: the copy that CTDC_CONVERT makes, worked out from the comparer's plan.
 *
 * Every decision is made here, so that the plugin only spells each copy as GCC's trees. */
#ifndef CTD_CONVERSION_H
#define CTD_CONVERSION_H

#include "core/compare/compare.h"
#include "core/convert/copy.h"

struct ctd_conversion {
    struct ctd_check check; /* the producer is the source; both shapes are in one table */
    uint32_t source_marks;  /* CTD_CONST and CTD_VOLATILE, of the objects */
    uint32_t destination_marks;
    enum ctd_side inspected; /* whose values are held to the destination's ranges and lengths */
};

/* NULL, or why a conversion cannot use this rule, in words to follow the macro's name. */
const char *ctd_conversion_rule_problem(const struct ctd_rule *rule);

struct ctd_conversion_plan {
    struct ctd_copy copy;
    const struct ctd_inspection *inspection; /* or NULL */
    bool keeps; /* the new elements of a longer array are left as they are */
};

/* Returns NULL, with findings, if the types do not conform or the copy could lose anything. */
const struct ctd_conversion_plan *ctd_plan_conversion(struct ctd_arena *arena,
                                                      const struct ctd_conversion *conversion,
                                                      struct ctd_report *report);

#endif
