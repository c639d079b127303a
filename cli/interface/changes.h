/* What a release adds to an interface, or changes in it, whether or not that breaks anything. */
#ifndef CLI_CHANGES_H
#define CLI_CHANGES_H

#include "cli/interface/gate.h"

/* Counts what `next`, the lock of the current release, adds or changes, and with `prints` lists it
 * too. */
void compare_declarations(struct gate *gate, const struct ctd_locked_interface *next, bool prints);

/* Whether a lock holds all that `next` does. A version number, the name of a parameter, and a fact
 * that the lock's format had no room for do not count. */
bool holds_all_of(const struct ctd_locked_interface *locked,
                  const struct ctd_locked_interface *next);

#endif
