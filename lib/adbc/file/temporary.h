/* Plain copies of files that cannot be read more than once as they are. */
#ifndef CTD_ADBC_TEMPORARY_H
#define CTD_ADBC_TEMPORARY_H

#include "adbc/base/scope.h"

#include <sys/types.h>

#define CTD_PEEKED_BYTES (1 << 16)

/* An empty file in TMPDIR, which has no name and goes with the scope. */
int ctd_temporary_file(struct ctd_scope *scope);

/* Reads CTD_PEEKED_BYTES, or what is left. */
size_t ctd_read_block(struct ctd_scope *scope, int descriptor, char *block, off_t offset);
void ctd_write_block(struct ctd_scope *scope, int descriptor, const char *block, size_t length);

/* All that is still to come from a pipe. */
int ctd_spooled(struct ctd_scope *scope, int descriptor);

/* The file itself, unless it is compressed with gzip or zstd. DuckDB could read those, but it takes
 * one that is cut short for a whole one. */
int ctd_unpacked(struct ctd_scope *scope, int descriptor);

/* A copy in UTF-8. */
int ctd_recoded(struct ctd_scope *scope, int descriptor, const char *encoding);

#endif
