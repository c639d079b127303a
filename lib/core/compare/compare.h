/* The comparer. The plugin, the command and the library all check shapes through this call. */
#ifndef CTD_COMPARE_H
#define CTD_COMPARE_H

#include "core/finding/finding.h"
#include "core/compare/common/plan.h"
#include "core/rule/rule.h"

struct ctd_check {
    struct ctd_shape shapes[2]; /* by enum ctd_side */
    const struct ctd_rule *rule;
    bool wants_plan;
    /* One side is the schema of data, whose values are checked as they move. So the bounds of
     * strings and lists are not compared, nor are bit-field widths; an enum is a string, and a
     * plain char an int8. */
    bool is_data;
    /* Whether anything is optional is not compared: the data's own flags mean nothing. */
    bool ignores_optional;
    /* The rule's paths were checked against the producer's C type, and may name fields of it that
     * the data does not have. */
    bool trusts_paths;
    /* The contract is the producer's own past, so enumerators must keep their prefix. */
    bool is_lock;
    /* Whether `type`, of the producer's table, also goes by `name` ("struct a" or "a_t"). Asked
     * only when a lock knows a type by a name that is not its first. May be NULL. */
    bool (*has_name)(void *context, uint32_t type, const char *name);
    void *context;
};

struct ctd_result {
    struct ctd_report report;
    const struct ctd_plan *plan; /* if wanted, and the rule is structural */
    const bool *paths_used;      /* for each path of the rule, whether it named anything */
    bool compared_nothing;       /* the options left no field */
};

/* The result lives in the arena, and points into both tables. */
void ctd_compare(struct ctd_arena *arena, const struct ctd_check *check, struct ctd_result *result);

#endif
