/* ctdc breaking: compares the working tree with a git revision, a lock or a library. */
#include "cli/commands/commands.h"
#include "cli/base/paths.h"
#include "cli/git/past.h"
#include "cli/git/repository.h"
#include "cli/packages/tree.h"
#include "cli/projects/conf.h"
#include "cli/projects/project.h"
#include "cli/locks/configuration.h"
#include "cli/sources/dwarf/binaries.h"
#include "cli/sources/library.h"

#include <string.h>

struct job {
    const char *against;
    const char *lock;
    struct words old_libraries;
    struct words used_by;
    struct words variants;
    struct recipe recipe;
    struct settings given;
    struct compilation compilation;
    struct comparison comparison;
    struct verdict verdict;
};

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
    const struct words flags = flags_under(&comparison->settings, job->compilation.flags);
    const struct header_choice *choice = &comparison->settings.headers;
    struct head_start *start = start_headers(&(struct compilation){.files = files, .flags = &flags},
                                             new_scope(files, choice));
    *past = load_past(job->against, files, &flags, choice, start);
    comparison->was = (struct side){.name = job->against, .headers = past->headers};
    add_libraries(&comparison->was, &job->old_libraries);
    const struct ctd_interface *locked = lock_old_side(comparison);
    if (!locked->count)
        fail("'%s' declares nothing in or below the folders of these files; --headers PATTERN "
             "chooses other headers",
             job->against);
    job->verdict.gate.namer = (struct place_namer){place_in_past, past};
    comparison->now = (struct side){.name = "the working tree",
                                    .headers = finish_headers(start, &past->current_files, locked),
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
    const struct words macros = macros_of_lock(lock);
    const char *configuration = read_configuration(&macros, &job->compilation);
    for (const struct stored_section *tried = NULL; tried != section;) {
        tried = section;
        comparison->settings = settings_with(comparison->given, lock, section);
        load_now(job, &section->locked->interface);
        const char *target = formatted("%s%s", comparison->now.headers.unit->target, configuration);
        section = find_section(lock, target);
        if (!section || !section->locked)
            fail("'%s' holds no interface for %s", lock->path, target);
    }
    comparison->was = side_of_lock(lock, section);
    if (!comparison->given->libraries.count)
        add_recorded_libraries(&comparison->now, &comparison->settings.libraries);
}

static void load_built(struct job *job)
{
    struct comparison *comparison = &job->comparison;
    comparison->was =
        side_of_binaries(both_words(WORDS(job->against), job->old_libraries), comparison->settings);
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
    return is_file(against) && (strpbrk(against, "./") || is_shared_library(against));
}

static int compare_files(struct job *job)
{
    struct comparison *comparison = &job->comparison;
    const struct recipe *recipe = &job->recipe;
    struct past past = {0};
    if (recipe->system || recipe->source_folder || recipe->options.count || recipe->skips_cache ||
        job->variants.count)
        fail("--also and the options for the build apply only when no files are named");
    if (!job->against) {
        const struct repository repository = repository_of(job->compilation.files->items[0]);
        job->against = last_release(&repository);
    }
    if (!names_file(job->against))
        load_revision(job, &past);
    else if (is_binary(job->against))
        load_built(job);
    else
        load_locked(job);
    if (job->old_libraries.count && comparison->now.lack_of_symbols)
        fail("--old-library needs --library, to compare it with");
    add_comparison(&job->verdict, comparison, lists_changes());
    FOR_EACH (header, past.deleted_headers)
        add_file_break(&job->verdict, header, CTD_SOURCE,
                       (struct source_place){header, .revision = job->against},
                       "the header is gone");
    const char *summary = sum_up_verdict(&job->verdict, job->against);
    if (past.revision)
        tell_of_files(&past);
    return conclude(job->verdict.gate.code, summary);
}

static int compare_builds(struct job *job, const struct repository *repository,
                          const struct conf *conf)
{
    struct comparison *comparison = &job->comparison;
    if (job->given.libraries.count || job->old_libraries.count)
        fail("--library and --old-library need named headers; with none, the libraries are built");
    job->against = job->against ? job->against : last_release(repository);
    if (names_file(job->against))
        fail("'%s' is a file, so name the headers to compare with it", job->against);
    const struct project project =
        build_project(repository, job->against, &job->recipe, &comparison->settings.headers);
    comparison->accepted =
        both_words(comparison->accepted, accepted_against(conf, repository, job->against));
    job->verdict.gate.namer = (struct place_namer){place_in_source, &project};
    job->verdict.gate.conf_baseline = lasting_name(repository, job->against);
    compare_trees(&(struct tree_job){&project.was.tree, &project.now.tree, *comparison,
                                     *job->compilation.flags, job->variants, true},
                  &job->verdict);
    /* Without a .pc file, only tags give the version. */
    if (!project.was.tree.version && own_release(repository)) {
        job->verdict.versions[CTD_CONTRACT] = version_in_tag(job->against);
        job->verdict.versions[CTD_PRODUCER] = version_in_tag(own_release(repository));
    }
    return conclude(job->verdict.gate.code, sum_up_verdict(&job->verdict, job->against));
}

static int run(const struct command *command, int argc, char **argv)
{
    struct job job = {0};
    struct repository repository = {0};
    struct conf conf = {0};
    struct comparison *comparison = &job.comparison;
    const struct option_spec options[] = {
        {"against", 0, .value = &job.against},
        {"lock", 0, .value = &job.lock},
        {"accept", 0, .values = &comparison->accepted},
        SETTING_OPTIONS(job.given),
        {"old-library", 0, .values = &job.old_libraries},
        {"used-by", 0, .values = &job.used_by},
        {"also", 0, .values = &job.variants},
        {"build-system", 0, .value = &job.recipe.system},
        {"build-option", 0, .values = &job.recipe.options},
        {"source-dir", 0, .value = &job.recipe.source_folder},
        {"no-cache", 0, .flag = &job.recipe.skips_cache},
        {0},
    };
    struct arguments arguments = parse_arguments(command, options, argc, argv);
    if (!arguments.operands.count) {
        const char *complaint;
        repository = find_repository(".", &complaint);
        if (!repository.top)
            fail("this is not in a git repository (%s); without one, use 'ctdc diff' on two "
                 "install trees or packages",
                 complaint);
        conf = read_conf(&repository, options);
        job = (struct job){0};
        arguments = parse_after_conf(command, options, &conf, argc, argv);
    }
    job.compilation =
        (struct compilation){.files = &arguments.operands, .flags = &arguments.compiler_flags};
    comparison->given = &job.given;
    comparison->lock = job.lock ? load_lock(job.lock) : NULL;
    comparison->settings =
        settings_with(&job.given, comparison->lock, first_interface(comparison->lock));
    start_verdict(&job.verdict, &job.used_by);
    return repository.top ? compare_builds(&job, &repository, &conf) : compare_files(&job);
}

const struct command breaking_command = {
    .name = "breaking",
    .summary = "say whether a library breaks the programs made for its last release",
    .help =
        "Usage: ctdc breaking [OPTION...] [HEADER...] [-- FLAG...]\n"
        "Compares a library's interface with that of its last release. It changes neither the\n"
        "working tree nor git's index.\n\n"
        "With no headers, it RUNS THE PROJECT'S OWN BUILD on private copies of both, compares\n"
        "what they install, and reads more options from ctdc.conf. With headers, it compares\n"
        "just those, in about a second, and runs nothing of the project's.\n\n"
        "  --against OLD         a tag, branch or commit; by default the last release tag before\n"
        "                        HEAD. With headers, also a lock or a library built with "
        "-g\n" ACCEPT_OPTIONS_HELP JUDGING_OPTIONS_HELP VERSION_INFO_HELP USED_BY_HELP
        "With headers:\n"
        "  --library FILE        a built shared library, for its symbols and SONAME; repeatable\n"
        "  --old-library FILE    the same library, as it was built from OLD; repeatable\n"
        "With none:\n" ALSO_HELP "  --build-system NAME   autotools, cmake, meson or make\n"
        "  --build-option OPTION for configure, meson setup, cmake or make; repeatable\n"
        "  --source-dir DIR      where the build file is, from the top of the repository\n"
        "  --no-cache            build OLD again, and do not keep it\n"
        "With either:\n",
    .most_operands = UINT32_MAX,
    .runs_compiler = true,
    .reports = true,
    .serves_reviews = true,
    .run = run,
};
