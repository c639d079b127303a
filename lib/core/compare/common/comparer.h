/* What the parts of the comparer share. Callers outside it use compare.h. */
#ifndef CTD_COMPARER_H
#define CTD_COMPARER_H

#include "core/compare/compare.h"
#include "core/rule/path_match.h"
#include "core/base/text.h"

/* A place in the two shapes. Sites live on the stack, and become a path only for a finding. */
struct ctd_site {
    const struct ctd_site *parent;
    const char *segment; /* a field's name, or "[]", "<key>", "<value>"; NULL at the root */
    bool is_field;
    struct ctd_place places[2];
    const struct ctd_path_state *state;
};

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

struct ctd_comparer {
    struct ctd_arena *arena;
    const struct ctd_check *check;
    const struct ctd_table *tables[2];
    uint32_t flags;
    struct ctd_report *report;
    struct ctd_path_matcher matcher;
    const struct ctd_path_state *root_state;
    struct ctd_path_use *uses;
    struct ctd_map pairs;
    /* Compares two structs or unions that a pointer, array or function leads to. */
    void (*compare_records)(struct ctd_comparer *comparer, const struct ctd_site *site,
                            const uint32_t types[2], enum ctd_placement placement);
    uint64_t found; /* findings so far, listed or not; saturates */
    unsigned depth;
    bool gave_up;
    bool compared_a_field;
    bool excluded_a_field;
    uint64_t work; /* spent on searches that are not linear, which have a budget */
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

const char *ctd_site_path(struct ctd_arena *arena, const struct ctd_site *site);

/* Reports a finding. In the format, a leading "@" stands for "field 'PATH'", or "the type" at the
 * root. Returns NULL unless it was listed. */
struct ctd_finding *ctd_report(struct ctd_comparer *comparer, const struct ctd_site *site,
                               enum ctd_finding_kind kind, const char *format, ...)
    CTD_PRINTF(4, 5);

/* Counts a finding of drift and returns true if it would not be listed, so that callers can skip
 * the cost of its words. */
bool ctd_count_unlisted(struct ctd_comparer *comparer, enum ctd_finding_kind kind);

/* Reports that the check cannot go on, once, and stops it. */
void ctd_give_up(struct ctd_comparer *comparer, const struct ctd_site *site, const char *reason);

/* Reports it, and returns true, if either type is one that ctdc cannot model. */
bool ctd_refuse_unsupported(struct ctd_comparer *comparer, const struct ctd_site *site,
                            const uint32_t types[2]);

/* Brackets every recursion. False, with a finding, past CTD_MAX_DEPTH. */
bool ctd_descend(struct ctd_comparer *comparer, const struct ctd_site *site);
void ctd_ascend(struct ctd_comparer *comparer);

enum ctd_relation {
    CTD_AS_OUTERMOST = CTD_OUTERMOST,
    CTD_AS_EMBEDDED = CTD_EMBEDDED,
    CTD_AS_ARM_TAIL = CTD_ARM_TAIL,
    CTD_AS_MAP_ENTRY,
    CTD_AS_PADDING,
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
                   const uint32_t types[2], enum ctd_relation relation, struct ctd_pair **pair);
void ctd_pair_close(struct ctd_comparer *comparer, struct ctd_pair *pair);

#endif
