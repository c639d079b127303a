/* What the parts of the comparer share. Callers outside it use compare.h. */
#ifndef CTD_COMPARER_H
#define CTD_COMPARER_H

#include "core/compare/common/check.h"
#include "core/compare/common/plan.h"
#include "core/finding/walk.h"
#include "core/rule/path_match.h"

/* What became of one path of the rule. */
struct ctd_path_use {
    bool named;          /* it names something */
    bool applied;        /* to which its option applies */
    bool paired;         /* a rename: it met its other half */
    bool stranded;       /* a rename: it was in a struct without its other half */
    const char *refusal; /* why it did not apply */
};

/* How a type is held, which decides whether it may grow. */
enum ctd_placement {
    CTD_OUTERMOST, /* the root, or the single target of a pointer */
    CTD_EMBEDDED,
    CTD_ARM_TAIL, /* last in an arm of a union, and no longer than the contract's union has room for
                   */
};

struct ctd_comparer;

/* Compares two structs or unions that a pointer, array or function leads to. */
typedef void ctd_record_comparison(struct ctd_comparer *comparer, const struct ctd_site *site,
                                   const uint32_t types[2], enum ctd_placement placement);

struct ctd_comparer {
    struct ctd_arena *arena;
    const struct ctd_check *check;
    const struct ctd_table *tables[2];
    uint32_t flags;
    struct ctd_walk walk;
    struct ctd_path_matcher matcher;
    const struct ctd_path_state *root_state;
    struct ctd_path_use *uses;
    struct ctd_map pairs;
    ctd_record_comparison *compare_records;
    bool compared_a_field;
    bool excluded_a_field;
    uint64_t work; /* spent on searches that are not linear, which have a budget */
    bool is_trial; /* differences are only counted */
    uint32_t twin_budget;
    /* A survey walks one side against itself, only to learn what the rule's paths name. */
    bool is_survey;
    enum ctd_side surveyed;
};

static inline const struct ctd_type *ctd_type_at(const struct ctd_comparer *comparer,
                                                 enum ctd_side side, uint32_t type)
{
    return &comparer->tables[side]->types[type];
}

/* The site of an element, key or value, which points at the same fields as its parent. */
struct ctd_site ctd_site_inside(struct ctd_comparer *comparer, const struct ctd_site *parent,
                                const char *segment);

/* The calls of finding/walk.h, on the comparer's own walk. */
#define ctd_report(comparer, ...) ctd_walk_report(&(comparer)->walk, __VA_ARGS__)
#define ctd_count_unlisted(comparer, kind) ctd_walk_count_unlisted(&(comparer)->walk, kind)
#define ctd_descend(comparer, site) ctd_walk_descend(&(comparer)->walk, site)
#define ctd_ascend(comparer) ctd_walk_ascend(&(comparer)->walk)

/* Reports it, and returns true, if either type is one that ctdc cannot model. */
bool ctd_refuse_unsupported(struct ctd_comparer *comparer, const struct ctd_site *site,
                            const uint32_t types[2]);

/* Beside a placement, what else two types may meet as. */
enum {
    CTD_AS_MAP_ENTRY = CTD_ARM_TAIL + 1,
    CTD_AS_PADDING
};

/* Two types that have met before, or are meeting now. */
struct ctd_pair {
    struct {
        uint64_t state;
        uint32_t types[2];
        uint64_t relation;
    } key;
    bool is_open;
    uint64_t found;
    void *plan;
};

/* Finds the pair. If this returns true, compare it and call ctd_pair_close. */
bool ctd_pair_open(struct ctd_comparer *comparer, const struct ctd_site *site,
                   const uint32_t types[2], unsigned relation, struct ctd_pair **pair);
void ctd_pair_close(struct ctd_comparer *comparer, struct ctd_pair *pair);

/* Whether one scalar may feed another under a structural policy. */
bool ctd_scalars_match(const struct ctd_comparer *comparer, const struct ctd_value values[2]);

/* Whether the producer's value always survives conversion to the contract's. */
bool ctd_scalar_widens(const struct ctd_comparer *comparer, const struct ctd_value values[2]);

/* Whether they match without `widen`. */
bool ctd_scalars_are_same(const struct ctd_comparer *comparer, const struct ctd_value values[2]);

/* Compares the enumerators of two enums, under any policy. Neither may be opaque. Returns the plan,
 * if the check wants one. */
const struct ctd_enum_plan *ctd_compare_enums(struct ctd_comparer *comparer,
                                              const struct ctd_site *site, const uint32_t types[2]);

/* So that most checks pay nothing. The values of data are checked as they move. */
static inline bool ctd_may_have_promises(const struct ctd_comparer *comparer)
{
    return comparer->tables[CTD_CONTRACT]->note_count && !comparer->check->is_data &&
           !comparer->tables[CTD_PRODUCER]->lacks_marks;
}

/* Compares what the value rules of two fields promise. */
void ctd_compare_promises(struct ctd_comparer *comparer, const struct ctd_site *site,
                          const struct ctd_value values[2]);

/* Twins are a short cut for the commonest case: two types that are written alike. One check may
 * look at this many members for them. Nothing is remembered, so that is what keeps it linear. */
#define CTD_TWIN_BUDGET 1024

/* Whether a check's tables and wishes allow the short cut at all. */
bool ctd_may_have_twins(const struct ctd_check *check);

/* True if comparing these at `site` could find nothing. False says nothing: compare them. */
bool ctd_are_twins(struct ctd_comparer *comparer, const struct ctd_site *site,
                   const struct ctd_slot slots[2]);

#endif
