/* Runs the compiler with the plugin, to learn the types of some files. */
#ifndef CLI_COMPILER_H
#define CLI_COMPILER_H

#include "cli/base/process.h"

/* Files that are compiled together. */
struct compilation {
    const struct words *files;
    const struct words *flags;
    const char *revision;         /* of git, for messages; NULL for the working tree */
    const struct words *compiler; /* NULL for $CC */
    const char *database;         /* that says how to compile each file; or NULL */
};

/* Returns what lib/core/shape/dump.h describes. The compiler's own messages pass through. With
 * `probes`, which are C to follow the files, the dump has declarations and values too. */
struct contents dump_files(const struct compilation *compilation, const char *probes);

/* Compiles the files and then `text`, as far as the first error, and prints nothing. */
struct answer try_files(const struct compilation *compilation, const char *text);

/* The same with no files. */
struct answer try_text(struct words flags, const char *text);

/* What the preprocessor gives, with the definition of each macro. */
const char *preprocess_files(const struct compilation *compilation);

/* $CC, or else gcc. A compiler is a list of words. */
struct words default_compiler(void);

bool is_cxx_driver(const struct words *compiler);

/* The compiler itself is asked, since `cc` may be either. */
bool is_clang(const struct words *compiler);

/* Puts the GCC that the plugin was built for in its place, and drops the flags that GCC does not
 * know. Fails the command if the two are not for one machine. */
void stand_in_for_clang(struct words *compiler, struct words *flags);

/* Says that GCC reads the headers, if that has not been said. */
void tell_of_stand_in(void);

#endif
