/* The files of a compilation database as one unit. */
#ifndef CLI_DATABASE_H
#define CLI_DATABASE_H

#include "cli/sources/database/commands.h"
#include "cli/sources/headers.h"
#include "cli/sources/merge/merge.h"

/* The compilation's `files` choose among the entries, and its flags follow those of each. With a
 * scope, this does for each entry what load_headers does; else what load_unit does. */
struct headers load_database(const struct compilation *compilation, struct scope *scope,
                             const struct ctd_interface *locked);

/* The rest is for this folder alone. */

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
