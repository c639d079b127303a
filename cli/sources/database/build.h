/* What the parts that read a compilation database share. Other code uses database.h. */
#ifndef CLI_DATABASE_BUILD_H
#define CLI_DATABASE_BUILD_H

#include "cli/sources/compiler.h"
#include "cli/sources/database/commands.h"
#include "cli/sources/merge/merge.h"

struct build {
    struct merge *merge;
    const struct compile_command **commands; /* for each part */
    struct disagreements disagreements;
};

/* With a build as the context: what to make of a name that means different things in its files. */
variant_choice settle_conflict;

/* These two stand in for preprocess_files and dump_files. */
const char *preprocess_with_clang(const struct compilation *compilation);
struct contents compile_with_clang(const struct compilation *compilation);

/* Adds the types of such an object as one part, if it has any. Returns its target, or NULL. */
const char *merge_object(struct merge *merge, const char *name, struct contents bytes);

#endif
