/* Finds what stands for each locked type now, and then reviews each declaration in turn. */
#include "core/interface/review/review.h"

#include "core/interface/review/constants.h"
#include "core/interface/review/fields.h"
#include "core/interface/review/linked.h"
#include "core/interface/review/retype.h"
#include "core/lock/entry.h"
#include "core/shape/spelling.h"

#include <inttypes.h>
#include <string.h>

static void succeed(struct ctd_reviewer *reviewer, uint32_t now, uint32_t was)
{
    reviewer->successors[was] = now;
    reviewer->is_successor[now] = true;
}

/* A tag that is gone lives on as whatever its typedef names now. */
static void follow_typedef(struct ctd_reviewer *reviewer, const struct ctd_declaration *was)
{
    const struct ctd_declaration *now = ctd_find_declaration(reviewer->sides[0], was->name);
    if (!now || now->kind > CTD_DECLARES_TYPEDEF)
        return;
    for (uint32_t types[2] = {now->type, was->type};;) {
        const struct ctd_type *to = ctd_reviewed_type(reviewer, CTD_PRODUCER, types[0]);
        const struct ctd_type *from = ctd_reviewed_type(reviewer, CTD_CONTRACT, types[1]);
        if (ctd_is_tagged(to) && ctd_is_tagged(from) && reviewer->entry_names[types[1]] &&
            reviewer->successors[types[1]] == CTD_NONE)
            succeed(reviewer, types[0], types[1]);
        if (to->kind != from->kind || (to->kind != CTD_POINTER && to->kind != CTD_ARRAY))
            return;
        types[0] = to->target;
        types[1] = from->target;
    }
}

static void find_successors(struct ctd_reviewer *reviewer)
{
    const struct ctd_interface *current = reviewer->sides[CTD_PRODUCER];
    const struct ctd_interface *locked = reviewer->sides[CTD_CONTRACT];
    const uint32_t count = locked->table->type_count;
    reviewer->entry_names = ctd_alloc(reviewer->arena, count, sizeof(const char *));
    reviewer->successors = ctd_alloc_raw(reviewer->arena, count, sizeof(uint32_t));
    reviewer->is_successor = ctd_alloc(reviewer->arena, current->table->type_count, sizeof(bool));
    for (uint32_t type = 0; type < count; type++)
        reviewer->successors[type] = CTD_NONE;
    for (uint32_t i = 0; i < locked->count; i++) {
        const struct ctd_declaration *was = locked->declarations[i];
        if (was->kind != CTD_DECLARES_TYPE)
            continue;
        const uint32_t now = ctd_find_tagged(current, was->name);
        reviewer->entry_names[was->type] = was->name;
        if (now != CTD_NONE)
            succeed(reviewer, now, was->type);
    }
    for (uint32_t i = 0; i < locked->count; i++)
        if (locked->declarations[i]->kind == CTD_DECLARES_TYPEDEF)
            follow_typedef(reviewer, locked->declarations[i]);
}

static bool has_name(void *interface, uint32_t type, const char *name)
{
    return ctd_find_tagged(interface, name) == type;
}

/* A policy knows nothing of impacts, so whatever it refuses counts as binary. */
static void check_under_policy(struct ctd_reviewer *reviewer,
                               const struct ctd_lock_section *section,
                               const struct ctd_declaration *was, uint32_t now)
{
    const struct ctd_interface *current = reviewer->sides[CTD_PRODUCER];
    struct ctd_locked_type locked;
    struct ctd_lock_error error;
    if (!ctd_lock_open_entry(reviewer->arena, section, was->text, &locked, &error)) {
        ctd_add_break(reviewer->arena, &reviewer->breaks, CTD_FINDING_USAGE, CTD_BINARY,
                      "its lock entry is damaged: %s", error.message);
        return;
    }
    const struct ctd_report report =
        ctd_lock_check(reviewer->arena, &locked, &(struct ctd_shape){current->table, now}, has_name,
                       (void *)current)
            .report;
    for (uint32_t i = 0; i < report.count; i++) {
        const struct ctd_finding *finding = &report.findings[i];
        struct ctd_break *added =
            ctd_add_break(reviewer->arena, &reviewer->breaks, finding->kind, CTD_BINARY, "%s (%s)",
                          finding->message, locked.rule.policy);
        added->path = finding->path;
        added->member = finding->places[CTD_PRODUCER].member;
        added->only_warns = !ctd_is_error(finding->kind, locked.rule.flags & CTD_WARN);
    }
}

static void review_body(struct ctd_reviewer *reviewer, const struct ctd_declaration *was,
                        const uint32_t types[2])
{
    const struct ctd_type *to = ctd_reviewed_type(reviewer, CTD_PRODUCER, types[0]);
    const struct ctd_type *from = ctd_reviewed_type(reviewer, CTD_CONTRACT, types[1]);
    if (ctd_is_record(to) && ctd_is_record(from)) {
        ctd_review_fields(reviewer, types, was->name, &reviewer->breaks);
    } else {
        const struct ctd_retype retype = ctd_judge_retype(reviewer, types, CTD_STORED);
        ctd_report_retype(reviewer, &reviewer->breaks, "the type", types, &retype);
    }
}

/* A type that went by its typedef may now be a typedef of anything. */
static void review_lost_type(struct ctd_reviewer *reviewer, const struct ctd_declaration *now,
                             const struct ctd_declaration *was)
{
    if (now && now->kind == CTD_DECLARES_TYPEDEF)
        review_body(reviewer, was, (uint32_t[]){now->type, was->type});
    else if (!reviewer->sides[CTD_PRODUCER]->is_partial)
        ctd_add_break(reviewer->arena, &reviewer->breaks, CTD_FINDING_MISSING, CTD_SOURCE,
                      "the type is gone");
}

static const struct ctd_declaration *review_type(struct ctd_reviewer *reviewer,
                                                 const struct ctd_lock_section *section,
                                                 const struct ctd_declaration *was)
{
    const struct ctd_interface *current = reviewer->sides[CTD_PRODUCER];
    const struct ctd_declaration *now = ctd_find_declaration(current, was->name);
    const uint32_t types[2] = {reviewer->successors[was->type], was->type};
    if (ctd_idioms_of(reviewer->idioms, was->name) & CTD_IDIOM(OPAQUE))
        return now;
    if (types[0] == CTD_NONE) {
        review_lost_type(reviewer, now, was);
        return now;
    }
    const char *name = ctd_type_name(reviewer->arena, current->table, types[0]);
    if (!current->is_partial && strchr(was->name, ' ') && strcmp(name, was->name) != 0)
        ctd_add_break(reviewer->arena, &reviewer->breaks, CTD_FINDING_MISSING, CTD_SOURCE,
                      "the type is now '%s'", name);
    if (ctd_reviewed_type(reviewer, CTD_CONTRACT, types[1])->flags & CTD_OPAQUE)
        return now;
    if (ctd_reviewed_type(reviewer, CTD_PRODUCER, types[0])->flags & CTD_OPAQUE) {
        if (!current->is_partial)
            ctd_add_break(reviewer->arena, &reviewer->breaks, CTD_FINDING_MISSING, CTD_SOURCE,
                          "the type is now incomplete");
    } else if (was->has_policy) {
        check_under_policy(reviewer, section, was, types[0]);
    } else {
        review_body(reviewer, was, types);
    }
    return now ? now : ctd_find_declaration(current, name);
}

static const struct ctd_declaration *review_typedef(struct ctd_reviewer *reviewer,
                                                    const struct ctd_declaration *was)
{
    const struct ctd_interface *current = reviewer->sides[CTD_PRODUCER];
    const struct ctd_declaration *now = ctd_find_declaration(current, was->name);
    if (now && now->kind <= CTD_DECLARES_TYPEDEF) {
        const uint32_t types[2] = {now->type, was->type};
        const struct ctd_retype retype = ctd_judge_retype(reviewer, types, CTD_NAMED);
        ctd_report_retype(reviewer, &reviewer->breaks, "the typedef", types, &retype);
    } else if (!current->is_partial && !ctd_find_macro(current, was->name)) {
        ctd_add_break(reviewer->arena, &reviewer->breaks, CTD_FINDING_MISSING, CTD_SOURCE,
                      "the typedef is gone")
            ->cause =
            reviewer->successors[was->type] == CTD_NONE ? reviewer->entry_names[was->type] : NULL;
    }
    return now;
}

static const struct ctd_declaration *review_declaration(struct ctd_reviewer *reviewer,
                                                        const struct ctd_lock_section *section,
                                                        const struct ctd_declaration *was)
{
    if (ctd_is_constant(was))
        return ctd_review_constant(reviewer, was);
    switch (was->kind) {
    case CTD_DECLARES_TYPE:
        return review_type(reviewer, section, was);
    case CTD_DECLARES_TYPEDEF:
        return review_typedef(reviewer, was);
    case CTD_DECLARES_SYMBOL:
        return ctd_review_symbol(reviewer, was);
    default:
        return ctd_review_linked(reviewer, was);
    }
}

/* Names that start with '_' are a header's own, and tend to go together. */
static void group_if_private(struct ctd_arena *arena, struct ctd_break *found)
{
    const struct ctd_declaration *was = found->sides[CTD_CONTRACT];
    if (*was->name != '_' || found->impact != CTD_SOURCE || found->sides[CTD_PRODUCER] ||
        !was->header)
        return;
    found->change = ctd_format(arena, "%s from %s", found->message, was->header);
    found->is_shared = true;
}

static bool is_for(const char *target, const char *machine)
{
    return !strncmp(target, machine, strlen(machine));
}

struct ctd_breaks ctd_review(struct ctd_arena *arena, const struct ctd_interface *current,
                             const struct ctd_locked_interface *locked)
{
    const char *target = locked->section->target;
    struct ctd_reviewer reviewer = {
        .arena = arena,
        .sides = {current, &locked->interface},
        .idioms = &locked->idioms,
        .unwraps_structs = is_for(target, "x86_64-") || is_for(target, "aarch64-"),
        .loads_unaligned = is_for(target, "x86") || is_for(target, "aarch64-"),
        .compared_records = {.arena = arena},
        .review_fields = ctd_review_fields,
    };
    find_successors(&reviewer);
    ctd_review_libraries(&reviewer);
    for (uint32_t i = 0; i < locked->interface.count; i++) {
        const struct ctd_declaration *was = locked->interface.declarations[i];
        const uint32_t first = reviewer.breaks.count;
        const struct ctd_declaration *now = review_declaration(&reviewer, locked->section, was);
        for (uint32_t added = first; added < reviewer.breaks.count; added++) {
            reviewer.breaks.items[added].sides[CTD_PRODUCER] = now;
            reviewer.breaks.items[added].sides[CTD_CONTRACT] = was;
            group_if_private(arena, &reviewer.breaks.items[added]);
        }
    }
    ctd_merge_breaks(arena, &reviewer.breaks);
    return reviewer.breaks;
}
