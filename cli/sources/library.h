/* What a built shared library offers to the programs that load it. */
#ifndef CLI_LIBRARY_H
#define CLI_LIBRARY_H

#include "cli/base/words.h"
#include "core/interface/model/interface.h"

/* Adds their exports. Fails the command unless each is a shared library for `target`. Returns
 * libtool's numbers, if there is one library and the name of its file gives them; else NULL. */
const char *read_libraries(const struct words *paths, const char *target,
                           struct ctd_interface *interface);

#endif
