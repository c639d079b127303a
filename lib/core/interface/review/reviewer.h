/* What the parts of a review share. Callers outside it use review.h.
 *
 * Pairs are indexed by enum ctd_side: the producer is the current release, and the contract is the
 * locked one. */
#ifndef CTD_REVIEWER_H
#define CTD_REVIEWER_H

#include "core/base/text.h"
#include "core/interface/model/idiom.h"
#include "core/interface/review/breaks.h"

/* A constant that has a new value. */
struct ctd_move {
    const struct ctd_declaration *was;
    int64_t values[2];
};

struct ctd_reviewer {
    struct ctd_arena *arena;
    const struct ctd_interface *sides[2];
    const struct ctd_idioms *idioms;
    const char *target;
    /* For each locked type that has an entry, the name of that entry and the current type that
     * stands for it; else NULL and CTD_NONE. */
    const char **entry_names;
    uint32_t *successors;
    bool *is_successor; /* for each current type */
    struct ctd_map compared_records;
    unsigned depth;
    struct ctd_breaks breaks;
    struct ctd_move last_move;
    /* These are made when they are first needed. */
    const bool *fixed_sizes; /* for each locked type */
    struct ctd_newcomers *newcomers;
};

static inline bool ctd_is_for(const struct ctd_reviewer *reviewer, const char *machine)
{
    return !strncmp(reviewer->target, machine, strlen(machine));
}

/* As C would qualify it: `char const *`. */
const char *ctd_reviewed_spelling(const struct ctd_reviewer *reviewer, enum ctd_side side,
                                  uint32_t type);

static inline const struct ctd_type *ctd_reviewed_type(const struct ctd_reviewer *reviewer,
                                                       enum ctd_side side, uint32_t type)
{
    return &reviewer->sides[side]->table->types[type];
}

/* Adds a break to the list, and returns it for the rest to be filled in. */
struct ctd_break *ctd_add_break(struct ctd_arena *arena, struct ctd_breaks *breaks,
                                enum ctd_finding_kind kind, enum ctd_impact impact,
                                const char *format, ...) CTD_PRINTF(5, 6);

#endif
