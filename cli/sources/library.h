/* What a built shared library offers to the programs that load it. */
#ifndef CLI_LIBRARY_H
#define CLI_LIBRARY_H

#include "core/interface/model/interface.h"

struct library {
    const char *soname;       /* or NULL */
    const char *version_info; /* libtool's, if the file's name gives it; or NULL */
};

/* Adds its exported symbols. Fails the command unless it is a shared library for `target`. */
struct library read_library(const char *path, const char *target, struct ctd_interface *interface);

#endif
