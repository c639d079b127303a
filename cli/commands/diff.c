/* ctdc diff: whether a new package, lock or binary keeps the promises of an old one. */
#include "cli/commands/commands.h"
#include "cli/base/paths.h"
#include "cli/interface/type_diff.h"
#include "cli/locks/versions.h"
#include "cli/packages/tree.h"
#include "cli/sources/dwarf/binaries.h"
#include "cli/sources/library.h"

#include <string.h>

/* A lock, or else a binary. */
struct operand {
    const char *path;
    const struct stored_lock *lock;
};

struct job {
    struct settings given;
    const struct stored_lock *lock; /* of --lock */
    struct words accepted;
    struct words used_by;
    bool wants_only_symbols;
    struct operand was;
    struct operand now;
};

static _Noreturn void fail_for_targets(const struct job *job, const char *was, const char *now)
{
    fail("'%s' is for the target %s, and '%s' for %s", job->was.path, was, job->now.path, now);
}

static struct side side_of_binary(const struct operand *binary, const struct settings *settings,
                                  bool has_types)
{
    const struct words files = WORDS(binary->path);
    return has_types ? side_of_binaries(files, *settings) : side_of_symbols(&files);
}

static struct side side_of_section(const struct job *job, const struct operand *operand,
                                   const char *target)
{
    const struct stored_section *section = find_section(operand->lock, target);
    if (!section && (!job->was.lock || !job->now.lock))
        fail_for_targets(job, job->was.lock ? operand->lock->sections->target : target,
                         job->was.lock ? target : operand->lock->sections->target);
    if (!section || !section->locked)
        fail("'%s' holds an interface for %s, but '%s' does not",
             operand == &job->was ? job->now.path : job->was.path, target, operand->path);
    return side_of_lock(operand->lock, section);
}

/* Why a library has only symbols to compare, or NULL. */
static const char *lack_of(const struct operand *operand)
{
    const char *lack =
        !operand->lock && is_shared_library(operand->path) ? lack_of_types(operand->path) : NULL;
    return lack ? formatted("'%s': %s", operand->path, lack) : NULL;
}

/* `was` is NULL if the old side is a binary. */
static void load_sides(const struct job *job, const struct stored_section *was, bool has_types,
                       struct comparison *comparison)
{
    comparison->lock = job->lock ? job->lock : job->was.lock;
    comparison->settings =
        settings_with(&job->given, comparison->lock, job->lock ? first_interface(job->lock) : was);
    if (!job->now.lock)
        comparison->now = side_of_binary(&job->now, &comparison->settings, has_types);
    if (job->was.lock)
        comparison->was = side_of_section(
            job, &job->was, job->now.lock ? was->target : comparison->now.headers.unit->target);
    else
        comparison->was = side_of_binary(&job->was, &comparison->settings, has_types);
    const char *target = comparison->was.headers.unit->target;
    if (job->now.lock)
        comparison->now = side_of_section(job, &job->now, target);
    if (strcmp(target, comparison->now.headers.unit->target) != 0)
        fail_for_targets(job, target, comparison->now.headers.unit->target);
}

static enum exit_code compare_interfaces(const struct job *job, const struct stored_section *was)
{
    struct comparison comparison = {.given = &job->given, .accepted = job->accepted};
    struct verdict verdict;
    struct gate *gate = &verdict.gate;
    const char *lack = lack_of(&job->was);
    lack = lack ? lack : lack_of(&job->now);
    load_sides(job, was, !lack && !job->wants_only_symbols, &comparison);
    const char *gap = comparison.was.lack_of_symbols ? comparison.was.lack_of_symbols
                                                     : comparison.now.lack_of_symbols;
    if (gap && (lack || job->wants_only_symbols))
        fail("there is nothing to compare but symbols, %s", gap);
    start_verdict(&verdict, &job->used_by);
    add_comparison(&verdict, &comparison, true);
    add_to_summary(formatted("%s: %s", comparison.was.headers.unit->target, count_breaks(gate)),
                   NULL, NULL);
    if (job->wants_only_symbols)
        add_unchecked("types and prototypes, because of --symbols-only");
    else if (lack)
        add_unchecked(formatted("the types of %s; or pass --symbols-only", lack));
    /* Equal symbols are too little to call a release safe. */
    if (lack && !job->wants_only_symbols && !gate->code) {
        gate->code = EXIT_CANNOT_CHECK;
        add_word(&gate->release.unchecked, "the types");
    }
    sum_up(gate);
    finish_verdict(&verdict);
    return gate->code;
}

static enum exit_code compare_locks(const struct job *job, const struct stored_lock *old,
                                    const struct stored_lock *new)
{
    const bool has_binary = !job->was.lock || !job->now.lock;
    enum exit_code worst = EXIT_CONFORMS;
    if (has_binary && !find_section(old, new->sections->target) &&
        !find_section(new, old->sections->target))
        fail_for_targets(job, old->sections->target, new->sections->target);
    for (uint32_t i = 0; i < old->file.count; i++) {
        const struct stored_section *was = &old->sections[i];
        const struct stored_section *now = find_section(new, was->target);
        if (has_binary && !now)
            continue;
        const enum exit_code code =
            was->locked ? compare_interfaces(job, was) : compare_sections(was, now);
        const enum exit_code versions = has_binary ? EXIT_CONFORMS : diff_versions(was, now);
        worst = code > worst ? code : worst;
        worst = versions > worst ? versions : worst;
    }
    for (uint32_t i = 0; i < new->file.count; i++)
        if (!find_section(old, new->sections[i].target))
            compare_sections(NULL, &new->sections[i]);
    return worst;
}

static const char *interface_option_of(const struct job *job)
{
    return job->given.except.count   ? "except"
           : job->given.only.count   ? "only"
           : job->accepted.count     ? "accept"
           : job->used_by.count      ? "used-by"
           : job->lock               ? "lock"
           : job->wants_only_symbols ? "symbols-only"
                                     : interface_option_in(&job->given);
}

/* A binary gives as much as the other side can be compared with. */
static enum exit_code compare(const struct job *job)
{
    const struct stored_lock *old = job->was.lock;
    const struct stored_lock *new = job->now.lock;
    const struct stored_lock *model = old ? old : new;
    if (model && !first_interface(model) && interface_option_of(job))
        fail("--%s needs an interface, and '%s' locks only types", interface_option_of(job),
             model->path);
    if (old && new && (job->wants_only_symbols || job->given.headers.patterns.count))
        fail("--%s chooses what to read of a binary, and both files are locks",
             job->wants_only_symbols ? "symbols-only" : "headers");
    if (!(old && new) && (!model || first_interface(model)))
        return compare_interfaces(job, first_interface(old));
    return compare_locks(job, old ? old : lock_types_of(job->was.path),
                         new ? new : lock_types_of(job->now.path));
}

static struct operand operand_of(const char *path)
{
    return (struct operand){path, is_binary(path) ? NULL : load_lock(path)};
}

/* The files of a package are gone at exit, so they are named as a revision's are. */
static struct source_place show_place(const void *context, struct source_place place)
{
    const struct tree *trees = context;
    for (const struct tree *tree = trees; place.file && tree < trees + 2; tree++) {
        const char *below = path_in_tree(tree, place.file);
        if (!below)
            continue;
        const char *own = join_path(tree->name, below);
        place.file = tree != trees && is_file(own) ? own : below;
        place.revision = place.file == own ? NULL : tree->name;
        break;
    }
    return place;
}

static int compare_packages(const struct job *job, const struct arguments *arguments,
                            const struct words *variants)
{
    struct verdict verdict;
    const char *const *names = arguments->operands.items;
    const struct comparison model = {
        &job->given, settings_with(&job->given, job->lock, first_interface(job->lock)), job->lock,
        .accepted = job->accepted};
    for (int i = 0; i < 2; i++)
        if (!names_tree(names[i]))
            fail("'%s' is %s, so it cannot be compared with '%s'", names[i],
                 exists(names[i]) ? "no package and no folder" : "not there", names[!i]);
    if (job->wants_only_symbols)
        fail("--symbols-only is for two libraries; packages need no debug information");
    start_verdict(&verdict, &job->used_by);
    struct tree trees[2];
    for (int i = 0; i < 2; i++)
        trees[i] = open_tree(names[i], &model.settings.headers);
    verdict.gate.namer = (struct place_namer){show_place, trees};
    compare_trees(&(struct tree_job){&trees[0], &trees[1], model, arguments->compiler_flags,
                                     *variants, false},
                  &verdict);
    return conclude(verdict.gate.code, sum_up_verdict(&verdict, names[0]));
}

static int run(const struct command *command, int argc, char **argv)
{
    struct job job = {0};
    const char *lock = NULL;
    struct words variants = {0};
    const struct option_spec options[] = {
        {"lock", 0, .value = &lock},
        {"accept", 0, .values = &job.accepted},
        JUDGING_OPTIONS(job.given),
        {"version-info", 0, .value = &job.given.version_info},
        {"symbols-only", 0, .flag = &job.wants_only_symbols},
        {"used-by", 0, .values = &job.used_by},
        {"also", 0, .values = &variants},
        {0},
    };
    const struct arguments arguments = parse_arguments(command, options, argc, argv);
    job.lock = lock ? load_lock(lock) : NULL;
    if (names_tree(arguments.operands.items[0]) || names_tree(arguments.operands.items[1]))
        return compare_packages(&job, &arguments, &variants);
    if (variants.count || arguments.compiler_flags.count)
        fail("only packages and install trees are compiled, so these files take no flags");
    job.was = operand_of(arguments.operands.items[0]);
    job.now = operand_of(arguments.operands.items[1]);
    if (lock && job.was.lock)
        fail("'%s' has its own settings, idioms and rules, so it takes no --lock", job.was.path);
    return conclude(compare(&job), NULL);
}

const struct command diff_command = {
    .name = "diff",
    .summary = "compare two packages, install trees, locks or binaries",
    .help =
        "Usage: ctdc diff [OPTION...] OLD NEW [-- FLAG...]\n"
        "Compares two releases, as 'ctdc breaking' does. Each is an install tree or a package "
        "(.deb,\n"
        ".rpm, .conda or a tarball), or several with commas between them, such as a library and "
        "its\n"
        "-dev. Their headers and shared libraries are compared, and nothing of them is run.\n\n"
        "Or each is a lock, or a binary that was compiled with -g. If OLD locks only types, each\n"
        "type of NEW is checked under OLD's rule for it.\n\n"
        "For an interface:\n" ACCEPT_OPTIONS_HELP JUDGING_OPTIONS_HELP VERSION_INFO_HELP
            USED_BY_HELP ALSO_HELP
        "  --symbols-only        read no debug information, as for stripped libraries\n",
    .least_operands = 2,
    .most_operands = 2,
    .runs_compiler = true,
    .reports = true,
    .serves_reviews = true,
    .run = run,
};
