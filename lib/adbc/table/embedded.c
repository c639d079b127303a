/* Tables of databases that run in this process, and DuckDB's in particular. */
#include "adbc/engine/duckdb.h"
#include "adbc/table/table.h"

#include <string.h>

/* Only the values of options are looked at, since each driver has its own keys. */
static bool asks_for_memory(const ctdc_table *options)
{
    static const char *const spellings[] = {":memory:", "mode=memory", "vfs=memdb"};
    bool asks = false;
    for (size_t i = 0; i < CTD_COUNT_OF(spellings); i++) {
        asks |= options->uri && strstr(options->uri, spellings[i]);
        for (const char *const *option = options->options; option && option[0]; option += 2)
            asks |= strstr(option[1], spellings[i]) != NULL;
    }
    return asks;
}

void ctd_table_require_file(const struct ctd_table *table, const char *query)
{
    const struct ctd_grid file = ctd_engine_grid(table->engine, "%s", query);
    if (!(file.count && *file.rows[0][0]) && !asks_for_memory(table->options))
        ctd_scope_fail(table->engine->scope, CTDC_INVALID,
                       ".uri does not name a database, so the rows would be lost. To write CSV, "
                       "JSON or Parquet, use ctdc_file_sink");
}

/* Given a file of rows as its database, DuckDB opens one in memory that has a view of the file. */
static uint64_t write_to_duckdb(const struct ctd_table *table, struct ctd_ingestion *ingestion)
{
    ctd_table_require_file(
        table, "SELECT path FROM duckdb_databases() WHERE database_name = current_database()");
    ctd_duckdb_check_schema(table->engine->scope, ingestion->schema);
    return ctd_ingest(ingestion);
}

const struct ctd_dialect ctd_duckdb_dialect = {"DuckDB", .write = write_to_duckdb};
