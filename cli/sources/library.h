/* What a built shared library offers to the programs that load it. */
#ifndef CLI_LIBRARY_H
#define CLI_LIBRARY_H

#include "cli/base/words.h"
#include "core/interface/model/interface.h"

/* One that a program can load. It is false of a file that cannot be read. */
bool is_shared_library(const char *path);

/* Each fails the command unless the file is one. The second gives NULL if it has debug information,
 * and else why not. */
const char *target_of_library(const char *path);
const char *lack_of_types(const char *path);

/* Adds their exports. Fails the command unless each is a shared library for `target`, which may be
 * NULL. Returns libtool's numbers, if there is one library and the name of its file gives them;
 * else NULL. */
const char *read_libraries(const struct words *paths, const char *target,
                           struct ctd_interface *interface);

/* Gives each symbol the name that its source has. Those of a lock are read without it. */
void demangle_symbols(const struct ctd_interface *interface);

#endif
