/* An install tree: the headers, flags and shared libraries that one release installs. */
#ifndef CLI_TREE_H
#define CLI_TREE_H

#include "cli/verdict/verdict.h"

struct tree_header {
    const char *path;
    const char *name; /* as a program includes it */
    /* Whether it is compiled by itself if no other includes it. Such things as tables are not. */
    bool is_candidate;
    bool is_chosen;    /* by --headers and --except-headers */
    uint32_t mentions; /* by the directives of the others */
};

struct tree {
    const char *name; /* for messages */
    struct words roots;
    struct tree_header *headers; /* those that others mention least come first */
    uint32_t count;
    uint32_t capacity;
    struct ctd_map by_name;
    struct ctd_map by_path; /* real paths */
    struct words folders;   /* that are searched for headers */
    struct words flags;     /* that its users compile with, but for those folders */
    struct words libraries;
    const char *debug_folder; /* or NULL */
    const char *version;      /* or NULL */
};

/* Whether the operand is a folder, a package, or several with commas between them. */
bool names_tree(const char *operand);

/* Unpacks what has to be. Fails the command if there is no header and no library. */
struct tree open_tree(const char *operand, const struct header_choice *choice);

/* One that is in these folders, which are real paths. It may be empty. */
struct tree tree_in(const char *name, const struct words *roots,
                    const struct header_choice *choice);

/* The path from the root that holds it, or NULL. */
const char *path_in_tree(const struct tree *tree, const char *path);

/* The header of `tree` that a program would get in place of another tree's; or NULL. */
const struct tree_header *counterpart_in(const struct tree *tree, const struct tree_header *header);

/* What a release's own pkg-config files say of it. */
struct pc_facts {
    struct words folders; /* of -I, where the release itself has them */
    struct words flags;   /* all others, with those of what it requires */
    const char *version;  /* or NULL */
};

/* `roots` are the folders that hold the release. */
struct pc_facts read_pc_files(const struct words *paths, const struct words *roots);

/* Whether it is a package or a tarball, by its name or else by its first bytes. A static library is
 * none. */
bool is_package(const char *path);

/* Unpacks them all into one new folder, which is gone at exit, and returns it. It runs nothing, and
 * writes nothing elsewhere. Fails the command if one is damaged or too large. */
const char *unpack(const struct words *packages);

struct tree_job {
    const struct tree *was;
    const struct tree *now;
    struct comparison model; /* with all but its sides */
    struct words flags;
    struct words variants; /* each a further set of flags, as one text */
    bool is_unreleased;    /* the new tree, so that its SONAMEs may be placeholders */
};

/* Their headers, their libraries and any debug information. */
void compare_trees(const struct tree_job *job, struct verdict *verdict);

#endif
