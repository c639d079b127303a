/* The checksums that a writer of Parquet may give each page, and that DuckDB ignores. */
#ifndef CTD_ADBC_PARQUET_CHECKSUMS_H
#define CTD_ADBC_PARQUET_CHECKSUMS_H

#include "adbc/engine/engine.h"

/* Fails if any page of the open file does not match its own. */
void ctd_parquet_verify(struct ctd_engine *engine, int descriptor);

#endif
