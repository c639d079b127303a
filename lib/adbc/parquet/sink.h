/* Writes a stream as a Parquet file. Each function returns how many of its rows were written. */
#ifndef CTD_ADBC_PARQUET_SINK_H
#define CTD_ADBC_PARQUET_SINK_H

#include "adbc/base/pending.h"
#include "adbc/engine/engine.h"

struct ctd_parquet_writing {
    struct ctd_scope *scope;
    const struct ctd_write_call *call;
    const struct ArrowSchema *schema; /* of the call's input */
    int descriptor;                   /* of the new file */
};

uint64_t ctd_parquet_write(const struct ctd_parquet_writing *writing);

/* The new file starts with the rows of the open file `old`, and has its schema, field ids, metadata
 * and compression. Fails before it takes a row if it cannot have those. */
uint64_t ctd_parquet_append(const struct ctd_parquet_writing *writing, struct ctd_engine *engine,
                            int old);

#endif
