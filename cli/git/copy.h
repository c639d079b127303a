/* Copies of a revision and of the working tree. Neither that tree nor the index is changed. */
#ifndef CLI_GIT_COPY_H
#define CLI_GIT_COPY_H

#include "cli/git/repository.h"

/* Paths are from the top. */
struct copy {
    const char *folder;
    struct words paths;      /* of its files and links */
    struct words submodules; /* that were copied */
    struct words missing;    /* submodules whose commit this clone does not have */
    bool (*is_wanted)(const char *path);
};

/* `folder` is a real path, and need not exist. A file that `is_wanted` refuses may get a stand-in:
 * a socket, which takes its place but cannot be opened. A compiler that so much as looks for it
 * fails, where it would search on for a file that is missing. With NULL, all are wanted. */
struct copy copy_revision(const struct repository *repository, const char *name, const char *folder,
                          bool (*is_wanted)(const char *path));

/* It has each file that git does not ignore, added or not. */
struct copy copy_working_tree(const struct repository *repository, const char *folder);

/* Makes the copy a clone at that commit, for a build that asks git for its version. */
void give_history(const struct repository *repository, const char *commit, const char *folder);

#endif
