/* The build systems that ctdc can drive. */
#ifndef CLI_SYSTEMS_H
#define CLI_SYSTEMS_H

#include "cli/base/words.h"

#include <stdio.h>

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
