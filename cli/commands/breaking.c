/* ctdc breaking: locks a git revision's interface in memory, and reviews the working tree. */
#include "cli/commands/commands.h"
#include "cli/git/summary.h"
#include "cli/idioms/idioms.h"
#include "cli/interface/capture.h"
#include "cli/interface/choice.h"
#include "cli/interface/gate.h"
#include "cli/sources/library.h"

struct comparison {
    const char *revision;
    struct words old_libraries;
    struct words accepted;
    struct settings given;
    struct settings settings;
    const struct stored_lock *lock; /* or NULL */
};

static const struct ctd_locked_interface *lock_in_memory(const struct comparison *comparison,
                                                         const struct headers *headers,
                                                         const struct ctd_locked_interface *earlier,
                                                         bool is_current)
{
    struct ctd_lock_section section;
    const struct capture capture = {
        .headers = headers,
        .settings = &comparison->settings,
        .freezing = {.unit = headers->unit,
                     .target = headers->unit->target,
                     .old = comparison->lock,
                     .new_rule = rule_of(&comparison->settings),
                     .is_rule_recorded = true},
        .earlier = earlier,
        .reports_left_out = is_current,
    };
    if (capture_interface(&capture, &section) == EXIT_CANNOT_CHECK)
        fail("a type cannot be checked under its rule");
    return reread_section(comparison->revision, &section)->locked;
}

/* The lines of a lock that nobody sees would tell nothing. */
static void place_declarations(const struct ctd_interface *locked, const struct past *past)
{
    for (uint32_t i = 0; i < locked->count; i++) {
        struct ctd_declaration *declaration = locked->declarations[i];
        const struct ctd_declaration *source =
            ctd_find_namesake(&past->headers.unit->interface, declaration);
        struct source_place *place = ctd_alloc(program_arena, 1, sizeof *place);
        if (source && source->origin)
            *place = place_in_past(past, source->origin);
        declaration->origin = place;
    }
}

static void tell_of_idioms(const struct ctd_idioms *idioms)
{
    json_t *list = json_array();
    for (uint32_t i = 0; i < idioms->count; i++)
        json_array_append_new(list, text_json(ctd_format(program_arena, "%s %s",
                                                         ctd_idiom_word(idioms->items[i].kind),
                                                         idioms->items[i].name)));
    add_to_summary(NULL, "idioms", list);
}

static int compare(struct comparison *comparison, const struct arguments *arguments)
{
    struct settings *settings = &comparison->settings;
    const struct past past = load_past(comparison->revision, &arguments->operands,
                                       &arguments->compiler_flags, &settings->headers);
    struct unit *old = past.headers.unit;
    const char *version_info =
        read_libraries(&comparison->old_libraries, old->target, &old->interface);
    if (version_info && !comparison->given.version_info)
        settings->version_info = version_info;
    const struct stored_section *section = find_section(comparison->lock, old->target);
    section = section && section->locked ? section : first_interface(comparison->lock);
    const struct ctd_locked_interface *locked =
        lock_in_memory(comparison, &past.headers, section ? section->locked : NULL, false);
    if (!locked->interface.count)
        fail("'%s' declares nothing in or below the folders of these files; --headers PATTERN "
             "chooses "
             "other headers",
             comparison->revision);
    place_declarations(&locked->interface, &past);

    const struct headers now = load_headers(
        &(struct compilation){.files = &past.current_files, .flags = &arguments->compiler_flags},
        new_scope(&arguments->operands, &settings->headers), &locked->interface);
    read_libraries(&comparison->given.libraries, now.unit->target, &now.unit->interface);
    require_declarations("only", &comparison->given.only, now.unit, &locked->interface);
    require_declarations("accept", &comparison->accepted, now.unit, &locked->interface);
    require_idioms(&settings->idioms, &now.unit->interface, &locked->interface);
    require_headers(now.scope, &comparison->given.headers.patterns);

    struct gate gate = {
        .settings = settings,
        .locked = locked,
        .current = &now.unit->interface,
        .headers = &now,
        .accepted = &comparison->accepted,
    };
    review_release(&gate);
    for (uint32_t i = 0; i < gate.accepted_names.count; i++)
        print_change("accepted", gate.accepted_names.items[i], old->target);
    compare_declarations(&gate, &lock_in_memory(comparison, &now, locked, true)->interface,
                         lists_changes());
    const char *counts = sum_up(&gate);
    tell_of_files(&past);
    if (!comparison->given.libraries.count)
        add_unchecked("exported symbols, which --library FILE checks too");
    tell_of_idioms(&locked->idioms);
    return conclude(gate.code, ctd_format(program_arena, "%s compared with %s for %s: %s",
                                          counted(gate.checked, "declaration"),
                                          comparison->revision, old->target, counts));
}

static int run(const struct command *command, int argc, char **argv)
{
    struct comparison comparison = {0};
    const char *lock = NULL;
    const struct option_spec options[] = {
        {"against", 0, .value = &comparison.revision},           {"lock", 0, .value = &lock},
        {"accept", 0, .values = &comparison.accepted},           SETTING_OPTIONS(comparison.given),
        {"old-library", 0, .values = &comparison.old_libraries}, {0},
    };
    const struct arguments arguments = parse_arguments(command, options, argc, argv);
    if (!comparison.revision)
        fail("name a git revision with --against, such as the tag of the last release");
    if (comparison.old_libraries.count && !comparison.given.libraries.count)
        fail("--old-library needs --library, to compare it with");
    comparison.lock = lock ? load_lock(lock) : NULL;
    comparison.settings =
        settings_with(&comparison.given, comparison.lock, first_interface(comparison.lock));
    return compare(&comparison, &arguments);
}

const struct command breaking_command = {
    .name = "breaking",
    .summary = "say whether a library's headers break the programs made for a git revision",
    .help =
        "Usage: ctdc breaking --against REF [OPTION...] FILE... [-- FLAG...]\n"
        "Compares the interface of these headers with the one that they had in the git revision\n"
        "REF. It builds nothing, and changes neither the working tree nor the index.\n\n"
        "  --against REF         a tag, branch or commit\n"
        "  --lock LOCK           take the settings, idioms and rules from this lock\n"
        "  --accept NAME         let a break in these pass\n" NAME_OPTIONS_HELP SETTING_OPTIONS_HELP
        "  --old-library FILE    the same library, as it was built from REF\n",
    .least_operands = 1,
    .most_operands = UINT32_MAX,
    .runs_compiler = true,
    .reports = true,
    .serves_reviews = true,
    .run = run,
};
