/* Each break passes through here before the gate judges it. */
#include "cli/verdict/verdict.h"

#include "cli/base/paths.h"

#include <string.h>

struct report {
    uint32_t round;
    int gravity;
};

static int gravity_of(const struct ctd_break *found)
{
    if (found->assumed || found->is_open)
        return found->assumed ? -1 : 0;
    return ctd_is_fault(found->kind) ? CTD_BINARY + 2 : (int)found->impact + 1;
}

static bool is_repeated(struct verdict *verdict, const struct ctd_break *found)
{
    const struct ctd_declaration *was = found->sides[CTD_CONTRACT];
    struct report *report = ctd_alloc(program_arena, 1, sizeof *report);
    struct report *known = ctd_map_add_name(
        &verdict->reported, was->exported ? was->exported->name : ctd_symbol_of(was), report);
    if (known && gravity_of(found) <= known->gravity)
        return known->round != verdict->round;
    *(known ? known : report) = (struct report){verdict->round, gravity_of(found)};
    return false;
}

static void ask_users(struct verdict *verdict, const struct ctd_break *found,
                      struct screening *screening)
{
    const struct victims victims = victims_of(&verdict->users, found);
    screening->is_spared = !victims.names.count;
    screening->note =
        screening->is_spared
            ? "it hurts none of the programs of --used-by"
            : formatted(victims.is_certain ? "it hurts %s"
                                           : "symbols cannot rule out that it hurts %s",
                        names_text(&victims.names));
    verdict->spared += screening->is_spared;
    for (uint32_t i = 0; found->impact == CTD_BINARY && i < victims.names.count; i++)
        add_new_word(&verdict->hurt, victims.names.items[i]);
}

static struct screening screen(void *context, const struct ctd_break *found)
{
    struct verdict *verdict = context;
    struct screening screening =
        verdict->screen ? verdict->screen(verdict->context, found) : (struct screening){0};
    screening.is_dropped = screening.is_dropped || is_repeated(verdict, found);
    if (screening.is_dropped)
        return screening;
    if (verdict->users.count && found->impact && !found->assumed && !screening.is_spared)
        ask_users(verdict, found, &screening);
    if (verdict->variant)
        screening.note = formatted("only with %s%s%s", verdict->variant, screening.note ? "; " : "",
                                   screening.note ? screening.note : "");
    return screening;
}

void start_verdict(struct verdict *verdict, const struct words *used_by)
{
    *verdict = (struct verdict){.gate = {.screen = screen, .context = verdict},
                                .users = read_users(used_by),
                                .reported.arena = program_arena};
}

static void start_round(struct verdict *verdict, const struct comparison *comparison)
{
    verdict->round++;
    verdict->target = verdict->target ? verdict->target : comparison->now.headers.unit->target;
    link_users(&verdict->users, &comparison->was.headers.unit->interface,
               &comparison->was.locked->interface.exports);
}

void add_review(struct verdict *verdict, const struct comparison *comparison)
{
    const uint32_t checked = verdict->gate.checked;
    start_round(verdict, comparison);
    review_sides(comparison, &verdict->gate);
    verdict->gate.checked = checked;
}

void add_comparison(struct verdict *verdict, struct comparison *comparison, bool lists)
{
    const struct ctd_interface *locked = lock_old_side(comparison);
    const struct ctd_interface *now = &comparison->now.headers.unit->interface;
    const struct ctd_idioms *idioms = &comparison->was.locked->idioms;
    const struct gate before = verdict->gate;
    start_round(verdict, comparison);
    compare_sides(comparison, &verdict->gate, lists);
    if (verdict->variant) {
        verdict->gate.checked = before.checked;
        verdict->gate.added = before.added;
    }
    warn_of_released_nodes(
        &comparison->was.headers.unit->interface,
        &(struct chooser){&comparison->settings, now, comparison->now.headers.unit, NULL});
    find_deprecated(locked, now, &verdict->deprecated);
    for (uint32_t i = 0; !verdict->variant && i < idioms->count; i++)
        add_word(&verdict->idioms,
                 formatted("%s %s", ctd_idiom_word(idioms->items[i].kind), idioms->items[i].name));
}

void add_file_break(struct verdict *verdict, const char *name, enum ctd_impact impact,
                    struct source_place place, const char *message)
{
    struct ctd_declaration *file = ctd_alloc(program_arena, 1, sizeof *file);
    struct source_place *origin = ctd_alloc(program_arena, 1, sizeof *origin);
    *origin = place;
    /* A header counts as a macro does, since no symbol shows who includes it. */
    *file =
        (struct ctd_declaration){.kind = is_header(name) ? CTD_DECLARES_MACRO : CTD_DECLARES_SYMBOL,
                                 .name = name,
                                 .type = CTD_NONE,
                                 .origin = origin};
    judge_own_break(&verdict->gate, &(struct ctd_break){.kind = CTD_FINDING_MISSING,
                                                        .impact = impact,
                                                        .sides[CTD_CONTRACT] = file,
                                                        .member = CTD_NONE,
                                                        .message = message});
}

static void tell_of_users(const struct verdict *verdict)
{
    const struct words linked = linked_users(&verdict->users);
    if (!linked.count)
        fail("no program of --used-by is linked to this library, so nothing says what a break "
             "would hurt");
    add_to_summary(formatted("Of %s of this library, %s. %s spared them all.",
                             counted(linked.count, "user"),
                             verdict->hurt.count
                                 ? formatted("these may be hurt: %s", names_text(&verdict->hurt))
                                 : "none is hurt",
                             counted(verdict->spared, "break")),
                   "hurt", words_json(&verdict->hurt));
}

void finish_verdict(struct verdict *verdict)
{
    if (verdict->users.count)
        tell_of_users(verdict);
    tell_of_version(verdict->versions[CTD_CONTRACT], verdict->versions[CTD_PRODUCER],
                    bump_of(&verdict->gate.release));
    const struct words *deprecated = &verdict->deprecated;
    add_to_summary(deprecated->count ? formatted("Newly deprecated: %s.", quoted_words(deprecated))
                                     : NULL,
                   "deprecated", words_json(deprecated));
    add_to_summary(NULL, "idioms", words_json(&verdict->idioms));
}

const char *sum_up_verdict(struct verdict *verdict, const char *baseline)
{
    const char *counts = sum_up(&verdict->gate);
    finish_verdict(verdict);
    return formatted("%s compared with %s for %s: %s",
                     counted(verdict->gate.checked, "declaration"), baseline, verdict->target,
                     counts);
}
