/* One cause is one finding. */
#include "core/interface/review/breaks.h"

#include "core/base/text.h"

#include <inttypes.h>
#include <string.h>

enum {
    MOST_IDIOMS_OFFERED = 6,
};

static const char *name_of(const struct ctd_break *found)
{
    return found->sides[CTD_CONTRACT]->name;
}

struct merger {
    struct ctd_arena *arena;
    struct ctd_map by_name;   /* the worst break of each declaration */
    struct ctd_map by_change; /* the first of those that are shared */
};

/* A typedef or macro that this declaration is written with, and that changed in the same way. */
static struct ctd_break *used_cause(const struct merger *merger, const struct ctd_break *effect)
{
    const struct ctd_declaration *current = effect->sides[CTD_PRODUCER];
    const char *word = current && effect->change ? current->uses : NULL;
    for (size_t length; word && (length = strcspn(++word, " ")); word += length) {
        struct ctd_break *cause = ctd_map_get(&merger->by_name, word, length);
        if (cause && cause != effect && cause->change &&
            (ctd_is_constant(current)
                 ? cause->kind == effect->kind || cause->kind == CTD_FINDING_ENUM
                 : !strcmp(cause->change, effect->change)))
            return cause;
    }
    return NULL;
}

static struct ctd_break *cause_of(struct merger *merger, struct ctd_break *effect)
{
    struct ctd_break *cause = used_cause(merger, effect);
    if (!cause && effect->cause)
        cause = ctd_map_get_name(&merger->by_name, effect->cause);
    if (!cause && effect->is_shared)
        cause = ctd_map_add_name(&merger->by_change, effect->change, effect);
    return cause && cause->impact >= effect->impact && !cause->only_warns ? cause : NULL;
}

static void absorb(struct ctd_arena *arena, struct ctd_break *cause, const struct ctd_break *effect)
{
    const char *name = name_of(effect);
    const struct ctd_names *known = &cause->reaches;
    if (strcmp(name, name_of(cause)) != 0 &&
        (!known->count || strcmp(name, known->items[known->count - 1]) != 0))
        ctd_names_add(arena, &cause->reaches, name);
    for (uint32_t i = 0; cause->idioms.count && i < effect->idioms.count; i++)
        ctd_names_add(arena, &cause->idioms, effect->idioms.items[i]);
    /* A type that displaces others is not harmless, nor is a whole list that is renumbered. */
    if (cause->idioms.count && (effect->cause || cause->idioms.count > MOST_IDIOMS_OFFERED)) {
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

void ctd_merge_breaks(struct ctd_arena *arena, struct ctd_breaks *breaks)
{
    struct merger merger = {arena, {.arena = arena}, {.arena = arena}};
    struct ctd_break *items = breaks->items;
    const uint32_t count = breaks->count;
    uint32_t *causes = ctd_alloc(arena, count, sizeof *causes);
    for (int impact = CTD_BINARY; impact >= CTD_SOURCE; impact--)
        for (uint32_t i = 0; i < count; i++)
            if ((int)items[i].impact == impact)
                ctd_map_add_name(&merger.by_name, name_of(&items[i]), &items[i]);
    for (uint32_t i = 0; i < count; i++)
        causes[i] = i;
    for (uint32_t i = 0; i < count; i++) {
        const struct ctd_break *cause = cause_of(&merger, &items[i]);
        if (cause)
            causes[i] = root_of(causes, (uint32_t)(cause - items));
    }
    for (uint32_t i = 0; i < count; i++)
        if (causes[i] != i)
            absorb(arena, &items[root_of(causes, i)], &items[i]);

    *breaks = (struct ctd_breaks){0};
    for (int impact = CTD_BINARY; impact >= CTD_HARMLESS; impact--)
        for (uint32_t i = 0; i < count; i++)
            if (causes[i] == i && (int)items[i].impact == impact)
                CTD_PUSH(arena, breaks->items, breaks->count, breaks->capacity, items[i]);
}

const char *ctd_break_text(struct ctd_arena *arena, const struct ctd_break *found)
{
    const char *start = ctd_is_fault(found->kind)     ? "cannot check"
                        : found->impact == CTD_BINARY ? "binary break in"
                        : found->impact == CTD_SOURCE ? "source break in"
                                                      : "risky change in";
    return ctd_format(arena, "%s '%s': %s [ctdc-%s]", start, name_of(found), found->message,
                      ctd_finding_tag(found->kind));
}

const char *ctd_reach_text(struct ctd_arena *arena, const struct ctd_break *found)
{
    return found->reaches.count
               ? ctd_format(arena, "it also reaches %s", ctd_names_text(arena, &found->reaches))
               : NULL;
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
