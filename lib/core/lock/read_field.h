/* Parses a field's place and marks. */
#ifndef CTD_LOCK_READ_FIELD_H
#define CTD_LOCK_READ_FIELD_H

#include "core/lock/reader.h"

/* Reads from the width of a bit-field to the end of the statement. */
void ctd_read_place(struct ctd_lock_reader *reader, struct ctd_pending_member *pending);

/* Makes the pending members from `first` on the members of `type`. */
void ctd_commit_members(struct ctd_lock_reader *reader, uint32_t type, uint32_t first);

#endif
