/* What to make of a name that means different things in the files of one build. */
#ifndef CLI_DATABASE_CONFLICTS_H
#define CLI_DATABASE_CONFLICTS_H

#include "cli/sources/database/commands.h"
#include "cli/sources/merge/merge.h"

struct build {
    struct merge merge;
    const struct compile_command **commands; /* for each part */
    struct disagreements disagreements;
};

/* For finish_merge, with a build as the context. */
const struct variant *settle_conflict(void *context, const struct variant *first);

#endif
