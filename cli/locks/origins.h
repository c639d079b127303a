/* The block of a lock that lets a compile tell the types of a binary from its own. */
#ifndef CLI_ORIGINS_H
#define CLI_ORIGINS_H

#include "cli/locks/selection.h"

/* The exported symbols, and the header of each selected type, or else that --only chose it.
 * plugin/interface/origins.cc reads it.
 */
struct ctd_lock_entry origins_block(const struct unit *unit, const struct selection *selection);

#endif
