/* What ctdc itself reads and changes in the bytes of a Parquet file. */
#ifndef CTD_ADBC_PARQUET_BYTES_H
#define CTD_ADBC_PARQUET_BYTES_H

#include "adbc/base/temporary.h"

/* Whether each page of a run, which is one column of a row group, matches any checksum that it has.
 * It releases `scratch`. */
bool ctd_are_pages_sound(struct ctd_scope *scope, struct ctd_arena *scratch, int descriptor,
                         off_t start, off_t size);

/* DuckDB cuts every time to microseconds, except a local timestamp in nanoseconds, and has no
 * option against that. So it is shown the other columns as types that it leaves alone. */
enum ctd_disguise {
    CTD_UNDISGUISED,
    CTD_AS_LOCAL_NANOS, /* for a leaf that is stored as INT64 */
    CTD_AS_UTC_NANOS,
    CTD_AS_TWELVE_BYTES /* for INT96 */
};

/* One for each leaf of the file's schema, in order. */
struct ctd_disguises {
    enum ctd_disguise *leaves;
    uint32_t count;
};

/* Rewrites the footer of an open file, if any leaf has a disguise. */
void ctd_parquet_disguise(struct ctd_scope *scope, int descriptor, struct ctd_disguises disguises);

/* The same in a temporary copy, whose descriptor it returns. With no disguise, that is the file. */
int ctd_parquet_disguised_copy(struct ctd_scope *scope, int descriptor,
                               struct ctd_disguises disguises);

#endif
