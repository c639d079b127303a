/* Decides which breaks fail a release. */
#include "cli/interface/gate.h"

#include "cli/idioms/idioms.h"
#include "cli/interface/choice.h"
#include "cli/report/breaks.h"
#include "core/interface/review/review.h"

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
static bool has_counterpart(const struct gate *gate, const struct ctd_declaration *was)
{
    const struct ctd_interface *current = gate->current;
    if ((!current->table->lacks_marks && !gate->locked->interface.table->lacks_marks) ||
        was->kind == CTD_DECLARES_SYMBOL)
        return true;
    if (was->kind == CTD_DECLARES_FUNCTION || was->kind == CTD_DECLARES_VARIABLE)
        return !current->table->lacks_marks || ctd_find_namesake(current, was) ||
               !ctd_export_named(&current->exports, ctd_symbol_of(was));
    const struct ctd_declaration *now = ctd_find_namesake(gate->current, was);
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

/* The failing breaks, for the lines that would let them pass. */
struct failures {
    struct words names;
    struct words headers;
};

static const char *settlement_of(const struct ctd_break *found)
{
    if (found->idioms.count)
        return ctd_idiom_options(program_arena, found);
    return ctd_format(program_arena, "--accept '%s'", found->sides[CTD_CONTRACT]->name);
}

static void add_once(struct words *words, const char *word)
{
    if (word && words->count <= MOST_OPTIONS_OFFERED && !has_word(words, word))
        add_word(words, word);
}

/* The only header that was named is the library itself. */
static bool may_be_unstable(const struct gate *gate, const char *header)
{
    const struct words *files = gate->headers ? &gate->headers->scope->files : NULL;
    return header && files && (files->count > 1 || strcmp(basename(files->items[0]), header) != 0);
}

static void judge_break(struct gate *gate, const struct ctd_break *found, struct failures *failures)
{
    const struct chooser chooser = chooser_of(gate);
    const struct ctd_declaration *was = found->sides[CTD_CONTRACT];
    const bool is_fault = ctd_is_fault(found->kind);
    struct shown_break shown = {
        .found = found,
        .unit = chooser.unit,
        .is_accepted =
            found->impact && !is_fault && matches_declaration(&chooser, gate->accepted, was),
    };
    const bool is_warning =
        found->kind == CTD_FINDING_RENAME || (found->only_warns && !gate->must_be_recorded);
    const bool is_renamed = ctd_is_under_new_soname(
        gate->release.upgrade, was->exported ? was->exported->name : ctd_symbol_of(was));
    gate->release.needs_new_soname |= found->impact == CTD_BINARY && !is_renamed;
    shown.fails = is_fault || (found->impact >= level_of(gate->settings) && !shown.is_accepted &&
                               !is_warning && !is_renamed);
    shown.settlement = shown.fails && !is_fault ? settlement_of(found) : NULL;
    print_break(&shown);
    gate->counts[found->impact]++;
    if (shown.fails && gate->code != EXIT_CANNOT_CHECK)
        gate->code = is_fault ? EXIT_CANNOT_CHECK : EXIT_DRIFT;
    if (shown.is_accepted && !has_word(&gate->accepted_names, was->name))
        add_word(&gate->accepted_names, was->name);
    if (shown.settlement) {
        add_once(&failures->names, was->name);
        add_once(&failures->headers, may_be_unstable(gate, was->header) ? was->header : NULL);
    }
}

static const char *options_for(const char *option, const struct words *values, const char *stand_in)
{
    struct ctd_text options = {.arena = program_arena};
    if (values->count > MOST_OPTIONS_OFFERED)
        return ctd_format(program_arena, "--%s %s", option, stand_in);
    for (uint32_t i = 0; i < values->count; i++)
        ctd_text_printf(&options, "%s--%s '%s'", i ? " " : "", option, values->items[i]);
    return options.bytes;
}

/* No library has only unstable headers, so that line is offered only if others have no break. */
static void offer_ways_out(const struct gate *gate, const struct failures *failures)
{
    if (!gate->headers || !failures->names.count || output_format == FORMAT_MARKDOWN)
        return;
    add_to_summary(ctd_format(program_arena, "If a break is meant, %s %s%s.",
                              gate->has_lock ? "record it: run 'ctdc lock' with" : "pass",
                              options_for("accept", &failures->names, "NAME"),
                              gate->has_lock ? " --reason TEXT" : ""),
                   NULL, NULL);
    if (failures->headers.count && failures->headers.count < gate->headers->scope->taken.count)
        add_to_summary(ctd_format(program_arena, "If a header promises no stability, pass %s.",
                                  options_for("except-headers", &failures->headers, "PATTERN")),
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
    struct failures failures = {0};
    gate->checked = locked.interface.count;
    if (!gate->checked)
        fail("the options leave nothing to check");
    for (uint32_t i = 0; i < breaks.count; i++)
        judge_break(gate, &breaks.items[i], &failures);
    offer_ways_out(gate, &failures);
    gate->release.breaks_binaries = gate->counts[CTD_BINARY];
    gate->release.breaks_promised_source =
        gate->counts[CTD_SOURCE] && level_of(gate->settings) == CTD_SOURCE;
    gate->release.changes_interface = breaks.count;
    gate->release.version_info = gate->settings->version_info;
}

static bool is_same(const struct ctd_declaration *left, const struct ctd_declaration *right)
{
    if (left->exported)
        return left->exported->is_hidden == right->exported->is_hidden;
    if (left->text && right->text)
        return same_entry_text(left->text, right->text);
    return left->kind == right->kind &&
           (!left->value || !right->value || !strcmp(left->value, right->value));
}

/* A symbol says nothing beyond its declaration, nor when the other side's symbols are not known. */
static bool is_worth_listing(const struct ctd_declaration *declaration,
                             const struct ctd_interface *own, const struct ctd_interface *other)
{
    return declaration->kind != CTD_DECLARES_SYMBOL ||
           (ctd_exports_are_known(&other->exports) && !declaration->exported->is_instance &&
            !ctd_find_declaration(own, declaration->exported->name));
}

void compare_declarations(struct gate *gate, const struct ctd_interface *next, bool prints)
{
    const struct ctd_interface *locked = &gate->locked->interface;
    const char *target = gate->locked->section->target;
    for (uint32_t i = 0; i < next->count; i++) {
        const struct ctd_declaration *now = next->declarations[i];
        const struct ctd_declaration *was = ctd_find_namesake(locked, now);
        if (!is_worth_listing(now, next, locked) || (was && is_same(was, now)))
            continue;
        gate->added += !was;
        gate->release.changes_interface = true;
        if (prints)
            print_change(was ? "changed" : "added", now->name, target);
    }
    for (uint32_t i = 0; prints && i < locked->count; i++) {
        const struct ctd_declaration *was = locked->declarations[i];
        if (is_worth_listing(was, locked, next) && !ctd_find_namesake(next, was))
            print_change("removed", was->name, target);
    }
}

const char *count_breaks(const struct gate *gate)
{
    return ctd_format(program_arena, "%s, %s, %" PRIu32 " added",
                      counted(gate->counts[CTD_BINARY], "binary break"),
                      counted(gate->counts[CTD_SOURCE], "source break"), gate->added);
}

const char *sum_up(const struct gate *gate)
{
    advise_release(&gate->release);
    return count_breaks(gate);
}
