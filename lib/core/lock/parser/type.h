/* Parses a type in lock text. */
#ifndef CTD_LOCK_TYPE_H
#define CTD_LOCK_TYPE_H

#include "core/lock/parser/reader.h"

uint32_t ctd_read_type(struct ctd_lock_reader *reader);

/* Reads the members of a struct, union or enum, from after its '{' through its '}'. */
void ctd_read_body(struct ctd_lock_reader *reader, uint32_t type);

#endif
