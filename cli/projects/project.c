/* Both sides use one build system if they can, since two may give a library different SONAMEs. */
#include "cli/projects/project.h"

#include "cli/base/paths.h"
#include "cli/base/process.h"
#include "cli/git/revision.h"

#include <string.h>

enum {
    LINES_SHOWN = 25
};

#define OTHER_ROUTE                                                                                \
    "To compare headers without building, name them: ctdc breaking HEADER... -- FLAG..."

struct builder {
    struct project project;
    const struct recipe *recipe;
    const struct header_choice *choice;
    const char *commit;
    const char *failure; /* the first, with its log */
    const char *log;
};

static bool may_use(const struct builder *builder, const char *folder,
                    const struct build_system *system)
{
    return (!builder->recipe->system || !strcmp(builder->recipe->system, system->name)) &&
           has_build_system(folder, system);
}

static const struct build_system *first_system(const struct builder *builder, const char *folder)
{
    const struct build_system *system = build_systems;
    while (system->name && !may_use(builder, folder, system))
        system++;
    return system->name ? system : NULL;
}

/* The top, or else the current folder, or else the one folder below the top that can be built. */
static const char *source_folder(const struct builder *builder, const struct copy *copy)
{
    const char *given = builder->recipe->source_folder;
    const char *here = path_below(builder->project.repository.top, real_path("."));
    struct words found = {0};
    FOR_EACH (folder, given ? WORDS(given) : WORDS("", here ? here : "", "src", "lib"))
        if (first_system(builder, join_path(copy->folder, folder)))
            return folder;
    FOR_EACH (name, given ? (struct words){0} : names_in(copy->folder))
        if (!matches_pattern(name, "@(doc|test|example|bench|fuzz|contrib|script)*") &&
            first_system(builder, join_path(copy->folder, name)))
            add_word(&found, name);
    if (found.count == 1)
        return found.items[0];
    if (found.count)
        fail("%s can each be built; choose one with --source-dir", names_text(&found));
    fail("%s has no %s in '%s'. " OTHER_ROUTE,
         copy == &builder->project.now.source ? "the working tree" : builder->project.revision,
         builder->recipe->system ? formatted("build file for %s", builder->recipe->system)
                                 : "CMakeLists.txt, meson.build, configure.ac or Makefile",
         given ? given : ".");
}

static const char *folder_to_build(const struct builder *builder, const struct copy *copy)
{
    return join_path(copy->folder, source_folder(builder, copy));
}

static const char *recipe_of(const struct builder *builder, const struct build_system *system)
{
    const struct copy *source = &builder->project.was.source;
    return formatted("%s\n%s\n%s\n%s\n%s", builder->commit, system->name,
                     source_folder(builder, source), joined_words(&builder->recipe->options),
                     joined_words(&source->missing));
}

static const char *cached(const struct builder *builder, const struct build_system *system)
{
    return builder->recipe->skips_cache ? NULL : find_in_cache(recipe_of(builder, system));
}

static struct copy copy_side(const struct builder *builder, bool is_old)
{
    const struct repository *repository = &builder->project.repository;
    const char *folder = join_path(temporary_folder(NULL), basename(repository->top));
    return is_old ? copy_revision(repository, builder->commit, folder, NULL)
                  : copy_working_tree(repository, folder);
}

/* Each attempt has a copy of its own, since a build may change its source. Returns its log if it
 * fails, and else NULL. */
static const char *attempt(const struct builder *builder, const struct build_system *system,
                           bool is_old, struct project_build build)
{
    const struct project *project = &builder->project;
    const struct copy copy = copy_side(builder, is_old);
    give_history(&project->repository,
                 is_old ? builder->commit : find_object(&project->repository, "HEAD", "commit"),
                 copy.folder);
    build.source = join_path(
        copy.folder, source_folder(builder, is_old ? &project->was.source : &project->now.source));
    build.scratch = temporary_folder(NULL);
    build.log = temporary_file("");
    const bool succeeded = system->install(&build);
    const char *log = take_contents(build.log).bytes;
    remove_tree(copy.folder);
    remove_tree(build.scratch);
    return succeeded ? NULL : log;
}

static bool install(struct builder *builder, const struct build_system *system, bool is_old)
{
    struct installed *side = is_old ? &builder->project.was : &builder->project.now;
    const char *name = is_old ? builder->project.revision : "the working tree";
    const bool is_kept = is_old && !builder->recipe->skips_cache;
    const char *stage = is_old ? cached(builder, system) : NULL;
    const char *log = NULL;
    struct project_build build = {name, .options = &builder->recipe->options};
    if (stage) {
        say("%s: built before, with %s", name, system->title);
    } else {
        stage = build.stage = is_kept ? folder_for_cache() : temporary_folder(NULL);
        log = attempt(builder, system, is_old, build);
        /* An old release may have warnings that its compiler did not. */
        build.mutes_warnings = log && strstr(log, "[-Werror");
        log = build.mutes_warnings ? attempt(builder, system, is_old, build) : log;
    }
    struct words roots = WORDS(stage);
    if (!log)
        side->tree = tree_in(name, &roots, builder->choice);
    /* The working tree may well have lost all that it installed, which is a finding. */
    const bool is_empty = !log && is_old && !side->tree.count && !side->tree.libraries.count;
    if ((log || is_empty) && !builder->failure) {
        builder->log = log;
        builder->failure = formatted(log ? "%s does not build with %s"
                                         : "%s installs no header and no shared library with %s",
                                     name, system->title);
        if (side->source.missing.count)
            builder->failure = formatted("%s, and this clone lacks its submodule %s",
                                         builder->failure, names_text(&side->source.missing));
    }
    if (log || is_empty)
        return false;
    if (build.stage && is_kept) {
        roots = WORDS(keep_in_cache(recipe_of(builder, system), stage));
        side->tree = tree_in(name, &roots, builder->choice);
    }
    return true;
}

static _Noreturn void fail_to_build(const struct builder *builder)
{
    const struct words lines = split_at(builder->log ? builder->log : "", "\n");
    const uint32_t end = lines.count > LINES_SHOWN ? lines.count - LINES_SHOWN : 0;
    /* In a parallel build, the cause may lie well before the end. */
    for (uint32_t i = 0, shown = 0; i < lines.count; i++)
        if (i >= end || (strstr(lines.items[i], "error: ") && !shown++))
            say("| %s", lines.items[i]);
    fail("%s, so nothing was checked. --build-option and --build-system change how it is "
         "built. " OTHER_ROUTE,
         builder->failure);
}

static void require_recipe(const struct recipe *recipe)
{
    const struct build_system *system = build_systems;
    while (recipe->system && system->name && strcmp(system->name, recipe->system) != 0)
        system++;
    if (!system->name)
        fail("--build-system must be autotools, cmake, meson or make, not '%s'", recipe->system);
    if (recipe->source_folder && matches_pattern(recipe->source_folder, "@(/*|?(*/)..?(/*))"))
        fail("--source-dir must be a path from the top of the repository, not '%s'",
             recipe->source_folder);
}

struct project build_project(const struct repository *repository, const char *revision,
                             const struct recipe *recipe, const struct header_choice *choice)
{
    require_recipe(recipe);
    require_revision(repository, revision);
    struct builder builder = {{*repository, .revision = revision},
                              recipe,
                              choice,
                              .commit = find_object(repository, revision, "commit")};
    struct project *project = &builder.project;
    if (!builder.commit)
        fail("'%s' is not a commit", revision);
    project->was.source = copy_side(&builder, true);
    project->now.source = copy_side(&builder, false);
    const char *now = folder_to_build(&builder, &project->now.source);
    const char *was = folder_to_build(&builder, &project->was.source);
    /* One that built the old side before comes first. If it does so and the working tree then
     * fails, the fault is in the working tree. */
    for (int is_known = 1; is_known >= 0; is_known--)
        for (const struct build_system *system = build_systems; system->name; system++) {
            if (!may_use(&builder, was, system) || !may_use(&builder, now, system) ||
                (is_known && !cached(&builder, system)) || !install(&builder, system, true))
                continue;
            builder.failure = NULL;
            if (!install(&builder, system, false))
                fail_to_build(&builder);
            return *project;
        }
    if (builder.failure || !install(&builder, first_system(&builder, was), true) ||
        !install(&builder, first_system(&builder, now), false))
        fail_to_build(&builder);
    return *project;
}

static size_t shared_ending(const char *left, const char *right)
{
    size_t length = 0;
    for (const char *one = left + strlen(left), *other = right + strlen(right);
         one > left && other > right && *--one == *--other;)
        length++;
    return length;
}

/* The file with the same bytes, or else a template or a file that is much like it. */
static const char *source_of(const struct copy *source, const char *header)
{
    const char *best = NULL;
    size_t best_score = 0;
    const char *stem = stem_of(header);
    FOR_EACH (path, source->paths) {
        if (strncmp(basename(path), stem, strlen(stem)) != 0 || strcmp(stem_of(path), stem) != 0)
            continue;
        const char *file = join_path(source->folder, path);
        const size_t score = same_contents(file, header)
                                 ? 3 + shared_ending(path, header)
                                 : (size_t)resembles(header, file) + !is_header(path);
        best = score > best_score ? path : best;
        best_score = score > best_score ? score : best_score;
    }
    return best;
}

struct source_place place_in_source(const void *context, struct source_place place)
{
    const struct project *project = context;
    const char *path = place.file ? real_path(place.file) : "";
    const bool is_old = path_in_tree(&project->was.tree, path);
    const struct installed *side = is_old ? &project->was : &project->now;
    const struct tree_header *header = ctd_map_get_name(&side->tree.by_path, path);
    if (!header)
        return place;
    const char *source = source_of(&side->source, path);
    place.revision = is_old ? project->revision : source ? NULL : "installed";
    place.file = !source  ? header->name
                 : is_old ? source
                          : resolve_path(project->repository.top, source);
    return place;
}
