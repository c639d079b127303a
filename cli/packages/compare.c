/* Each pair of groups is one comparison. The first has the libraries' symbols and comes last, so a
 * function that is gone is reported where it was declared. The others only look symbols up. */
#include "cli/packages/groups.h"

#include "cli/base/paths.h"
#include "cli/sources/library.h"

#include <stdlib.h>
#include <string.h>

struct session {
    const struct tree_job *job;
    struct verdict *verdict;
    struct pairing pairing;
    struct words was_libraries; /* for the target of the headers */
    struct words now_libraries;
    struct comparison *main;
    struct comparison *debugged; /* while it is compared */
};

static struct comparison *new_comparison(const struct session *session)
{
    struct comparison *comparison = ctd_alloc(program_arena, 1, sizeof *comparison);
    *comparison = session->job->model;
    comparison->is_one_of_several = true;
    return comparison;
}

static struct compilation compilation_of(const struct view *view, enum manner manner,
                                         const struct group *group)
{
    struct words *files = ctd_alloc(program_arena, 1, sizeof *files);
    struct words *flags = ctd_alloc(program_arena, 1, sizeof *flags);
    *flags = both_words(flags_for(view, manner), WORDS("-w"));
    FOR_EACH (header, group->files)
        add_word(files, header->path);
    return (struct compilation){files, flags, .revision = view->tree->name};
}

static struct scope *scope_of(const struct tree *tree, const struct group *group)
{
    struct ctd_map *names = ctd_alloc(program_arena, 1, sizeof *names);
    names->arena = program_arena;
    FOR_EACH (header, group->owned)
        if (header->is_chosen)
            ctd_map_add_name(names, real_path(header->path), (void *)header->name);
    return scope_of_names(names, &tree->folders);
}

static struct words libraries_for(const struct tree *tree, const char *target)
{
    struct words own = {0};
    struct words others = {0};
    FOR_EACH (path, tree->libraries) {
        const bool is_own = !strcmp(target_of_library(path), target);
        add_word(is_own ? &own : &others, is_own ? path : path_in_tree(tree, path));
    }
    if (own.count && others.count)
        add_unchecked(
            formatted("%s in '%s', as not built for %s", names_text(&others), tree->name, target));
    return own.count ? own : tree->libraries;
}

static void choose_libraries(struct session *session, const char *target)
{
    if (!session->job->was->libraries.count || !session->job->now->libraries.count)
        return;
    session->was_libraries = libraries_for(session->job->was, target);
    session->now_libraries = libraries_for(session->job->now, target);
}

static void share_exports(const struct session *session, struct comparison *comparison)
{
    comparison->was.locked->interface.exports = session->main->was.locked->interface.exports;
    comparison->now.headers.unit->interface.exports =
        session->main->now.headers.unit->interface.exports;
}

/* A project may give its main branch the version 0. That is no new SONAME, and excuses nothing. */
static void restore_sonames(const struct comparison *comparison)
{
    const struct ctd_upgrade upgrade = {&comparison->was.locked->interface.exports,
                                        &comparison->now.headers.unit->interface.exports};
    for (uint32_t i = 0; i < upgrade.was->library_count; i++) {
        const struct ctd_library *was = upgrade.was->libraries[i];
        struct ctd_library *now = (struct ctd_library *)ctd_successor_of(upgrade, was);
        if (!now || !now->soname || !was->soname || !matches_pattern(now->soname, "*.so.0") ||
            strncmp(now->soname, was->soname, strlen(now->soname) - 1) != 0 ||
            !strcmp(now->soname, was->soname))
            continue;
        add_to_summary(
            formatted("The SONAME %s is taken for a placeholder, and %s for the real one.",
                      now->soname, was->soname),
            NULL, NULL);
        now->soname = was->soname;
    }
}

static struct comparison *load_pair(struct session *session, const struct pair *pair)
{
    struct comparison *comparison = new_comparison(session);
    const struct tree_job *job = session->job;
    const struct compilation was = compilation_of(&session->pairing.was, pair->manner, &pair->was);
    const struct compilation now = compilation_of(&session->pairing.now, pair->manner, &pair->now);
    struct head_start *start = start_headers(&now, scope_of(job->now, &pair->now));
    comparison->was = (struct side){
        job->was->name, .headers = load_headers(&was, scope_of(job->was, &pair->was), NULL)};
    if (!session->main) {
        choose_libraries(session, comparison->was.headers.unit->target);
        add_libraries(&comparison->was, &session->was_libraries);
    }
    comparison->now = (struct side){
        job->now->name, .headers = finish_headers(start, NULL, lock_old_side(comparison))};
    if (session->main)
        share_exports(session, comparison);
    else
        add_libraries(&comparison->now, &session->now_libraries);
    if (!session->main && job->is_unreleased)
        restore_sonames(comparison);
    return comparison;
}

static struct words with_types(const struct tree *tree, const struct words *libraries)
{
    struct words described = {0};
    setenv("CTDC_DEBUG_DIR", tree->debug_folder ? tree->debug_folder : tree->roots.items[0], 1);
    FOR_EACH (library, *libraries)
        if (!lack_of_types(library))
            add_word(&described, library);
    return described;
}

static struct side load_types(const struct session *session, const struct tree *tree,
                              const struct words *libraries)
{
    const struct words files = with_types(tree, libraries);
    struct settings settings = {.libraries = *libraries};
    struct side side = side_of_files(
        &(struct compilation){.files = &files, .flags = &(struct words){0}}, &settings, NULL);
    side.name = tree->name;
    if (!session->main)
        add_libraries(&side, libraries);
    return side;
}

/* 0 for a type of somebody else's, of which a library may be built with a newer copy. */
static uint64_t size_in(const struct side *side, const char *name)
{
    const struct ctd_interface *interface = &side->headers.unit->interface;
    const uint32_t type = ctd_find_tagged(interface, name);
    const struct ctd_declaration *declaration = ctd_find_declaration(interface, name);
    return type == CTD_NONE || !declaration || !declaration->header
               ? 0
               : interface->table->types[type].size;
}

static bool is_undeclared(const struct side *side, const struct ctd_declaration *declaration)
{
    return is_linked_kind(declaration) &&
           !ctd_find_declaration(&side->headers.unit->interface, ctd_symbol_of(declaration));
}

/* Whether it knows anything of the new release that `screen` would let through. */
static bool adds_to_headers(const struct side *debugged, const struct side *headers)
{
    const struct ctd_interface *described = &debugged->headers.unit->interface;
    for (uint32_t i = 0; i < described->count; i++) {
        const struct ctd_declaration *declaration = described->declarations[i];
        const uint64_t size =
            declaration->kind == CTD_DECLARES_TYPE ? size_in(debugged, declaration->name) : 0;
        if (size
                ? size_in(headers, declaration->name) && size_in(headers, declaration->name) != size
                : is_undeclared(headers, declaration))
            return true;
    }
    return false;
}

/* NULL unless both sides have debug information, and it is of use. */
static struct comparison *load_debugged(const struct session *session)
{
    const struct tree_job *job = session->job;
    if (!with_types(job->was, &session->was_libraries).count ||
        !with_types(job->now, &session->now_libraries).count)
        return NULL;
    struct comparison *comparison = new_comparison(session);
    comparison->now = load_types(session, job->now, &session->now_libraries);
    if (session->main && !adds_to_headers(&comparison->now, &session->main->now))
        return NULL;
    comparison->was = load_types(session, job->was, &session->was_libraries);
    return comparison;
}

/* Beside headers, debug information also has all that is private. It adds two things: a struct
 * that the library no longer lays out as its header does, and what is exported but not declared. */
static struct screening screen(void *context, const struct ctd_break *found)
{
    const struct session *session = context;
    const struct ctd_declaration *was = found->sides[CTD_CONTRACT];
    const struct comparison *headers = session->main;
    const struct comparison *debugged = session->debugged;
    if (!debugged)
        return (struct screening){.is_dropped = is_own_version(found, session->job->was->version,
                                                               session->job->now->version)};
    if (was->kind == CTD_DECLARES_TYPE)
        return (struct screening){
            .is_dropped = !size_in(&headers->was, was->name) ||
                          !size_in(&headers->now, was->name) ||
                          !size_in(&debugged->now, was->name) ||
                          size_in(&headers->was, was->name) != size_in(&debugged->was, was->name) ||
                          size_in(&headers->now, was->name) == size_in(&debugged->now, was->name),
            .note = "the library was built so, although its header says otherwise"};
    return (struct screening){.is_dropped = !is_undeclared(&headers->was, was),
                              .is_spared = true,
                              .note = "the library exports it, but no header declares it"};
}

static void compare_libraries_alone(struct session *session)
{
    const struct tree_job *job = session->job;
    if (job->was->libraries.count)
        choose_libraries(session, target_of_library(job->was->libraries.items[0]));
    if (!session->was_libraries.count)
        fail("'%s' has no header, and '%s' no shared library, so there is nothing to compare",
             job->was->name, job->now->name);
    session->main = load_debugged(session);
    if (!session->main) {
        session->main = new_comparison(session);
        session->main->was = side_of_symbols(&session->was_libraries);
        session->main->now = side_of_symbols(&session->now_libraries);
        add_word(&session->verdict->gate.release.unchecked, "the types");
        add_unchecked(
            formatted("types and prototypes, as '%s' has no header and no debug information",
                      job->was->name));
    }
    add_comparison(session->verdict, session->main, lists_changes());
}

static void compare_pairs(struct session *session)
{
    const struct pairing *pairing = &session->pairing;
    session->main = load_pair(session, &pairing->pairs[0]);
    for (uint32_t i = 1; i < pairing->count; i++)
        add_comparison(session->verdict, load_pair(session, &pairing->pairs[i]), lists_changes());
    add_comparison(session->verdict, session->main, lists_changes());
    session->debugged = load_debugged(session);
    if (session->debugged) {
        lock_old_side(session->debugged);
        share_exports(session, session->debugged);
        add_review(session->verdict, session->debugged);
    }
    session->debugged = NULL;
}

static void compare_variant(struct session *session, const char *variant)
{
    const struct words flags = both_words(session->job->flags, split_words(variant, "--also"));
    const uint32_t unusable = session->pairing.unusable.count;
    session->pairing = pair_headers(session->job->was, session->job->now, &flags);
    const struct pairing *pairing = &session->pairing;
    const struct answer plain = try_text(flags, "#include <limits.h>\n");
    if (!plain.succeeded || !pairing->count)
        fail("the headers cannot be compiled with %s (%s)", variant,
             pairing->unusable.count ? error_of(pairing, pairing->unusable.items[0])
                                     : first_line(plain.errors));
    session->verdict->variant = variant;
    for (uint32_t i = 0; i < pairing->count; i++)
        add_comparison(session->verdict, load_pair(session, &pairing->pairs[i]), false);
    report_broken(pairing, session->verdict);
    session->verdict->variant = NULL;
    add_to_summary(formatted("Also compared with %s.", variant), NULL, NULL);
    if (pairing->unusable.count > unusable)
        add_unchecked(formatted("with %s, %s that compile without it", variant,
                                counted(pairing->unusable.count - unusable, "header")));
    session->pairing.unusable.count = unusable;
}

static void report_lost_libraries(const struct session *session)
{
    const struct tree_job *job = session->job;
    for (uint32_t i = 0; !job->now->libraries.count && i < job->was->libraries.count; i++)
        add_file_break(session->verdict, basename(job->was->libraries.items[i]), CTD_BINARY,
                       (struct source_place){0}, "the library is gone");
    if (!job->was->libraries.count)
        add_unchecked(formatted("exported symbols, as '%s' has no shared library", job->was->name));
}

void compare_trees(const struct tree_job *job, struct verdict *verdict)
{
    struct session session = {.job = job, .verdict = verdict};
    verdict->screen = screen;
    verdict->context = &session;
    verdict->versions[CTD_CONTRACT] = job->was->version;
    verdict->versions[CTD_PRODUCER] = job->now->version;
    session.pairing = pair_headers(job->was, job->now, &job->flags);
    const struct pairing *pairing = &session.pairing;
    if (pairing->count)
        compare_pairs(&session);
    else if (pairing->unusable.count)
        fail("no header of '%s' can be compiled (%s)", job->was->name,
             error_of(pairing, pairing->unusable.items[0]));
    else if (job->model.settings.headers.patterns.count && job->was->count)
        fail("--headers matches no header of '%s'", job->was->name);
    else
        compare_libraries_alone(&session);
    report_broken(pairing, verdict);
    for (uint32_t i = 0; i < pairing->count; i++)
        report_gone_and_dependent(pairing, &pairing->pairs[i], verdict);
    report_lost_libraries(&session);
    tell_of_unusable(pairing);
    const struct pairing plain = *pairing;
    FOR_EACH (variant, job->variants)
        compare_variant(&session, variant);
    refuse_changed_unusable(&plain, &verdict->gate);
    verdict->screen = NULL;
}
