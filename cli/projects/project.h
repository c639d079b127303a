/* Builds and installs a release and the working tree, each in a private copy. */
#ifndef CLI_PROJECT_H
#define CLI_PROJECT_H

#include "cli/git/repository.h"
#include "cli/packages/tree.h"

/* Any text may be NULL. */
struct recipe {
    const char *system;
    const char *source_folder; /* from the top */
    struct words options;
    bool skips_cache;
};

struct installed {
    struct tree tree;
    struct copy source;
};

struct project {
    struct repository repository;
    const char *revision;
    struct installed was;
    struct installed now;
};

/* Fails the command, with the end of the log, if no build system builds both. */
struct project build_project(const struct repository *repository, const char *revision,
                             const struct recipe *recipe, const struct header_choice *choice);

/* Names a place in an installed header by the file that it comes from. `context` is the project. */
struct source_place place_in_source(const void *context, struct source_place place);

/* The cache keeps the install trees of earlier releases. `recipe` says what was built and how, and
 * the compiler and the machine are added to it. Returns the tree's folder, or NULL. */
const char *find_in_cache(const char *recipe);

/* A new folder from which a tree can be moved into the cache. */
const char *folder_for_cache(void);

/* Moves it there if it can, and returns where it now is. */
const char *keep_in_cache(const char *recipe, const char *folder);

/* One build, in a private copy of the source. */
struct project_build {
    const char *name;    /* of the side, for messages */
    const char *source;  /* the folder of the build file */
    const char *scratch; /* for anything else */
    const char *stage;   /* that it installs into */
    const struct words *options;
    bool mutes_warnings;
    FILE *log;
};

struct build_system {
    const char *name;  /* as --build-system has it */
    const char *title; /* for messages */
    const char *files; /* any of which shows that a folder has it */
    bool (*install)(const struct project_build *build);
};

/* In the order in which they are tried. It ends with a NULL name. */
extern const struct build_system build_systems[];

bool has_build_system(const char *folder, const struct build_system *system);

#endif
