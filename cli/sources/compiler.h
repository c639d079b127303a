/* Runs the compiler with the plugin, to learn the types of some files. */
#ifndef CLI_COMPILER_H
#define CLI_COMPILER_H

#include "cli/base/files.h"
#include "cli/base/words.h"

/* Returns what lib/core/lock/dump.h describes. The compiler's own messages pass through. */
struct contents dump_files(const struct words *files, const struct words *flags);

#endif
