/* The automaton of a rule's paths. `*` matches any text, dots included. */
#include "core/rule/path_match.h"

#include <stdlib.h>
#include <string.h>

static void add_position(struct ctd_path_matcher *matcher, uint32_t path, size_t matched)
{
    CTD_PUSH(matcher->states.arena, matcher->scratch, matcher->scratch_count,
             matcher->scratch_capacity, ((struct ctd_path_position){path, (uint32_t)matched}));
}

static int compare_positions(const void *left_item, const void *right_item)
{
    const struct ctd_path_position *left = left_item;
    const struct ctd_path_position *right = right_item;
    if (left->path != right->path)
        return left->path < right->path ? -1 : 1;
    return (left->matched > right->matched) - (left->matched < right->matched);
}

/* Turns the scratch positions into their one state. */
static const struct ctd_path_state *take_state(struct ctd_path_matcher *matcher)
{
    struct ctd_path_position *positions = matcher->scratch;
    uint32_t count = 0;
    if (!matcher->scratch_count)
        return NULL;
    qsort(positions, matcher->scratch_count, sizeof *positions, compare_positions);
    for (uint32_t i = 0; i < matcher->scratch_count; i++)
        if (!count || compare_positions(&positions[count - 1], &positions[i]))
            positions[count++] = positions[i];
    matcher->scratch_count = 0;

    const size_t size = count * sizeof *positions;
    struct ctd_path_state *state = ctd_map_get(&matcher->states, positions, size);
    if (!state) {
        state = ctd_alloc(matcher->states.arena, 1, sizeof *state + size);
        state->count = count;
        memcpy(state->positions, positions, size);
        ctd_map_add(&matcher->states, state->positions, size, state);
    }
    return state;
}

const struct ctd_path_state *ctd_path_matcher_init(struct ctd_path_matcher *matcher,
                                                   struct ctd_arena *arena,
                                                   const struct ctd_rule *rule)
{
    *matcher = (struct ctd_path_matcher){.rule = rule, .states = {.arena = arena}};
    for (uint32_t i = 0; i < rule->path_count; i++)
        add_position(matcher, i, 0);
    return take_state(matcher);
}

/* Moves both past what they share, short of the next star. */
static void match_literal(const char **pattern, const char **text)
{
    while (**text && **pattern != '*' && **pattern == **text) {
        ++*pattern;
        ++*text;
    }
}

/* The first way to reach the next star is the best one, so nothing is tried twice. */
static void advance_position(struct ctd_path_matcher *matcher, struct ctd_path_position position,
                             const char *text)
{
    const char *start = matcher->rule->paths[position.path].path;
    const char *star = start + position.matched;
    match_literal(&star, &text);
    if (*star != '*') {
        if (!*text)
            add_position(matcher, position.path, (size_t)(star - start));
        return;
    }
    while (*text) {
        const char *pattern = star + 1;
        const char *rest = text;
        match_literal(&pattern, &rest);
        if (*pattern == '*') {
            star = pattern;
            text = rest;
            continue;
        }
        if (!*rest)
            add_position(matcher, position.path, (size_t)(pattern - start));
        text++;
    }
    add_position(matcher, position.path, (size_t)(star - start));
}

const struct ctd_path_state *ctd_path_advance(struct ctd_path_matcher *matcher,
                                              const struct ctd_path_state *state, const char *text)
{
    if (!state)
        return NULL;
    for (uint32_t i = 0; i < state->count; i++)
        advance_position(matcher, state->positions[i], text);
    return take_state(matcher);
}

const struct ctd_path_state *ctd_path_merge(struct ctd_path_matcher *matcher,
                                            const struct ctd_path_state *left,
                                            const struct ctd_path_state *right)
{
    if (!left || !right || left == right)
        return left ? left : right;
    for (uint32_t i = 0; i < left->count; i++)
        add_position(matcher, left->positions[i].path, left->positions[i].matched);
    for (uint32_t i = 0; i < right->count; i++)
        add_position(matcher, right->positions[i].path, right->positions[i].matched);
    return take_state(matcher);
}

bool ctd_path_is_complete(const struct ctd_rule *rule, const struct ctd_path_position *position)
{
    const char *rest = rule->paths[position->path].path + position->matched;
    return !rest[strspn(rest, "*")];
}
