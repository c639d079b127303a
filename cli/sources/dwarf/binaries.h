/* Objects, archives, executables and shared libraries as one unit. */
#ifndef CLI_DWARF_BINARIES_H
#define CLI_DWARF_BINARIES_H

#include "cli/sources/scope.h"
#include "cli/sources/unit.h"

/* Whether a file holds compiled code, and so is not for the compiler. */
bool is_binary(const char *path);

/* Its functions and variables are those that the files export. With a scope, each declaration that
 * an interface is to have gets a `header`. */
struct unit *load_binaries(const struct words *files, struct scope *scope);

#endif
