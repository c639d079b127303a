/* Builds and installs a release and the working tree, each in a private copy. */
#ifndef CLI_PROJECT_H
#define CLI_PROJECT_H

#include "cli/git/copy.h"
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

/* A place in an installed header, as one in the file that it was copied or generated from. */
struct source_place place_in_source(const struct project *project, struct source_place place);

#endif
