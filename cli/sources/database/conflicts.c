/* One file's text that came out in two ways is a disagreement. Two files that each have their own
 * type of one name are right, but no lock can hold that name. */
#include "cli/sources/database/database.h"

#include "cli/base/program.h"
#include "core/shape/spelling.h"

#include <string.h>

/* A build may compile one file twice. */
static const char *label_of(const struct compile_command *own, const struct compile_command *other)
{
    return own->output && !strcmp(own->file, other->file)
               ? formatted("%s (for %s)", own->file, own->output)
               : own->file;
}

static struct disagreement *add_disagreement(struct build *build, const struct variant *producer,
                                             const struct variant *contract)
{
    const struct compile_command *commands[2] = {build->commands[producer->part],
                                                 build->commands[contract->part]};
    const struct disagreement added = {
        .name = contract->declaration.name,
        .files = {label_of(commands[0], commands[1]), label_of(commands[1], commands[0])},
        .places = {producer->place, contract->place},
        .has_flags = true,
        .flags = {flags_apart(commands[0], commands[1]), flags_apart(commands[1], commands[0])},
    };
    struct disagreements *all = &build->disagreements;
    CTD_APPEND(program_arena, all, added);
    return &all->items[all->count - 1];
}

static void note_layouts(struct build *build, const struct variant *later,
                         const struct variant *first)
{
    const struct merge *merge = build->merge;
    bool is_reversed;
    const struct ctd_finding *finding =
        compare_variants(merge, later, first, &is_reversed).findings;
    const struct ctd_place place = finding->places[CTD_PRODUCER];
    struct disagreement *added =
        add_disagreement(build, is_reversed ? first : later, is_reversed ? later : first);
    added->kind = finding->kind;
    added->path = finding->path;
    added->message = finding->message;
    if (place.member != CTD_NONE && merge->member_places[place.member].file)
        added->places[CTD_PRODUCER] = merge->member_places[place.member];
    if (place.type != first->declaration.type && place.type != later->declaration.type)
        added->cause = ctd_type_name(program_arena, &merge->builder.table, place.type);
}

static const struct variant *settle_type(struct build *build, const struct variant *first)
{
    const struct variant *rival = NULL;
    for (const struct variant *one = first; one; one = one->next) {
        for (const struct variant *other = one->next; other && is_definition(build->merge, one);
             other = other->next) {
            if (!is_definition(build->merge, other) || !variants_differ(build->merge, other, one))
                continue;
            rival = rival ? rival : other;
            if (!are_from_one_place(one, other))
                continue;
            if (one->declaration.kind == CTD_DECLARES_TYPE)
                note_layouts(build, other, one);
            return one->place.is_system ? other : one;
        }
    }
    if (rival)
        note_ambiguity(build->merge, first, rival, true);
    return rival ? NULL : first;
}

static const char *meaning_of(const struct merge *merge, const struct ctd_declaration *declaration)
{
    if (ctd_is_constant(declaration))
        return declaration->value ? declaration->value : "no constant";
    return ctd_spelled(program_arena, &merge->builder.table, declaration->type, 0);
}

const struct variant *settle_conflict(void *context, const struct variant *first)
{
    struct build *build = context;
    const struct variant *defined = first_definition(build->merge, first);
    if (is_definition(build->merge, defined))
        return settle_type(build, defined);
    while (!first->declaration.header && first->next)
        first = first->next;
    for (const struct variant *other = first->next; other; other = other->next) {
        const char *meanings[2] = {meaning_of(build->merge, &other->declaration),
                                   meaning_of(build->merge, &first->declaration)};
        if (!other->declaration.header || !strcmp(meanings[0], meanings[1]))
            continue;
        struct disagreement *added = add_disagreement(build, other, first);
        added->kind = CTD_FINDING_TYPE;
        added->message = formatted("it is %s, expected %s", meanings[0], meanings[1]);
        break;
    }
    return first;
}
