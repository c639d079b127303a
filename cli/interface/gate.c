/* Decides which breaks fail a release. */
#include "cli/interface/gate.h"

#include "cli/idioms/idioms.h"
#include "cli/interface/choice.h"
#include "core/interface/review/review.h"
#include "core/shape/spelling.h"

#include <inttypes.h>
#include <string.h>

enum {
    MOST_OPTIONS_OFFERED = 6
};

static struct chooser chooser_of(const struct gate *gate)
{
    const struct headers *headers = gate->headers;
    return (struct chooser){gate->settings, &gate->locked->interface,
                            headers ? headers->unit : NULL, headers ? headers->scope : NULL};
}

/* A binary has no macros and no unused types, and does have private ones. It may also export what
 * its debug information does not describe. */
bool has_counterpart(const struct gate *gate, const struct ctd_declaration *was)
{
    const struct ctd_interface *current = gate->current;
    if ((!current->table->lacks_marks && !gate->locked->interface.table->lacks_marks) ||
        was->kind == CTD_DECLARES_SYMBOL)
        return true;
    if (was->kind == CTD_DECLARES_FUNCTION || was->kind == CTD_DECLARES_VARIABLE)
        return !current->table->lacks_marks || ctd_find_namesake(current, was) ||
               !ctd_export_named(&current->exports, ctd_symbol_of(was));
    const struct ctd_declaration *now = ctd_find_namesake(gate->current, was);
    if (!now && was->kind == CTD_DECLARES_ENUMERATOR && was->type != CTD_NONE)
        return ctd_find_tagged(current, ctd_type_name(program_arena, gate->locked->interface.table,
                                                      was->type)) != CTD_NONE;
    return now && (was->kind != CTD_DECLARES_TYPE || now->type == CTD_NONE ||
                   !(gate->current->table->types[now->type].flags & CTD_OPAQUE));
}

/* What is left out goes before the review, or a break that it causes elsewhere would go with it. */
static struct ctd_locked_interface narrowed(const struct gate *gate, struct ctd_arena *arena,
                                            struct words *unseen)
{
    const struct chooser chooser = chooser_of(gate);
    const struct ctd_interface *whole = &gate->locked->interface;
    struct ctd_locked_interface locked = *gate->locked;
    struct ctd_interface *kept = &locked.interface;
    kept->declarations = ctd_alloc(arena, whole->count, sizeof(struct ctd_declaration *));
    kept->count = 0;
    for (uint32_t i = 0; i < whole->count; i++) {
        if (!is_chosen(&chooser, whole->declarations[i]))
            continue;
        if (has_counterpart(gate, whole->declarations[i]))
            kept->declarations[kept->count++] = whole->declarations[i];
        else if (unseen)
            add_word(unseen, whole->declarations[i]->name);
    }
    add_given_idioms(&locked.idioms, &gate->settings->idioms, whole);
    return locked;
}

static const char *settlement_of(const struct gate *gate, const struct ctd_break *found)
{
    struct ctd_text text = {.arena = program_arena};
    const char *baseline = gate->conf_baseline;
    if (found->idioms.count && !baseline)
        return ctd_idiom_options(program_arena, found);
    for (uint32_t i = 0; i < found->idioms.count; i++)
        ctd_text_printf(&text, "%sidiom = %s", i ? "\n" : "", found->idioms.items[i]);
    for (uint32_t i = 0; !found->idioms.count && i <= found->peers.count; i++) {
        const char *name = i ? found->peers.items[i - 1] : ctd_break_name(found);
        if (baseline)
            ctd_text_printf(&text, "%saccept = %s against %s", i ? "\n" : "", name, baseline);
        else
            ctd_text_printf(&text, "%s--accept '%s'", i ? " " : "", name);
    }
    return text.bytes;
}

static void add_once(struct words *words, const char *word)
{
    if (words->count <= MOST_OPTIONS_OFFERED)
        add_new_word(words, word);
}

/* The only header that was named is the library itself. */
static bool may_be_unstable(const struct gate *gate, const char *header)
{
    const struct words *files = gate->headers ? &gate->headers->scope->files : NULL;
    return header && files && (files->count > 1 || strcmp(basename(files->items[0]), header) != 0);
}

/* What only changed in the same way is accepted by its own name. */
static bool is_accepted(const struct gate *gate, const struct ctd_break *found)
{
    const struct chooser chooser = chooser_of(gate);
    if (!gate->accepted ||
        !matches_declaration(&chooser, gate->accepted, found->sides[CTD_CONTRACT]))
        return false;
    for (uint32_t i = 0; i < found->peers.count; i++) {
        const struct ctd_declaration peer = {.kind = CTD_DECLARES_MACRO,
                                             .name = found->peers.items[i]};
        if (!matches_declaration(&chooser, gate->accepted, &peer))
            return false;
    }
    return true;
}

static bool fails_at_level(const struct gate *gate, const struct ctd_break *found)
{
    const bool is_warning =
        found->kind == CTD_FINDING_RENAME || (found->only_warns && !gate->must_be_recorded);
    return (found->impact >= level_of(gate->settings) && !is_warning) ||
           (found->is_open && !gate->must_be_recorded &&
            ctd_level_takes_open(gate->settings->level));
}

static void count_break(struct gate *gate, const struct shown_break *shown, bool is_renamed)
{
    const struct ctd_break *found = shown->found;
    const struct ctd_declaration *was = found->sides[CTD_CONTRACT];
    struct release *release = &gate->release;
    const bool is_fault = ctd_is_fault(found->kind);
    const enum ctd_impact impact = is_fault ? CTD_HARMLESS : found->impact;
    gate->counts[impact]++;
    release->changes_interface = true;
    release->breaks_binaries |= impact == CTD_BINARY;
    release->needs_new_soname |= impact == CTD_BINARY && !is_renamed;
    release->breaks_promised_source |=
        impact == CTD_SOURCE && level_of(gate->settings) == CTD_SOURCE;
    if ((is_fault || found->is_open) && !shown->is_accepted)
        add_word(is_fault ? &release->unchecked : &release->open, ctd_break_name(found));
    if (shown->fails && gate->code != EXIT_CANNOT_CHECK)
        gate->code = is_fault ? EXIT_CANNOT_CHECK : EXIT_DRIFT;
    if (shown->fails && may_be_unstable(gate, was->header))
        add_once(&gate->failed_headers, was->header);
    for (uint32_t i = 0; i <= found->peers.count; i++) {
        const char *name = i ? found->peers.items[i - 1] : was->name;
        if (shown->fails)
            add_once(&gate->failed_names, i ? name : ctd_break_name(found));
        if (shown->is_accepted)
            add_new_word(&gate->accepted_names, name);
    }
}

void judge_own_break(struct gate *gate, const struct ctd_break *found)
{
    const struct screening screening =
        gate->screen ? gate->screen(gate->context, found) : (struct screening){0};
    const struct ctd_declaration *was = found->sides[CTD_CONTRACT];
    const bool is_fault = ctd_is_fault(found->kind);
    struct shown_break shown = {
        .found = found,
        .unit = gate->headers ? gate->headers->unit : NULL,
        .is_accepted = (found->impact || found->is_open || is_fault) && is_accepted(gate, found),
        .used_by = screening.note,
        .is_for_conf = gate->conf_baseline,
        .namer = gate->namer,
    };
    if (screening.is_dropped)
        return;
    if (found->assumed) {
        gate->assumed++;
        print_assumed(&shown);
        return;
    }
    const bool is_renamed =
        gate->release.upgrade.was &&
        ctd_is_under_new_soname(gate->release.upgrade,
                                was->exported ? was->exported->name : ctd_symbol_of(was));
    shown.fails = !shown.is_accepted && !screening.is_spared && !is_renamed &&
                  (is_fault || fails_at_level(gate, found));
    if (shown.fails || (found->is_open && !shown.is_accepted))
        shown.settlement = settlement_of(gate, found);
    print_break(&shown);
    count_break(gate, &shown, is_renamed);
}

static const char *options_for(const char *option, const struct words *values, const char *stand_in)
{
    struct ctd_text options = {.arena = program_arena};
    if (values->count > MOST_OPTIONS_OFFERED)
        return formatted("--%s %s", option, stand_in);
    for (uint32_t i = 0; i < values->count; i++)
        ctd_text_printf(&options, "%s--%s '%s'", i ? " " : "", option, values->items[i]);
    return options.bytes;
}

/* No library has only unstable headers, so that line is offered only if others have no break. */
static void offer_ways_out(const struct gate *gate)
{
    const struct words *names = &gate->failed_names;
    const struct words *headers = &gate->failed_headers;
    if (!names->count || output_format == FORMAT_MARKDOWN)
        return;
    if (gate->conf_baseline)
        add_to_summary(formatted("If a break is meant, add 'accept = %s against %s' to ctdc.conf.",
                                 names->count == 1 ? names->items[0] : "NAME", gate->conf_baseline),
                       NULL, NULL);
    else
        add_to_summary(formatted("If a break is meant, %s %s%s.",
                                 gate->has_lock ? "record it: run 'ctdc lock' with" : "pass",
                                 options_for("accept", names, "NAME"),
                                 gate->has_lock ? " --reason TEXT" : ""),
                       NULL, NULL);
    if (headers->count && headers->count < gate->header_count)
        add_to_summary(formatted("If a header promises no stability, pass %s.",
                                 options_for("except-headers", headers, "PATTERN")),
                       NULL, NULL);
}

struct ctd_breaks find_breaks(const struct gate *gate, struct ctd_arena *arena)
{
    const struct ctd_locked_interface locked = narrowed(gate, arena, NULL);
    return ctd_review(arena, gate->current, &locked);
}

void review_release(struct gate *gate)
{
    struct words unseen = {0};
    const struct ctd_locked_interface locked = narrowed(gate, program_arena, &unseen);
    note_unseen(&unseen);
    gate->release.upgrade =
        (struct ctd_upgrade){&gate->locked->interface.exports, &gate->current->exports};
    const struct ctd_breaks breaks = ctd_review(program_arena, gate->current, &locked);
    gate->checked += locked.interface.count;
    gate->header_count += gate->headers ? gate->headers->scope->taken.count : 0;
    gate->release.version_info = gate->settings->version_info;
    for (uint32_t i = 0; i < breaks.count; i++)
        judge_own_break(gate, &breaks.items[i]);
}

const char *count_breaks(const struct gate *gate)
{
    const uint32_t counts[] = {gate->release.open.count, gate->assumed,
                               gate->release.unchecked.count};
    static const char *const words[] = {"open", "assumed", "not checked"};
    struct ctd_text text = {.arena = program_arena};
    if (!gate->checked)
        fail("the options leave nothing to check");
    ctd_text_printf(&text, "%s, %s, %" PRIu32 " added",
                    counted(gate->counts[CTD_BINARY], "binary break"),
                    counted(gate->counts[CTD_SOURCE], "source break"), gate->added);
    for (size_t i = 0; i < CTD_COUNT_OF(counts); i++)
        if (counts[i])
            ctd_text_printf(&text, ", %" PRIu32 " %s", counts[i], words[i]);
    return text.bytes;
}

const char *sum_up(const struct gate *gate)
{
    offer_ways_out(gate);
    sum_up_assumed();
    advise_release(&gate->release);
    return count_breaks(gate);
}
