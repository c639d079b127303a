/* One cause is one finding. */
#include "core/interface/review/breaks.h"

#include "core/base/text.h"

#include <inttypes.h>
#include <string.h>

enum {
    MOST_IDIOMS_OFFERED = 6,
    HIGHEST_RANK = CTD_BINARY + 2,
};

struct merger {
    struct ctd_arena *arena;
    struct ctd_map by_name;   /* the worst break of each declaration */
    struct ctd_map by_change; /* the first of those that are shared */
};

/* A typedef or constant that this declaration is written with, and that changed in the same way. */
static struct ctd_break *guilty_suspect(const struct merger *merger, const struct ctd_break *effect)
{
    for (uint32_t i = 0; effect->change && i < effect->suspects.count; i++) {
        struct ctd_break *cause = ctd_map_get_name(&merger->by_name, effect->suspects.items[i]);
        if (cause && cause != effect && cause->change &&
            (ctd_is_constant(effect->sides[CTD_CONTRACT])
                 ? cause->kind == effect->kind || cause->kind == CTD_FINDING_ENUM
                 : !strcmp(cause->change, effect->change)))
            return cause;
    }
    return NULL;
}

static struct ctd_break *cause_of(struct merger *merger, struct ctd_break *effect)
{
    struct ctd_break *cause = guilty_suspect(merger, effect);
    if (!cause && effect->cause)
        cause = ctd_map_get_name(&merger->by_name, effect->cause);
    if (!cause && effect->is_shared) {
        cause = ctd_map_add_name(&merger->by_change, effect->change, effect);
        effect->is_likeness = cause;
    }
    const bool covers = cause && cause != effect && cause->impact >= effect->impact &&
                        (cause->impact == CTD_BINARY || cause->is_open == effect->is_open);
    return covers && !cause->only_warns && !effect->assumed &&
                   ctd_is_fault(cause->kind) == ctd_is_fault(effect->kind)
               ? cause
               : NULL;
}

static void add_unless_last(struct ctd_arena *arena, struct ctd_names *names, const char *name)
{
    if (!names->count || strcmp(name, names->items[names->count - 1]) != 0)
        ctd_names_add(arena, names, name);
}

static void absorb(struct ctd_arena *arena, struct ctd_break *cause, const struct ctd_break *effect)
{
    const char *name = ctd_break_name(effect);
    if (strcmp(name, ctd_break_name(cause)) != 0) {
        add_unless_last(arena, &cause->reaches, name);
        if (effect->is_likeness)
            add_unless_last(arena, &cause->peers, effect->sides[CTD_CONTRACT]->name);
    }
    for (uint32_t i = 0; cause->idioms.count && i < effect->idioms.count; i++)
        ctd_names_add(arena, &cause->idioms, effect->idioms.items[i]);
    /* A type that displaces others is not harmless, nor is a whole list that is renumbered. */
    const bool is_displaced = effect->cause && !ctd_is_constant(effect->sides[CTD_CONTRACT]);
    if (cause->idioms.count && (is_displaced || cause->idioms.count > MOST_IDIOMS_OFFERED)) {
        cause->idioms.count = 0;
        cause->doubt = NULL;
    }
}

static uint32_t root_of(uint32_t *causes, uint32_t index)
{
    while (causes[index] != index)
        index = causes[index] = causes[causes[index]];
    return index;
}

static int rank_of(const struct ctd_break *found)
{
    return found->impact ? (int)found->impact + 2 : found->is_open ? 2 : !found->assumed;
}

void ctd_merge_breaks(struct ctd_arena *arena, struct ctd_breaks *breaks)
{
    struct merger merger = {arena, {.arena = arena}, {.arena = arena}};
    struct ctd_break *items = breaks->items;
    const uint32_t count = breaks->count;
    uint32_t *causes = ctd_alloc(arena, count, sizeof *causes);
    for (int rank = HIGHEST_RANK; rank > 1; rank--)
        for (uint32_t i = 0; i < count; i++)
            if (rank_of(&items[i]) == rank)
                ctd_map_add_name(&merger.by_name, items[i].sides[CTD_CONTRACT]->name, &items[i]);
    for (uint32_t i = 0; i < count; i++)
        causes[i] = i;
    for (uint32_t i = 0; i < count; i++) {
        const struct ctd_break *cause = cause_of(&merger, &items[i]);
        if (cause)
            causes[i] = root_of(causes, (uint32_t)(cause - items));
    }
    /* A note has room for few names: first the true effects, then what is alike, then fields. */
    struct ctd_names *fields = ctd_alloc(arena, count, sizeof *fields);
    for (uint32_t i = 0; i < count; i++) {
        fields[i] = items[i].reaches;
        items[i].reaches = (struct ctd_names){0};
    }
    for (int is_likeness = 0; is_likeness <= 1; is_likeness++)
        for (uint32_t i = 0; i < count; i++)
            if (causes[i] != i && (items[i].is_likeness && items[i].is_shared) == is_likeness)
                absorb(arena, &items[root_of(causes, i)], &items[i]);
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t j = 0; j < fields[i].count; j++)
            ctd_names_add(arena, &items[i].reaches, fields[i].items[j]);

    *breaks = (struct ctd_breaks){0};
    for (int rank = HIGHEST_RANK; rank >= 0; rank--)
        for (uint32_t i = 0; i < count; i++)
            if (causes[i] == i && rank_of(&items[i]) == rank)
                CTD_APPEND(arena, breaks, items[i]);
}

const char *ctd_break_text(struct ctd_arena *arena, const struct ctd_break *found)
{
    const char *start = ctd_is_fault(found->kind)     ? "cannot check"
                        : found->impact == CTD_BINARY ? "binary break in"
                        : found->impact == CTD_SOURCE ? "source break in"
                        : found->is_open              ? "open change in"
                        : found->assumed              ? "assumed harmless in"
                                                      : "risky change in";
    return ctd_format(
        arena, "%s '%s': %s%s [ctdc-%s]", start, ctd_break_name(found), found->message,
        found->is_open && found->impact ? "; it is open whether that hurts built programs" : "",
        ctd_finding_tag(found->kind));
}

const char *ctd_reach_text(struct ctd_arena *arena, const struct ctd_break *found)
{
    return found->reaches.count
               ? ctd_format(arena, "it also reaches %s", ctd_names_text(arena, &found->reaches))
               : NULL;
}

void ctd_offer_idiom(struct ctd_arena *arena, struct ctd_break *found, enum ctd_idiom_kind kind,
                     const char *name, const char *doubt)
{
    found->doubt = doubt;
    ctd_names_add(arena, &found->idioms,
                  ctd_idiom_text(arena, &(struct ctd_idiom){kind, name, false}));
}

const char *ctd_idiom_options(struct ctd_arena *arena, const struct ctd_break *found)
{
    struct ctd_text options = {.arena = arena};
    for (uint32_t i = 0; i < found->idioms.count; i++)
        ctd_text_printf(&options, "%s--idiom '%s'", i ? " " : "", found->idioms.items[i]);
    return options.bytes;
}

const char *ctd_doubt_text(struct ctd_arena *arena, const struct ctd_break *found)
{
    if (!found->idioms.count)
        return found->doubt;
    return ctd_format(arena, "%s; to say so, give ctdc %s", found->doubt,
                      ctd_idiom_options(arena, found));
}
