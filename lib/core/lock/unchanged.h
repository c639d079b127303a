/* A short cut for the commonest case: a locked type that has not changed. */
#ifndef CTD_LOCK_UNCHANGED_H
#define CTD_LOCK_UNCHANGED_H

#include "core/lock/section.h"

/* True if the entry is, byte for byte, what would be written for `shape` under a plain layout rule.
 * It is then neither damaged nor broken. False says nothing: open the entry and check it. */
bool ctd_entry_is_unchanged(const struct ctd_lock_section *section,
                            const struct ctd_lock_entry *entry, const struct ctd_shape *shape);

#endif
