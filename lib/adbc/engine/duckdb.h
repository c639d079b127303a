/* Embedded DuckDB, which is loaded on first use, so that a program that only uses other databases
 * does not need it. */
#ifndef CTD_ADBC_DUCKDB_H
#define CTD_ADBC_DUCKDB_H

#include "adbc/engine/engine.h"

/* Settings of every instance: key, value, ..., NULL. */
extern const char *const ctd_duckdb_settings[];

/* Stores the address of one of the library's functions in the function pointer at `pointer`. */
void ctd_duckdb_find(struct ctd_scope *scope, const char *name, void *pointer);

/* Makes DuckDB the driver of an engine that is not yet connected. */
void ctd_duckdb_drive(struct ctd_engine *engine);

/* An empty database in memory, which spills to `directory`, or nowhere if that is "". */
struct ctd_engine *ctd_duckdb_open(struct ctd_scope *scope, const char *directory);

/* DuckDB cuts a timestamp of this Arrow format to microseconds, though not a local one. */
bool ctd_is_utc_nanos(const char *format);

/* Fails if DuckDB would change the values of a column that it is given. */
void ctd_duckdb_check_schema(struct ctd_scope *scope, const struct ArrowSchema *schema);

/* An open file as an SQL string. Given a path, DuckDB would expand wildcards, `~` and URLs, take
 * `a=1/` for a column, and perhaps meet another file on each pass. */
const char *ctd_duckdb_file(struct ctd_scope *scope, int descriptor);

/* In a statement for ctd_copy_stream, the stream is this relation, with columns named as
 * ctd_copy_column says. */
#define CTD_COPY_INPUT "ctdc_input()"

const char *ctd_copy_column(struct ctd_scope *scope, int64_t index);

/* May refuse a part of a column before it is written. */
typedef void ctd_copy_check_fn(struct ctd_scope *scope, const struct ArrowSchema *field,
                               const struct ArrowArray *values, uint64_t first_row);

/* Runs a COPY statement that reads `input` as it writes, on the calling thread. Returns how many
 * rows it wrote. `check` may be NULL. */
uint64_t ctd_copy_stream(struct ctd_scope *scope, const char *sql, const struct ArrowSchema *schema,
                         struct ArrowArrayStream *input, ctd_copy_check_fn *check);

#endif
