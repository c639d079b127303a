/* The headers of a git revision, copied to a temporary folder. Neither the working tree nor the
 * index is changed. */
#ifndef CLI_REVISION_H
#define CLI_REVISION_H

#include "cli/base/words.h"
#include "core/base/map.h"

struct revision {
    const char *name;
    const char *top;  /* of the working tree */
    const char *copy; /* the folder that stands for it; gone at exit */
    struct ctd_map by_path;
    struct ctd_map by_base_name;
    struct revision_file *links;
    struct words paths;    /* of all its files, from the top */
    struct words borrowed; /* from the working tree, as paths from the top */
};

/* Of the repository that holds `file`. Fails the command, with the cause, if there is none. */
struct revision *open_revision(const char *name, const char *file);

bool revision_has(const struct revision *revision, const char *path);

/* Whether git ignores the file, as it does what a build makes. */
bool is_ignored(const struct revision *revision, const char *path);

/* Copies these files, and whatever they may include. One that the revision lacks comes from the
 * working tree, as does an included file that lies in one of `folders` there. */
void copy_headers(struct revision *revision, const struct words *paths,
                  const struct words *folders);

/* Where the copy has what the working tree has at `path`; a path outside the tree is its own. */
const char *path_in_copy(const struct revision *revision, const char *path);

#endif
