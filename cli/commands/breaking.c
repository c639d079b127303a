/* ctdc breaking: compares the working tree with a git revision, a lock or a library. */
#include "cli/commands/commands.h"
#include "cli/git/summary.h"
#include "cli/interface/comparison.h"
#include "cli/sources/dwarf/binaries.h"
#include "cli/sources/library.h"

#include <string.h>
#include <sys/stat.h>

struct job {
    const char *against;
    struct words old_libraries;
    struct compilation compilation;
    struct comparison comparison;
};

static void tell_of_idioms(const struct ctd_idioms *idioms)
{
    json_t *list = json_array();
    for (uint32_t i = 0; i < idioms->count; i++)
        json_array_append_new(list, text_json(ctd_format(program_arena, "%s %s",
                                                         ctd_idiom_word(idioms->items[i].kind),
                                                         idioms->items[i].name)));
    add_to_summary(NULL, "idioms", list);
}

static void load_now(struct job *job, const struct ctd_interface *locked)
{
    struct comparison *comparison = &job->comparison;
    comparison->now = side_of_files(&job->compilation, &comparison->settings, locked);
    add_libraries(&comparison->now, &comparison->given->libraries);
}

static void load_revision(struct job *job, struct past *past)
{
    struct comparison *comparison = &job->comparison;
    const struct words *files = job->compilation.files;
    *past = load_past(job->against, files, job->compilation.flags, &comparison->settings.headers);
    comparison->was = (struct side){.name = job->against, .headers = past->headers};
    add_libraries(&comparison->was, &job->old_libraries);
    const struct ctd_interface *locked = lock_old_side(comparison);
    if (!locked->count)
        fail("'%s' declares nothing in or below the folders of these files; --headers PATTERN "
             "chooses other headers",
             job->against);
    for (uint32_t i = 0; i < locked->count; i++) {
        struct ctd_declaration *declaration = locked->declarations[i];
        struct source_place *place = ctd_alloc(program_arena, 1, sizeof *place);
        if (declaration->origin)
            *place = place_in_past(past, declaration->origin);
        declaration->origin = place;
    }
    comparison->now = (struct side){
        .name = "the working tree",
        .headers = load_headers(
            &(struct compilation){.files = &past->current_files, .flags = job->compilation.flags},
            new_scope(files, &comparison->settings.headers), locked),
        .lack_of_symbols = "which --library FILE checks too"};
    add_libraries(&comparison->now, &comparison->given->libraries);
}

/* Only the compile tells which section of the lock is the one. */
static void load_locked(struct job *job)
{
    struct comparison *comparison = &job->comparison;
    const struct stored_lock *lock = load_lock(job->against);
    const struct stored_section *section = first_interface(lock);
    if (!section)
        fail("'%s' locks only types; check it with 'ctdc lock --verify'", lock->path);
    if (comparison->lock || job->old_libraries.count)
        fail("'%s' is a lock, and has its own settings and symbols, so it takes no %s", lock->path,
             comparison->lock ? "--lock" : "--old-library");
    comparison->lock = lock;
    for (const struct stored_section *tried = NULL; tried != section;) {
        tried = section;
        comparison->settings = settings_with(comparison->given, lock, section);
        load_now(job, &section->locked->interface);
        section = find_section(lock, comparison->now.headers.unit->target);
        if (!section || !section->locked)
            fail("'%s' holds no interface for %s", lock->path,
                 comparison->now.headers.unit->target);
    }
    comparison->was = side_of_lock(lock, section);
    if (!comparison->given->libraries.count)
        add_recorded_libraries(&comparison->now, &comparison->settings.libraries);
}

static void load_built(struct job *job)
{
    struct comparison *comparison = &job->comparison;
    struct settings settings = comparison->settings;
    struct words files = {0};
    add_word(&files, job->against);
    add_words(&files, &job->old_libraries);
    settings.libraries.count = 0;
    comparison->was = side_of_files(
        &(struct compilation){.files = &files, .flags = &(struct words){0}}, &settings, NULL);
    load_now(job, lock_old_side(comparison));
    const char *targets[] = {comparison->was.headers.unit->target,
                             comparison->now.headers.unit->target};
    if (strcmp(targets[0], targets[1]) != 0)
        fail("'%s' is for the target %s, and '%s' for %s", job->against, targets[0],
             comparison->now.name, targets[1]);
}

/* A program that was built here may well have the name of a branch. */
static bool names_file(const char *against)
{
    struct stat status;
    return !stat(against, &status) && !S_ISDIR(status.st_mode) &&
           (strpbrk(against, "./") || is_shared_library(against));
}

static int compare(struct job *job)
{
    struct comparison *comparison = &job->comparison;
    struct past past = {0};
    struct gate gate = {0};
    if (!names_file(job->against))
        load_revision(job, &past);
    else if (is_binary(job->against))
        load_built(job);
    else
        load_locked(job);
    if (job->old_libraries.count && comparison->now.lack_of_symbols)
        fail("--old-library needs --library, to compare it with");
    compare_sides(comparison, &gate, lists_changes());
    const char *counts = sum_up(&gate);
    if (past.revision)
        tell_of_files(&past);
    tell_of_idioms(&comparison->was.locked->idioms);
    return conclude(gate.code, ctd_format(program_arena, "%s compared with %s for %s: %s",
                                          counted(gate.checked, "declaration"), job->against,
                                          comparison->now.headers.unit->target, counts));
}

static int run(const struct command *command, int argc, char **argv)
{
    struct settings given = {0};
    struct job job = {.comparison.given = &given};
    struct comparison *comparison = &job.comparison;
    const char *lock = NULL;
    const struct option_spec options[] = {
        {"against", 0, .value = &job.against},
        {"lock", 0, .value = &lock},
        {"accept", 0, .values = &comparison->accepted},
        SETTING_OPTIONS(given),
        {"old-library", 0, .values = &job.old_libraries},
        {0},
    };
    const struct arguments arguments = parse_arguments(command, options, argc, argv);
    if (!job.against)
        fail("name a git revision with --against, such as the tag of the last release; or its lock "
             "or library");
    job.compilation =
        (struct compilation){.files = &arguments.operands, .flags = &arguments.compiler_flags};
    comparison->lock = lock ? load_lock(lock) : NULL;
    comparison->settings =
        settings_with(&given, comparison->lock, first_interface(comparison->lock));
    return compare(&job);
}

const struct command breaking_command = {
    .name = "breaking",
    .summary = "say whether a library's headers break the programs made for an earlier release",
    .help = "Usage: ctdc breaking --against OLD [OPTION...] FILE... [-- FLAG...]\n"
            "Compares the interface of these headers with that of an earlier release. It builds\n"
            "nothing, and changes neither the working tree nor git's index.\n\n"
            "  --against OLD         a tag, branch or commit; a lock; or a library built with "
            "-g\n" ACCEPT_OPTIONS_HELP SETTING_OPTIONS_HELP
            "  --old-library FILE    the same library, as it was built from OLD; repeatable\n",
    .least_operands = 1,
    .most_operands = UINT32_MAX,
    .runs_compiler = true,
    .reports = true,
    .serves_reviews = true,
    .run = run,
};
