/* Clang cannot load the plugin, so the types of its files come from their debug information. */
#ifndef CLI_DATABASE_CLANG_H
#define CLI_DATABASE_CLANG_H

#include "cli/sources/compiler.h"
#include "cli/sources/merge/merge.h"

/* These two stand in for preprocess_files and dump_files. */
const char *preprocess_with_clang(const struct compilation *compilation);
struct contents compile_with_clang(const struct compilation *compilation);

/* Adds the types of such an object as one part, if it has any. Returns its target, or NULL. */
const char *merge_object(struct merge *merge, const char *name, struct contents bytes);

#endif
