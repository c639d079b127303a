/* Finds the type that the user means by a name. */
#ifndef CLI_LOOKUP_H
#define CLI_LOOKUP_H

#include "cli/sources/unit.h"

/* The name may be a bare tag, and may lack its namespaces. Fails the command if it is unknown. */
struct ctd_shape require_type(const struct unit *unit, const char *name);

#endif
