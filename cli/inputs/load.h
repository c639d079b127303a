/* The one way in for C's types, from whatever kind of file the user names. */
#ifndef CLI_LOAD_H
#define CLI_LOAD_H

#include "cli/sources/headers.h"

/* Compiles the files together, or each as the database says, or reads them if they are binaries. */
const struct unit *load_unit(const struct compilation *compilation);

/* Of one file. */
const struct unit *load_file(const char *path, const struct words *flags);

/* The same as load_unit, with all else that the files declare. The rest is as for load_headers. */
struct headers load_interface(const struct compilation *compilation, struct scope *scope,
                              const struct ctd_interface *locked);

/* The type that the user means. The name may be a bare tag, and may lack its namespaces. Fails the
 * command if it is unknown. */
struct ctd_shape require_type(const struct unit *unit, const char *name);

#endif
