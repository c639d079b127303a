/* The lock that a binary would give, made in memory. */
#ifndef CLI_BINARY_LOCK_H
#define CLI_BINARY_LOCK_H

#include "cli/locks/stored_lock.h"

/* Its places are those of the binary's source. Adds to `undescribed` the symbols that it exports
 * with no debug information. */
struct stored_lock *lock_binary(const char *path, bool with_interface, struct words *undescribed);

#endif
