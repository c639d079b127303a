/* Retires versions, fills in earlier ones from git, and then checks and records today's. */
#include "cli/locking/request.h"

#include "cli/git/past.h"
#include "cli/locks/versions.h"

#include <inttypes.h>

/* Splits "TEXT" or "TEXT@NUMBER". Returns whether it has the number. */
static bool split_number(const char *option, const char *whole, char separator, const char **text,
                         uint64_t *number)
{
    const char *at = strrchr(whole, separator);
    *text = at ? ctd_copy_text(program_arena, whole, (size_t)(at++ - whole)) : whole;
    if (at && (!ctd_read_number(&at, number) || *at))
        fail("in --%s '%s', a version's number must follow '%c'", option, whole, separator);
    return at;
}

static void retire(struct request *request, struct version_keeper *keeper, const char *argument)
{
    struct ctd_versions *versions = &keeper->versions;
    const char *name;
    uint64_t number = 0;
    const bool has_number = split_number("retire", argument, '@', &name, &number);
    const struct words pattern = {&name, 1, 1};
    bool is_own_name = false;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < versions->count; i++)
        is_own_name |= matches_name(&pattern, versions->items[i].entry.name);
    for (uint32_t i = 0; i < versions->count; i++) {
        const struct ctd_version version = versions->items[i];
        if ((has_number && version.number != number) ||
            !(is_own_name ? matches_name(&pattern, version.entry.name)
                          : matches_type(&pattern, keeper->unit, version.entry.name))) {
            versions->items[kept++] = version;
            continue;
        }
        ctd_add_statement(program_arena, &request->history, "retired", version_name(&version),
                          request->reason);
    }
    if (kept == versions->count)
        fail("--retire '%s' matches no version that the lock has for %s", argument,
             keeper->heading.target);
    versions->count = kept;
}

/* A revision from before the mark may still have the macro or the enumerator that the mark names.
 */
static bool find_number(const struct unit *past, const struct versioned *today, uint32_t type,
                        uint64_t *number)
{
    const struct version_mark *mark = find_version_mark(past, today->mark->name, type);
    if (mark) {
        *number = mark->number;
        return true;
    }
    const struct ctd_declaration *constant =
        ctd_find_declaration(&past->interface, today->mark->spelling);
    const char *value = constant ? constant->value : NULL;
    if (!value)
        value = ctd_map_get_name(&past->macro_values, today->mark->spelling);
    return value && ctd_read_number(&value, number) && !*value;
}

/* Of two layouts with one number, the one that has the other's enumerators and more is kept. */
static void add_earlier(struct version_keeper *keeper, const char *revision,
                        struct ctd_version found)
{
    const struct ctd_versions own = ctd_versions_of(&keeper->versions, found.entry.name);
    const struct ctd_version *known = ctd_find_version(&own, found.number);
    if (known) {
        const struct ctd_report older = judge_layouts(keeper, &found, known).report;
        const struct ctd_report newer = judge_layouts(keeper, known, &found).report;
        if (ctd_report_passes(&older))
            return;
        if (!ctd_report_passes(&newer))
            fail("'%s' has another layout for %s than the one that is recorded first, at '%s'. Its "
                 "number was not raised, so name only the revision whose bytes are to be read",
                 revision, version_name(&found), newer.findings[0].path);
    }
    ctd_put_version(program_arena, &keeper->versions, found);
}

/* `given` is the number for a type whose own the revision does not say; or NULL. */
static void fill_from(const struct request *request, struct version_keeper *keeper,
                      const char *revision, const uint64_t *given)
{
    const struct unit *past =
        load_past(revision, request->compilation.files, request->compilation.flags,
                  &(struct header_choice){0}, NULL)
            .headers.unit;
    const char *numbered = NULL;
    for (const struct versioned *today = keeper->types; today < keeper->types + keeper->count;
         today++) {
        struct version_mark mark = {0};
        struct versioned then = {today->name, CTD_NONE, &mark};
        if (is_passed_over(&request->given, keeper->unit, today->name))
            continue;
        for (const struct unit_name *name = keeper->unit->names_of_type[today->type];
             name && then.type == CTD_NONE; name = name->next)
            then.type = find_type(past, name->text);
        if (then.type == CTD_NONE) {
            add_unchecked(formatted("'%s' in %s, which has no such type", today->name, revision));
            continue;
        }
        if (find_number(past, today, then.type, &mark.number)) {
            if (given && *given != mark.number && keeper->count == 1)
                fail("'%s' says that '%s' has version %" PRIu64, revision, today->name,
                     mark.number);
        } else if (!given || numbered) {
            fail("'%s' does not say which version '%s' has. Give it, for one type at a time, as in "
                 "--only '%s' --from %s=NUMBER",
                 revision, today->name, today->name, revision);
        } else {
            mark.number = *given;
            numbered = today->name;
        }
        const struct ctd_version found = capture_version(keeper, past, &then);
        if (!has_statement(&request->history, "retired", version_name(&found)))
            add_earlier(keeper, revision, found);
    }
}

static struct words revisions_of(const char *pattern)
{
    if (!strpbrk(pattern, "*?["))
        return WORDS(pattern);
    const struct words command =
        WORDS("git", "tag", "--list", "--sort=version:refname", "--", pattern);
    const struct answer answer = ask_program("git", &command, "");
    const struct words tags = split_at(answer.output.bytes, "\n");
    if (!answer.succeeded || !tags.count)
        fail("--from '%s' matches no tag of git%s%s", pattern, *answer.errors ? ": " : "",
             first_line(answer.errors));
    return tags;
}

static void fill(const struct request *request, struct version_keeper *keeper, const char *argument)
{
    const char *pattern;
    uint64_t number;
    const bool has_number = split_number("from", argument, '=', &pattern, &number);
    const struct words revisions = revisions_of(pattern);
    if (!keeper->count)
        fail("--from fills in the versions of types that have CTDC_VERSIONED, and these files have "
             "none");
    for (uint32_t i = 0; i < revisions.count; i++)
        fill_from(request, keeper, revisions.items[i], has_number ? &number : NULL);
}

/* A compile cannot object to a number that is not on record, so one may have shipped. */
static void note_skipped_numbers(const struct version_keeper *keeper)
{
    for (uint32_t i = 0; i < keeper->count; i++) {
        const struct ctd_versions own = ctd_versions_of(&keeper->versions, keeper->types[i].name);
        const uint64_t number = keeper->types[i].mark->number;
        if (own.count && number > own.items[own.count - 1].number + 1)
            add_unchecked(formatted("any version between %s and %" PRIu64
                                    "; if one was released, record it with --from REV",
                                    version_name(&own.items[own.count - 1]), number));
    }
}

enum exit_code settle_history(struct request *request)
{
    struct version_keeper keeper = start_keeper(
        request->freezing.unit, request->freezing.target, &request->comparison.settings,
        request->old_section, request->old_section ? &request->old_section->versions : NULL);
    request->freezing.holdings = keeper.holdings;
    if (!accept_merged(request))
        return EXIT_DRIFT;
    for (uint32_t i = 0; i < request->retiring.count; i++)
        retire(request, &keeper, request->retiring.items[i]);
    for (uint32_t i = 0; i < request->revisions.count; i++)
        fill(request, &keeper, request->revisions.items[i]);
    const enum exit_code code = check_versions(&keeper, request->verifies);
    if (code != EXIT_CONFORMS)
        return conclude(code, formatted("%s%s. A layout that was stored needs a higher number. To "
                                        "give a version up, pass --retire NAME@NUMBER.",
                                        request->output ? request->output : "The lock",
                                        request->verifies ? " does not hold" : " was not changed"));
    note_skipped_numbers(&keeper);
    const struct words added = record_versions(&keeper);
    if (request->verifies && added.count)
        add_unchecked(formatted("%s, which 'ctdc lock' has yet to record", names_text(&added)));
    request->versions = keeper.versions;
    request->versioned_count = keeper.count;
    return EXIT_CONFORMS;
}
