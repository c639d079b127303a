/* The old side is always a lock, so a comparison with git, a binary and a lock cannot differ. */
#include "cli/interface/comparison.h"

#include "cli/idioms/idioms.h"
#include "cli/interface/capture.h"
#include "cli/interface/choice.h"
#include "cli/locks/versions.h"
#include "core/interface/symbols/differences.h"

static struct ctd_locked_interface *lock_in_memory(const struct comparison *comparison,
                                                   const struct side *side,
                                                   const struct ctd_locked_interface *earlier)
{
    const struct unit *unit = side->headers.unit;
    struct version_keeper keeper = start_keeper(unit, unit->target, &comparison->settings,
                                                find_section(comparison->lock, unit->target), NULL);
    record_versions(&keeper);
    const struct capture capture = {
        .headers = &side->headers,
        .settings = &comparison->settings,
        .freezing = {.unit = unit,
                     .target = unit->target,
                     .old = comparison->lock,
                     .new_rule = rule_of(&comparison->settings),
                     .is_rule_recorded = true,
                     .holdings = keeper.holdings},
        .earlier = earlier,
        .versions = ctd_versions_write(program_arena, &keeper.versions),
        .infers_idioms = side == &comparison->was,
        .reports_left_out = side == &comparison->now,
    };
    const struct captured made = capture_interface(&capture);
    if (made.code == EXIT_CANNOT_CHECK)
        fail("a type cannot be checked under its rule");
    FOR_EACH (caveat, unit->caveats)
        add_unchecked(formatted("in '%s', %s", side->name, caveat));
    return made.locked;
}

const struct ctd_interface *lock_old_side(struct comparison *comparison)
{
    struct side *was = &comparison->was;
    if (was->locked)
        return &was->locked->interface;
    const struct unit *unit = was->headers.unit;
    const struct stored_section *section = find_section(comparison->lock, unit->target);
    section = section && section->locked ? section : first_interface(comparison->lock);
    was->locked = lock_in_memory(comparison, was, section ? section->locked : NULL);
    if (was->version_info && !comparison->given->version_info)
        comparison->settings.version_info = was->version_info;
    /* The lines of a lock that nobody sees would tell nothing. */
    for (uint32_t i = 0; i < was->locked->interface.count; i++) {
        struct ctd_declaration *declaration = was->locked->interface.declarations[i];
        const struct ctd_declaration *source = ctd_find_namesake(&unit->interface, declaration);
        declaration->origin = source ? source->origin : NULL;
    }
    return &was->locked->interface;
}

/* A finding may be about a library, which is no declaration. */
static struct words without_libraries(const struct words *patterns, const struct ctd_interface *was)
{
    struct words rest = {0};
    FOR_EACH (pattern, *patterns) {
        bool is_library = false;
        for (uint32_t j = 0; was && j < was->exports.library_count; j++)
            is_library |= matches_name(&(struct words){&pattern, 1, 1},
                                       ctd_library_title(was->exports.libraries[j]));
        if (!is_library)
            add_word(&rest, pattern);
    }
    return rest;
}

void require_options(const struct comparison *comparison)
{
    const struct settings *given = comparison->given;
    const struct headers *now = &comparison->now.headers;
    const struct ctd_interface *was =
        comparison->was.locked ? &comparison->was.locked->interface : NULL;
    const struct words accepted = without_libraries(&comparison->accepted, was);
    require_declarations("only", &given->only, now->unit, was);
    require_declarations("accept", &accepted, now->unit, was);
    require_idioms(&given->idioms, &now->unit->interface, was);
    require_headers(comparison->now.locked ? comparison->was.headers.scope : now->scope,
                    &given->headers.patterns);
}

/* A lock holds no value for a constant that its own idioms let vary. */
static void take_varying(struct ctd_idioms *idioms, const struct ctd_locked_interface *locked)
{
    const struct ctd_idioms *newer = &locked->idioms;
    const bool predates_facts = locked->interface.table->predates_facts;
    for (uint32_t i = 0; i < newer->count; i++)
        if (1U << newer->items[i].kind & (CTD_IDIOM(VERSION) | CTD_IDIOM(VARIES)) &&
            (!newer->items[i].is_inferred || predates_facts))
            ctd_idioms_add(idioms, newer->items[i]);
}

void review_sides(const struct comparison *comparison, struct gate *gate)
{
    if (comparison->now.locked)
        take_varying(&comparison->was.locked->idioms, comparison->now.locked);
    gate->settings = &comparison->settings;
    gate->locked = comparison->was.locked;
    gate->current = &comparison->now.headers.unit->interface;
    gate->headers = &comparison->now.headers;
    gate->accepted = &comparison->accepted;
    review_release(gate);
}

void note_lack_of_symbols(const struct side *side)
{
    if (side->lack_of_symbols)
        add_unchecked(formatted("exported symbols, %s", side->lack_of_symbols));
}

void compare_sides(struct comparison *comparison, struct gate *gate, bool lists)
{
    const struct side *now = &comparison->now;
    const uint32_t accepted_before = gate->accepted_names.count;
    lock_old_side(comparison);
    if (!comparison->is_one_of_several)
        require_options(comparison);
    review_sides(comparison, gate);
    if (!now->locked) {
        const enum exit_code code =
            compare_versions(comparison->was.locked->section, now->headers.unit,
                             &comparison->settings, &gate->release.changes_versions);
        gate->code = code > gate->code ? code : gate->code;
    }
    for (uint32_t i = accepted_before; i < gate->accepted_names.count; i++)
        print_change("accepted", gate->accepted_names.items[i], now->headers.unit->target);
    const struct ctd_locked_interface *next =
        now->locked ? now->locked : lock_in_memory(comparison, now, comparison->was.locked);
    compare_declarations(gate, next, lists);
    note_lack_of_symbols(now->lack_of_symbols ? now : &comparison->was);
}
