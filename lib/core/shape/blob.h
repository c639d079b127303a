/* A shape as one block of bytes, which CTDC_DESCRIBE puts into programs.
 *
 * A header is followed by the table's types, members, notes and strings, with the columns that
 * blob.c lists and no padding, in the reader's byte order. Programs outlive libraries, so a change
 * to those columns needs a new version, and the old ones must still open. */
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

/* The table goes on using the bytes for its strings. It trusts all but the header's first words.
 * Returns the blob's size, or 0 if it is no blob of a version that this code knows. */
size_t ctd_blob_open(struct ctd_arena *arena, const void *bytes, struct ctd_table *table,
                     struct ctd_shape *shape);

#endif
