/* Reads a binding from whatever kind of file holds it. */
#ifndef CLI_BINDINGS_SOURCES_H
#define CLI_BINDINGS_SOURCES_H

#include "cli/bindings/binding.h"

/* The flags are for a binding that is itself a header. */
struct binding load_binding(const char *path, const struct words *flags);

/* Whether its names are never C's as they are written: it is Python, Go or Fortran source. */
bool needs_translation(const char *path);

bool is_bpf(const char *path);

#endif
