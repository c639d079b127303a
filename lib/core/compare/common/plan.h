/* Plans: which of the producer's values feeds which of the contract's.
 *
 * The comparer makes one as it checks a structural rule, so that conversion and member movement
 * never pair fields themselves. A plan is whole only if the check passed; it may be cyclic. */
#ifndef CTD_PLAN_H
#define CTD_PLAN_H

#include "core/finding/finding.h"
#include "core/shape/value.h"

struct ctd_plan;

/* The embedded structs that lead to a field, the innermost first. NULL is the struct itself. */
struct ctd_way {
    const struct ctd_way *outer;
    uint32_t member;
};

/* One field of the contract that takes part. Ignored and reserved fields have no feed. */
struct ctd_feed {
    const char *name;
    struct ctd_value value;
    const struct ctd_plan *plan;   /* NULL if nothing feeds it */
    const struct ctd_way *ways[2]; /* by enum ctd_side; only a conversion's plan has any */
};

/* Shared by every place where the same two structs, or unions, meet under the same options. */
struct ctd_record_plan {
    struct ctd_feed *feeds;
    uint32_t count;
    uint32_t capacity;
    bool has_moves; /* a field is fed at another depth than its own */
    /* The producer's fields that take part but feed nothing. */
    uint32_t *unused_members;
    uint32_t unused_count;
};

struct ctd_enum_plan {
    /* For each of the producer's enumerators, the contract's member, or CTD_NONE. */
    uint32_t *targets;
};

struct ctd_plan {
    struct ctd_value values[2];              /* by enum ctd_side */
    const struct ctd_record_plan *record;    /* of two structs or unions, unless one is opaque */
    const struct ctd_enum_plan *enumerators; /* of two enums, likewise */
    /* Of lists, the plan of an element. Of maps, that of an entry: a struct with two feeds. */
    const struct ctd_plan *element;
    bool widens;  /* two scalars that match only through `widen` or `narrow` */
    bool narrows; /* through `narrow` */
    bool matches; /* false where these two values are themselves a finding */
};

#endif
