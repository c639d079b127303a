/* A git repository, and the questions that are put to it. None of them changes it. */
#ifndef CLI_REPOSITORY_H
#define CLI_REPOSITORY_H

#include "cli/base/process.h"

struct repository {
    const char *top; /* of the working tree */
    const char *git_dir;
};

/* The one that holds `folder`. Its `top` is NULL if there is none, and `complaint` says why. */
struct repository find_repository(const char *folder, const char **complaint);

struct answer ask_git(const struct repository *repository, struct words arguments);
struct answer feed_git(const struct repository *repository, struct words arguments,
                       const char *input);

/* What git prints, as a list of what ends in a NUL. Fails the command if git does. */
struct words list_from_git(const struct repository *repository, struct words arguments);

/* The id of the object that `name` stands for, or NULL. `type` is "commit", "tree" or "blob". */
const char *find_object(const struct repository *repository, const char *name, const char *type);

/* Fails the command, with the cause, unless it has that revision. */
void require_revision(const struct repository *repository, const char *name);

bool is_shallow(const struct repository *repository);

/* The last release before HEAD, which is never a tag of HEAD itself. Fails the command if there is
 * none. */
const char *last_release(const struct repository *repository);

/* A release that tags HEAD, or NULL. */
const char *own_release(const struct repository *repository);

/* The version in a release's tag, such as "2_5_0" in "R_2_5_0"; or NULL for any other name. */
const char *version_in_tag(const char *tag);

/* A copy of a revision or of the working tree. Paths are from the top. */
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
