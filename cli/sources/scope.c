/* Decides once for each header whether it is in scope. */
#include "cli/sources/scope.h"

#include "cli/base/paths.h"

#include <fnmatch.h>
#include <string.h>
#include <unistd.h>

struct scope *new_scope(const struct words *files, const struct header_choice *choice)
{
    struct scope *scope = ctd_alloc(program_arena, 1, sizeof *scope);
    *scope = (struct scope){.choice = choice, .verdicts.arena = program_arena};
    FOR_EACH (given, *files) {
        const char *file = real_path(given);
        const char *folder = folder_of(absolute_path(given));
        add_word(&scope->files, file);
        add_new_word(&scope->folders, folder_of(file));
        add_new_word(&scope->folders, real_path(folder));
        add_new_word(&scope->folders, folder);
    }
    return scope;
}

struct scope *scope_of_names(const struct ctd_map *names, const struct words *folders)
{
    static const struct header_choice no_choice;
    struct scope *scope = new_scope(folders, &no_choice);
    scope->names = names;
    scope->folders = *folders;
    return scope;
}

/* A pattern may start at any folder of the path, so it need not say where the tree lies. */
static bool matches_path(const struct words *patterns, const char *path)
{
    FOR_EACH (pattern, *patterns) {
        while (!strncmp(pattern, "./", 2) || !strncmp(pattern, "../", 3))
            pattern = strchr(pattern, '/') + 1;
        for (const char *rest = path; rest; rest = strchr(rest + 1, '/'))
            if (!fnmatch(pattern, rest + (*rest == '/' && *pattern != '/'), 0))
                return true;
    }
    return false;
}

bool matches_header(const struct scope *scope, const struct words *patterns, const char *header)
{
    for (uint32_t i = 0; patterns->count && i < scope->folders.count; i++)
        if (matches_path(patterns, formatted("%s/%s", scope->folders.items[i], header)))
            return true;
    return false;
}

bool may_choose(const struct header_choice *choice, const char *path)
{
    return !matches_path(&choice->excepted, path) &&
           (!choice->patterns.count || matches_path(&choice->patterns, path));
}

void require_headers(const struct scope *scope, const struct words *patterns)
{
    FOR_EACH (pattern, *patterns) {
        bool matches = false;
        FOR_EACH (header, scope->taken)
            matches |= matches_path(&(struct words){&pattern, 1, 1}, header);
        if (!matches)
            fail("--headers '%s' matches no header that the files include", pattern);
    }
}

/* From the outermost folder that holds it, or NULL. */
static const char *name_below_folders(const struct scope *scope, const char *path)
{
    const char *name = NULL;
    FOR_EACH (folder, scope->folders) {
        const char *rest = path_below(folder, path);
        name = rest && (!name || rest < name) ? rest : name;
    }
    return name;
}

/* The file and its own folder say enough, and nothing of this machine. */
static const char *name_outside(const char *path)
{
    const char *slash = strrchr(folder_of(path), '/');
    return slash ? path + strlen(folder_of(path)) - strlen(slash) + 1 : path;
}

/* -isystem may lead to a library's own headers, but /usr/include has everybody's. */
static bool holds_c_library(const char *folder, size_t length)
{
    return !access(formatted("%.*sstdio.h", (int)length, folder), F_OK);
}

static const char *judge(struct scope *scope, const struct source_place *place)
{
    const struct header_choice *choice = scope->choice;
    const char *path = real_path(place->file);
    if (scope->names) {
        if (ctd_map_get_name(scope->names, path))
            add_word(&scope->taken, path);
        return ctd_map_get_name(scope->names, path);
    }
    /* A link in the folders is the library's header, wherever it leads. */
    const char *spelled = absolute_path(place->file);
    spelled = name_below_folders(scope, spelled) ? spelled : path;
    const char *below = name_below_folders(scope, spelled);
    const char *name = below ? below : name_outside(path);
    const bool may_be_taken = !place->is_system || choice->takes_system_headers ||
                              (below && !holds_c_library(spelled, (size_t)(below - spelled)));
    if (matches_path(&choice->excepted, path) || matches_path(&choice->excepted, spelled))
        return NULL;
    if (has_word(&scope->files, path) ||
        (choice->patterns.count
             ? matches_path(&choice->patterns, path) || matches_path(&choice->patterns, spelled)
             : below && may_be_taken)) {
        add_word(&scope->taken, path);
        return name;
    }
    if (!place->is_system && strcmp(basename(path), "ctdc.h") != 0)
        add_new_word(&scope->left_out, name);
    return NULL;
}

const char *header_of(struct scope *scope, const struct source_place *place)
{
    /* "<built-in>" is no file, and the probes of macros are the standard input. */
    if (!place || !place->file || *place->file == '<')
        return NULL;
    const char *header = ctd_map_get_name(&scope->verdicts, place->file);
    if (!header) {
        header = judge(scope, place);
        ctd_map_add_name(&scope->verdicts, place->file, (void *)(header ? header : ""));
    }
    return header && *header ? header : NULL;
}
