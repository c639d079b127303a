/* What readers, writers and pipelines know of a pin. */
#ifndef CTD_PIN_H
#define CTD_PIN_H

#include "arrow/schema/field_rules.h"
#include "core/compare/compare.h"
#include "runtime/guard.h"

#include <ctdc/arrow.h>

struct ctd_pin_settings {
    const char *producer; /* what findings call the data */
    unsigned flags;
    bool remembers;               /* the schemas that it has passed */
    bool trusts_paths;            /* the compiler has checked the rule's paths */
    const char *temporary_folder; /* for unique values, or NULL */
    uint32_t more_findings;       /* to list, beyond the usual few */
};

struct ctdc_pin {
    struct ctd_guard guard;
    struct ctd_pin_settings settings;
    struct ctd_table table;
    struct ctd_shape contract;
    struct ctd_rule rule;
    struct ctd_field root;
    struct ctd_rule_list rules;
    const char *stray_path;    /* of the rule, that names nothing in the contract */
    struct ctd_passed *passed; /* NULL unless it `remembers` */
};

ctdc_status ctd_pin_new(const ctdc_shape *contract, const char *rule,
                        const struct ctd_pin_settings *settings, ctdc_pin **result,
                        ctdc_report **report);

/* Fills in the rest of `check`, and runs it. It fails only if the schema is malformed. */
ctdc_status ctd_pin_compare(struct ctd_arena *arena, const ctdc_pin *pin,
                            const struct ArrowSchema *schema, struct ctd_check *check,
                            struct ctd_result *result, ctdc_report **report);

/* Passes on what that found, and returns its verdict. */
ctdc_status ctd_pin_tell(struct ctd_arena *arena, const ctdc_pin *pin,
                         const struct ctd_result *result, ctdc_report **report);

/* The rule's marks alone, as they apply where the names of both sides are the same. */
struct ctd_rule ctd_rule_of_marks(struct ctd_arena *arena, const struct ctd_rule *rule,
                                  uint32_t flags);

/* If memory runs out it unwinds through `scratch`, and leaves a `*schema` that is released or can
 * be. */
void ctd_derive_schema(struct ctd_arena *scratch, const struct ctd_field *field,
                       struct ArrowSchema *schema);

#endif
