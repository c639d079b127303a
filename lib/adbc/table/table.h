/* A table that is open, and what each kind of database needs beyond plain ADBC. */
#ifndef CTD_ADBC_TABLE_H
#define CTD_ADBC_TABLE_H

#include "adbc/engine/ingest.h"
#include "adbc/engine/result.h"

#include <ctdc/adbc.h>

struct ctd_table {
    const ctdc_table *options;
    struct ctd_engine *engine;
    const struct ctd_dialect *dialect;
    const char *relation; /* its name as SQL */
    bool is_sink;
    const struct ArrowSchema *columns; /* NULL if it cannot be read; the engine's error says why */
};

struct ctd_dialect {
    const char *vendor;   /* as its driver calls it */
    const char *greeting; /* a query of text that sets up a connection, or NULL */
    /* How to read a table that exists. NULL takes the driver's own types. */
    struct ctd_result_plan (*plan)(const struct ctd_table *table, const ctdc_request *request);
    /* Does what ctd_ingest does, in a transaction that has begun. */
    uint64_t (*write)(const struct ctd_table *table, struct ctd_ingestion *ingestion);
};

extern const struct ctd_dialect ctd_duckdb_dialect, ctd_sqlite_dialect, ctd_postgresql_dialect;

/* As a source's `open`, but the first bad value is a failure unless the scope goes on. */
struct ctd_result_stream *ctd_table_read(struct ctd_scope *scope, const ctdc_table *options,
                                         const ctdc_request *request);

/* For a database that runs in this process: fails if it lies in memory, where the rows would be
 * lost, unless the user has asked for that. `query` gives the name of its file. */
void ctd_table_require_file(const struct ctd_table *table, const char *query);

#endif
