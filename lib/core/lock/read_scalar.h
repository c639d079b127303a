/* Parses the types in lock text that hold no other. */
#ifndef CTD_LOCK_READ_SCALAR_H
#define CTD_LOCK_READ_SCALAR_H

#include "core/lock/reader.h"

uint32_t ctd_read_scalar(struct ctd_lock_reader *reader);

#endif
