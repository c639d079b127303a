/* A copy of a git revision that stands in for the working tree, to compile its headers. */
#ifndef CLI_REVISION_H
#define CLI_REVISION_H

#include "cli/git/repository.h"
#include "core/base/map.h"

struct revision {
    const char *name;
    struct repository repository;
    struct copy copy; /* gone at exit */
    struct ctd_map by_path;
    struct words searched; /* the folders that path_in_copy has led into the copy */
    bool falls_short;      /* is_copied_file has met a stand-in */
};

/* Of the repository that holds `file`. Fails the command, with the cause, if there is none. */
struct repository repository_of(const char *file);

/* Unless it `is_whole`, the copy has stand-ins for the files that headers seldom include. */
struct revision *open_revision(const char *name, const char *file, bool is_whole);

/* Whether a file can be read at this path of the copy. */
bool is_copied_file(struct revision *revision, const char *path);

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

/* `files` are the real paths that the revision's headers read. Fails the command if one is the
 * working tree's, or was copied or generated from a tracked file that has changed since. */
void refuse_stale_headers(struct revision *revision, const struct words *files);

/* Tells an installed copy from a mere namesake, as the C library's time.h is of a project's.
 * `source` need not exist. */
bool resembles(const char *header, const char *source);

/* "acme" for acme.h and for each usual name of its template, such as acme.h.in and acme.in.h. */
const char *stem_of(const char *path);

#endif
