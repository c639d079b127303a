/* What `ctdc diff` does where there is no interface, but only a lock of types. */
#ifndef CLI_TYPE_DIFF_H
#define CLI_TYPE_DIFF_H

#include "cli/locks/stored_lock.h"

/* Prints what was added, changed, broken or removed. Either section may be NULL. */
enum exit_code compare_sections(const struct stored_section *old, const struct stored_section *new);

/* The lock of types that a binary would give, with the places of its source. */
const struct stored_lock *lock_types_of(const char *path);

#endif
