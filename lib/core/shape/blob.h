/* A shape as one block of bytes, which CTDC_DESCRIBE puts into programs.
 *
 * A header is followed by the table's types, members, notes and strings as shape.h lays them out,
 * in the reader's byte order. Version 1 has no notes, and a table with none is written in it.
 * Programs outlive libraries, so a change to any of these needs a new
 * version, and the old ones must still open. */
#ifndef CTD_BLOB_H
#define CTD_BLOB_H

#include "core/shape/shape.h"

#define CTD_BLOB_ALIGNMENT 8

struct ctd_blob {
    const void *bytes; /* aligned to CTD_BLOB_ALIGNMENT */
    size_t size;
};

/* Holds the whole table. With `for_target` it is in the table's byte order, else in the host's. */
struct ctd_blob ctd_blob_encode(struct ctd_arena *arena, const struct ctd_shape *shape,
                                bool for_target);

/* Points `table` and `shape` into the bytes, at no cost. It trusts all but the header's first
 * words. Returns the blob's size, or 0 if it is no blob of a version that this code knows. */
size_t ctd_blob_open(const void *bytes, struct ctd_table *table, struct ctd_shape *shape);

#endif
