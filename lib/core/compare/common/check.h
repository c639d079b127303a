/* What a caller asks of the comparer. */
#ifndef CTD_CHECK_H
#define CTD_CHECK_H

#include "core/compare/common/difference.h"
#include "core/rule/rule.h"
#include "core/shape/shape.h"

struct ctd_check {
    struct ctd_shape shapes[2]; /* by enum ctd_side */
    const struct ctd_rule *rule;
    bool wants_plan;
    uint32_t more_findings; /* to list, beyond the usual few */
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
    struct ctd_listener *listener; /* or NULL */
};

#endif
