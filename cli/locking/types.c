/* Each type is checked against its entry, under that entry's rule. */
#include "cli/locking/request.h"

#include <inttypes.h>
#include <string.h>

static struct ctd_report check_old_entry(const struct unit *unit, const struct stored_entry *entry)
{
    const struct ctd_shape current = {&unit->table, find_type(unit, entry->name)};
    return check_entry(entry, current.type == CTD_NONE ? NULL : &current, unit_has_name,
                       (void *)unit);
}

/* `warn` does not let an update record a break: that takes --accept. */
static enum exit_code report_old_entry(const struct request *request,
                                       const struct stored_entry *entry)
{
    const struct unit *unit = request->freezing.unit;
    const struct ctd_report report = check_old_entry(unit, entry);
    const bool warns = request->verifies && (entry->locked.rule.flags & CTD_WARN);
    print_entry_report(entry, (struct origin){.unit = unit}, &report, warns);
    return exit_code_of(&report, warns);
}

static enum exit_code check_old_entries(const struct request *request, uint32_t *checked,
                                        uint32_t *broken)
{
    const struct unit *unit = request->freezing.unit;
    enum exit_code worst = EXIT_CONFORMS;
    struct words unseen = {0};
    for (uint32_t i = 0; request->old_section && i < request->old_section->count; i++) {
        const struct stored_entry *entry = &request->old_section->entries[i];
        const char *name = entry->name;
        if (matches_type(&request->given.except, unit, name) ||
            matches_type(&request->accepted, unit, name) ||
            (request->verifies && is_passed_over(&request->given, unit, name)))
            continue;
        if (find_type(unit, name) == CTD_NONE &&
            (is_from_binary(unit) || is_of_binary(request->old_section))) {
            add_word(&unseen, name);
            continue;
        }
        const enum exit_code code = report_old_entry(request, entry);
        ++*checked;
        *broken += code != EXIT_CONFORMS;
        worst = code > worst ? code : worst;
    }
    note_unseen(&unseen);
    if (unseen.count && !*checked && request->verifies)
        fail("these files have none of the lock's types, such as '%s'", *unseen.items);
    return worst;
}

enum exit_code check_before_update(struct request *request)
{
    const struct unit *unit = request->freezing.unit;
    const struct stored_section *old = request->old_section;
    uint32_t checked = 0;
    uint32_t broken = 0;
    const enum exit_code code = check_old_entries(request, &checked, &broken);
    if (code != EXIT_CONFORMS)
        return conclude(code, formatted("%s was not changed: %s broke. To record a break, pass "
                                        "--accept NAME.",
                                        request->output, counted(broken, "type")));
    for (uint32_t i = 0; old && i < old->count; i++) {
        const struct stored_entry *entry = &old->entries[i];
        const uint32_t type = find_type(unit, entry->name);
        if (type != CTD_NONE && is_left_to_version(request->freezing.holdings, type, entry))
            ctd_add_statement(program_arena, &request->history, "versioned", entry->name, NULL);
        if (!matches_type(&request->accepted, unit, entry->name))
            continue;
        const struct ctd_report report = check_old_entry(unit, entry);
        if (!ctd_report_passes(&report))
            record_acceptance(request, entry->name);
    }
    return EXIT_CONFORMS;
}

/* Returns whether any type was added. */
static bool print_changes(const struct stored_section *old, const struct ctd_lock_section *section)
{
    struct ctd_map kept = {.arena = program_arena};
    bool has_added = false;
    for (uint32_t i = 0; i < section->count; i++) {
        struct ctd_lock_entry *entry = &section->entries[i];
        const struct stored_entry *before = find_entry(old, entry->name);
        has_added |= !before;
        ctd_map_add_name(&kept, entry->name, entry);
        if (before ? !same_entry_text(before->locked.text, entry) : old || prints_json)
            print_change(before ? "changed" : "added", entry->name, section->target);
    }
    for (uint32_t i = 0; old && i < old->count; i++)
        if (!ctd_map_get_name(&kept, old->entries[i].name))
            print_change("removed", old->entries[i].name, section->target);
    return has_added;
}

/* A run that picks some types of a lock, or their past, says nothing about those to come. */
static struct ctd_lock_entry settings_to_record(const struct request *request)
{
    const struct stored_lock *old = request->freezing.old;
    struct settings given = request->given;
    if (given.only.count && (old || request->revisions.count))
        given = (struct settings){.except = given.except,
                                  .takes_only_versions = given.takes_only_versions};
    struct settings settings = settings_with(&given, old, section_to_follow(request));
    settings.level = NULL;
    return settings_block(&settings);
}

static enum exit_code make_section(const struct request *request, struct ctd_lock_section *section)
{
    const struct settings *settings = &request->comparison.settings;
    const struct selection selection = select_types(
        request->freezing.unit, request->compilation.files, settings, request->freezing.holdings,
        request->given.only.count ? request->old_section : section_to_follow(request));
    const bool is_empty = !selection.count && !request->versions.count;
    if (is_empty && settings->takes_only_versions)
        fail("the lock would hold no types, since these files have no CTDC_VERSIONED");
    if (is_empty && settings->only.count && !request->given.only.count)
        fail("the lock would hold no types, since its setting 'only' matches none; name them with "
             "--only");
    if (is_empty && is_from_binary(request->freezing.unit))
        fail("the lock would hold no types. From a binary it takes those of C and C++ that a "
             "header defines "
             "and the code uses; those of a source file need --only NAME, and those of system "
             "headers --system");
    if (is_empty)
        fail("the lock would hold no types. It takes the named structs, unions and enums of these "
             "files, and of the headers that they include; those in system headers need --system");
    return freeze(&request->freezing, &selection, section);
}

static int conclude_for_types(const struct request *request, enum exit_code code,
                              const char *summary)
{
    struct words stale = {0};
    if (!request->given.only.count)
        stale =
            unmatched_patterns(&request->comparison.settings.only, request->freezing.unit, NULL);
    if (stale.count)
        add_unchecked(formatted("%s, of the lock's setting 'only', since no type has such a name; "
                                "add a renamed one with --only",
                                names_text(&stale)));
    if (!request->comparison.settings.takes_only_versions)
        add_unchecked(
            request->is_portable
                ? "macros and unnamed enums"
                : "functions, variables, typedefs and macros, which --interface locks too");
    return conclude(code, summary);
}

int verify_types(const struct request *request)
{
    uint32_t checked = request->versioned_count;
    uint32_t broken = 0;
    struct ctd_lock_section section;
    enum exit_code code = check_old_entries(request, &checked, &broken);
    if (!checked)
        fail("--only and --except leave no type to verify");
    if (code == EXIT_CONFORMS && request->requires_current) {
        code = make_section(request, &section);
        if (code == EXIT_CONFORMS && !is_current(request, &section)) {
            code = report_outdated(request);
            print_changes(request->old_section, &section);
        }
    }
    return conclude_for_types(request, code,
                              formatted("%s: %s verified for %s, %" PRIu32 " broken",
                                        request->output, counted(checked, "type"),
                                        request->freezing.target, broken));
}

int update_types(struct request *request)
{
    struct ctd_lock_section section;
    enum exit_code code = check_before_update(request);
    if (code != EXIT_CONFORMS)
        return code;
    code = make_section(request, &section);
    if (code != EXIT_CONFORMS)
        return conclude(code, "Nothing was written, because a type breaks its own rule.");
    section.blocks[CTD_SETTINGS] = settings_to_record(request);
    const bool is_new = save_section(request, &section);
    if (!request->output)
        return finish(EXIT_CONFORMS);
    if (!print_changes(request->old_section, &section) && request->given.policy)
        add_to_summary(
            "--policy is for types that are new to the lock, and there are none. To change a "
            "type's rule, edit its entry.",
            NULL, NULL);
    return conclude_for_types(request, EXIT_CONFORMS,
                              formatted("%s: %s locked for %s%s", request->output,
                                        counted(section.count + request->versioned_count, "type"),
                                        section.target, is_new ? "" : ", as before"));
}
