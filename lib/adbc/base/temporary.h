/* Reading files, and plain copies of those that cannot be read more than once as they are. */
#ifndef CTD_ADBC_TEMPORARY_H
#define CTD_ADBC_TEMPORARY_H

#include "adbc/base/scope.h"

#include <sys/types.h>

#define CTD_PEEKED_BYTES (1 << 16)

/* An empty file in TMPDIR, which has no name and goes with the scope. `action`, which may be NULL,
 * says in a failure what it was for. */
int ctd_temporary_file(struct ctd_scope *scope, const char *action);

/* A new folder there, which is removed with the scope if it is empty by then. */
const char *ctd_temporary_folder(struct ctd_scope *scope);

/* Reads `size` bytes, or what is left. */
size_t ctd_read_at(struct ctd_scope *scope, int descriptor, char *bytes, size_t size, off_t offset);

/* Writes the whole of one open file to another. */
void ctd_copy_file(struct ctd_scope *scope, int from, int to, const char *action);

/* All that is still to come from a pipe. */
int ctd_spooled(struct ctd_scope *scope, int descriptor);

/* The file itself, unless it is compressed with gzip or zstd. DuckDB could read those, but it takes
 * one that is cut short for a whole one. */
int ctd_unpacked(struct ctd_scope *scope, int descriptor);

/* A copy in UTF-8. */
int ctd_recoded(struct ctd_scope *scope, int descriptor, const char *encoding);

#endif
