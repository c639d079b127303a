/* Configurations: the values of the macros that pick a section, beside its target. */
#ifndef CLI_CONFIGURATION_H
#define CLI_CONFIGURATION_H

#include "cli/locks/stored_lock.h"
#include "cli/sources/compiler.h"

/* Those that the lock, which may be NULL, already names. */
struct words macros_of_lock(const struct stored_lock *lock);

/* What follows the target in a section's name: " with LEVEL=2 !USE_GPS", or "" for no macros. The
 * values are those after the files. */
const char *read_configuration(const struct words *macros, const struct compilation *compilation);

/* Gives each section the values of `configuration` for the macros that the lock did not name. */
void adopt_macros(struct stored_lock *lock, const char *configuration);

#endif
