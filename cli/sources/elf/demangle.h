/* C++'s names, in the one spelling that the demangler gives them. */
#ifndef CLI_ELF_DEMANGLE_H
#define CLI_ELF_DEMANGLE_H

#include "core/base/arena.h"

/* `symbol` itself if it is not mangled. */
const char *demangled(struct ctd_arena *arena, const char *symbol);

/* Of a constructor or destructor, the one that makes or ends a whole object; else `symbol`. */
const char *whole_object_symbol(struct ctd_arena *arena, const char *symbol);

/* A class as GCC or Clang names it in debug information: "Pool<const long unsigned int *>" becomes
 * "Pool<unsigned long const*>". */
const char *respelled(struct ctd_arena *arena, const char *name);

#endif
