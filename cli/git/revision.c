/* Maps the paths of the working tree onto the copy. */
#include "cli/git/revision.h"

#include "cli/base/paths.h"
#include "cli/base/process.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A submodule's headers are seen from the project in which the command was given. */
struct repository repository_of(const char *file)
{
    const char *folder = folder_of(absolute_path(file));
    const char *complaint;
    while (!is_folder(folder))
        folder = folder_of(folder);
    struct repository found = find_repository(folder, &complaint);
    if (!found.top)
        found = find_repository(folder_of(real_path(file)), &complaint);
    if (!found.top)
        fail("'%s' is not in a git repository (%s); without one, use 'ctdc lock --interface'", file,
             complaint);
    while (!path_within(found.top, real_path("."))) {
        const char *outer = first_line(
            ask_git(&found, WORDS("rev-parse", "--show-superproject-working-tree")).output.bytes);
        if (!*outer || !path_within(outer, real_path(".")))
            break;
        found = find_repository(outer, &complaint);
    }
    return found;
}

/* A wrong guess costs only time. */
static bool may_be_read(const char *path)
{
    const char *name = basename(path);
    const char *suffix = strrchr(name, '.');
    return stem_of(path) != name || strstr(path, "include/") ||
           (suffix && matches_pattern(suffix, ".@(H|inc|inl|def|ipp|tcc|git*)"));
}

struct revision *open_revision(const char *name, const char *file, bool is_whole)
{
    struct revision *revision = ctd_alloc(program_arena, 1, sizeof *revision);
    *revision = (struct revision){name, repository_of(file), .by_path.arena = program_arena};
    if (!*name || *name == '-' || !find_object(&revision->repository, name, "tree")) {
        const char *complaint;
        const struct repository inner = find_repository(folder_of(real_path(file)), &complaint);
        revision->repository = inner.top ? inner : revision->repository;
        require_revision(&revision->repository, name);
    }
    revision->copy = copy_revision(&revision->repository, name, temporary_folder(NULL),
                                   is_whole ? NULL : may_be_read);
    FOR_EACH (path, revision->copy.paths)
        ctd_map_add_name(&revision->by_path, path, revision);
    return revision;
}

bool is_copied_file(struct revision *revision, const char *path)
{
    struct stat status;
    revision->falls_short |= !stat(path, &status) && S_ISSOCK(status.st_mode);
    return is_file(path);
}

const char *path_from_top(const struct revision *revision, const char *path)
{
    const char *whole = absolute_path(path);
    for (const char *end = whole; *end;) {
        end = strchrnul(end + 1, '/');
        const char *start = real_path(text_between(whole, end));
        const char *below = path_within(revision->repository.top, start);
        if (below)
            return join_path(below, end + (*end == '/'));
    }
    return NULL;
}

/* An untracked link, such as one that a build makes, leads to the same place in the revision. */
static const char *counterpart(const struct revision *revision, const char *path)
{
    const char *below = path_from_top(revision, path);
    if (below && !exists(join_path(revision->copy.folder, below))) {
        const char *real = path_within(revision->repository.top, real_path(path));
        below = real ? real : below;
    }
    return below ? join_path(revision->copy.folder, below) : NULL;
}

bool revision_has(const struct revision *revision, const char *path)
{
    const char *copy = counterpart(revision, path);
    const char *below = copy ? path_below(revision->copy.folder, real_path(copy)) : NULL;
    return below && ctd_map_get_name(&revision->by_path, below);
}

bool is_ignored(const struct revision *revision, const char *path)
{
    return ask_git(&revision->repository, WORDS("check-ignore", "-q", "--", real_path(path)))
        .succeeded;
}

const char *path_in_copy(struct revision *revision, const char *path)
{
    const char *copy = counterpart(revision, path);
    if (copy)
        add_word(&revision->searched, is_folder(path) ? copy : folder_of(copy));
    return copy ? copy : path;
}

static bool leads_to_searched(const struct revision *revision, const char *folder)
{
    FOR_EACH (searched, revision->searched)
        if (path_within(folder, searched))
            return true;
    return false;
}

static bool is_no_folder(const char *path)
{
    return exists(path) && !is_folder(path);
}

/* A folder that the compiler searches is made anew, so that ".." from there stays in the copy. */
static void lend(const struct revision *revision, const char *path)
{
    const char *own = join_path(revision->repository.top, path);
    const char *copy = join_path(revision->copy.folder, path);
    FOR_EACH (missing, revision->copy.missing)
        if (path_within(missing, path))
            return;
    if (!path_within(revision->copy.folder, real_path(copy)) || link_target(copy) ||
        is_no_folder(copy))
        return;
    if (is_folder(own) && !link_target(own) &&
        (is_folder(copy) || leads_to_searched(revision, copy))) {
        FOR_EACH (name, names_in(own))
            lend(revision, join_path(path, name));
    } else if (!exists(copy) && !is_no_folder(folder_of(copy))) {
        const char *below = path_within(revision->repository.top, real_path(own));
        const bool is_linked =
            link_target(own) && below && exists(join_path(revision->copy.folder, below));
        make_folder(folder_of(copy));
        if (symlink(is_linked ? join_path(revision->copy.folder, below) : own, copy))
            fail("cannot make the link '%s': %s", copy, strerror(errno));
    }
}

static void lend_from(const struct revision *revision, const char *below)
{
    const char *top = join_path(revision->repository.top, below);
    const struct repository submodule = {top, join_path(top, ".git")};
    if (*below && !exists(submodule.git_dir))
        return;
    FOR_EACH (listed, list_from_git(*below ? &submodule : &revision->repository,
                                    WORDS("ls-files", "-z", "--others", "--directory"))) {
        const char *path = join_path(below, listed);
        lend(revision, matches_pattern(path, "*/") ? folder_of(path) : path);
    }
}

void lend_untracked(const struct revision *revision)
{
    lend_from(revision, "");
    FOR_EACH (submodule, revision->copy.submodules)
        lend_from(revision, submodule);
}
