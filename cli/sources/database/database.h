/* The files of a compilation database as one unit. */
#ifndef CLI_DATABASE_H
#define CLI_DATABASE_H

#include "cli/sources/headers.h"

/* The compilation's `files` choose among the entries, and its flags follow those of each. With a
 * scope, this does for each entry what load_headers does; else what load_unit does. */
struct headers load_database(const struct compilation *compilation, struct scope *scope,
                             const struct ctd_interface *locked);

#endif
