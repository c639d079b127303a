/* Turns the batches that DuckDB reads from Parquet into batches of the types that were pinned. */
#ifndef CTD_ADBC_PARQUET_VALUES_H
#define CTD_ADBC_PARQUET_VALUES_H

#include "adbc/engine/result.h"

enum ctd_parquet_kind {
    CTD_PARQUET_AS_IS,  /* but for its children */
    CTD_PARQUET_UNREAD, /* feeds nothing, so DuckDB's batch lacks it; all null */
    CTD_PARQUET_NULL,
    CTD_PARQUET_TIME,   /* DuckDB gives a count, with `digits` after the point of the seconds */
    CTD_PARQUET_INT96,  /* DuckDB gives its twelve bytes */
    CTD_PARQUET_ROUNDED /* DuckDB gives other numbers than the file has */
};

struct ctd_parquet_column {
    enum ctd_parquet_kind kind;
    struct ArrowSchema *type; /* that it is to have */
    const char *path;         /* of the field, for messages */
    unsigned digits;
    struct ctd_parquet_column *children; /* one for each of the type's, if it is read as it is */
};

const struct ctd_retyping *ctd_parquet_retyping(struct ctd_scope *scope,
                                                const struct ctd_parquet_column *root);

/* How many digits after the point of the seconds a format of a time or a timestamp has. */
unsigned ctd_time_digits(const char *format);

#endif
