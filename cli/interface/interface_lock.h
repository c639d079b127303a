/* The lock of an interface: makes one, verifies it, or brings it up to date. */
#ifndef CLI_INTERFACE_LOCK_H
#define CLI_INTERFACE_LOCK_H

#include "cli/interface/settings.h"
#include "cli/locks/request.h"

/* Returns the exit status. */
int run_interface_lock(struct request *request, const struct settings *given);

#endif
