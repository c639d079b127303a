/* A copy of a git revision that stands in for the working tree, to compile its headers. */
#ifndef CLI_REVISION_H
#define CLI_REVISION_H

#include "cli/git/copy.h"
#include "core/base/map.h"

struct revision {
    const char *name;
    struct repository repository;
    struct copy copy; /* gone at exit */
    struct ctd_map by_path;
    struct words searched; /* the folders that path_in_copy has led into the copy */
};

/* Of the repository that holds `file`. Fails the command, with the cause, if there is none. */
struct repository repository_of(const char *file);

struct revision *open_revision(const char *name, const char *file);

/* The path from the top of the working tree, with the links in that tree left as they are, since
 * the revision may have others. NULL if it lies elsewhere. */
const char *path_from_top(const struct revision *revision, const char *path);

/* Whether the path, in the working tree, leads to a file of the revision's own. */
bool revision_has(const struct revision *revision, const char *path);

/* Whether git ignores the file, as it does what a build makes. */
bool is_ignored(const struct revision *revision, const char *path);

/* Where the copy has what the working tree has at `path`; a path outside the tree is its own. */
const char *path_in_copy(struct revision *revision, const char *path);

/* Links into the copy what git does not track, since headers need what a build generates. */
void lend_untracked(const struct revision *revision);

#endif
