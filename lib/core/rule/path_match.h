/* Matches the paths of a rule's options while the comparer walks down a shape.
 *
 * The paths form one automaton. A state says how far each of them has matched, and equal states
 * are one object. So two places with the same types and state compare alike, which lets the
 * comparer remember pairs, and ends the walk of a recursive type even under a wildcard. */
#ifndef CTD_PATH_MATCH_H
#define CTD_PATH_MATCH_H

#include "core/base/map.h"
#include "core/rule/rule.h"

struct ctd_path_position {
    uint32_t path;    /* index in the rule */
    uint32_t matched; /* bytes of it */
};

/* NULL is the state in which no path can match any more. */
struct ctd_path_state {
    uint32_t count;
    struct ctd_path_position positions[];
};

struct ctd_path_matcher {
    const struct ctd_rule *rule;
    struct ctd_map states;
    struct ctd_path_position *scratch;
    uint32_t scratch_count;
    uint32_t scratch_capacity;
};

/* Returns the state at the root. */
const struct ctd_path_state *ctd_path_matcher_init(struct ctd_path_matcher *matcher,
                                                   struct ctd_arena *arena,
                                                   const struct ctd_rule *rule);

const struct ctd_path_state *ctd_path_advance(struct ctd_path_matcher *matcher,
                                              const struct ctd_path_state *state, const char *text);

/* The state of a place that has two names. */
const struct ctd_path_state *ctd_path_merge(struct ctd_path_matcher *matcher,
                                            const struct ctd_path_state *left,
                                            const struct ctd_path_state *right);

/* Whether the whole of this position's path has matched. */
bool ctd_path_is_complete(const struct ctd_rule *rule, const struct ctd_path_position *position);

#endif
