/* Gives DuckDB a stream as a table function.
 *
 * ADBC can only ingest into a table, which would hold every row, in memory or on disk, before the
 * first is written. That takes three times as long as DuckDB's own COPY, so this one job uses
 * DuckDB's C API. */
#include "adbc/engine/duckdb.h"

#include "adbc/engine/duckdb_api.h"
#include "adbc/base/stream.h"
#include "adbc/text/new_arrays.h"

#include <inttypes.h>

struct copy {
    struct ctd_scope *scope;
    struct ctd_duckdb_api duckdb;
    void *config;
    void *database;
    void *connection;
    void *function;
    void *types;
    void *error;
    struct ctd_duckdb_result result;
    const char **names;

    const struct ArrowSchema *schema;
    struct ArrowArrayStream *input;
    ctd_copy_check_fn *check;
    uint64_t rows;
    struct ArrowArray *batch;
    int64_t taken;           /* rows of the batch */
    struct ArrowArray *part; /* of the batch, which `chunk` points into */
    void *chunk;
    void *output;
    ctdc_status status;
};

static void release_copy(void *object)
{
    struct copy *copy = object;
    copy->duckdb.destroy_result(&copy->result);
    copy->duckdb.destroy_data_chunk(&copy->chunk);
    copy->duckdb.destroy_error_data(&copy->error);
    copy->duckdb.destroy_arrow_converted_schema(&copy->types);
    copy->duckdb.destroy_table_function(&copy->function);
    copy->duckdb.disconnect(&copy->connection);
    copy->duckdb.close(&copy->database);
    copy->duckdb.destroy_config(&copy->config);
}

static void require_no_error(struct copy *copy)
{
    if (copy->error)
        ctd_engine_fail(copy->scope, copy->duckdb.error_data_message(copy->error));
}

/* DuckDB releases a batch when it is done with the first column, so it only ever borrows one. */
static void make_chunk(struct copy *copy, int64_t length)
{
    struct ArrowArray view = ctd_array_view(copy->part);
    view.length = length;
    copy->error =
        copy->duckdb.data_chunk_from_arrow(copy->connection, &view, copy->types, &copy->chunk);
    require_no_error(copy);
}

static void fill_output(struct ctd_scope *scope, void *argument)
{
    struct copy *copy = argument;
    struct ArrowArray *batch = copy->batch;
    copy->duckdb.destroy_data_chunk(&copy->chunk);
    while (!batch->release || copy->taken == batch->length) {
        if (batch->release)
            batch->release(batch);
        copy->taken = 0;
        if (!ctd_upstream_next(scope, copy->input, batch))
            return;
    }
    const int64_t most = (int64_t)copy->duckdb.vector_size();
    const int64_t length = batch->length - copy->taken < most ? batch->length - copy->taken : most;
    for (int64_t i = 0; i < copy->schema->n_children; i++) {
        struct ArrowArray *column = copy->part->children[i];
        *column = ctd_array_slice(batch->children[i], batch->offset + copy->taken, length);
        if (copy->check)
            copy->check(scope, copy->schema->children[i], column, copy->rows + 1);
    }
    copy->rows += (uint64_t)length;
    copy->taken += length;
    make_chunk(copy, length);
    for (uint64_t i = 0; i < (uint64_t)copy->schema->n_children; i++)
        copy->duckdb.vector_reference_vector(copy->duckdb.data_chunk_get_vector(copy->output, i),
                                             copy->duckdb.data_chunk_get_vector(copy->chunk, i));
    copy->duckdb.data_chunk_set_size(copy->output, (uint64_t)length);
}

/* A callback needs a function of DuckDB to find its state, and the state holds the functions. */
static _Thread_local struct copy *running;

static void on_scan(void *info, void *output)
{
    struct copy *copy = running;
    copy->output = output;
    copy->status = ctd_scope_run(copy->scope, fill_output, copy);
    if (copy->status != CTDC_OK)
        copy->duckdb.function_set_error(info, "the input failed");
}

static void on_bind(void *info)
{
    struct copy *copy = running;
    const struct ctd_duckdb_api *duckdb = &copy->duckdb;
    for (uint64_t i = 0; i < (uint64_t)copy->schema->n_children; i++) {
        void *type = duckdb->vector_get_column_type(duckdb->data_chunk_get_vector(copy->chunk, i));
        duckdb->bind_add_result_column(info, copy->names[i], type);
        duckdb->destroy_logical_type(&type);
    }
}

static void on_init(void *info)
{
    (void)info;
}

/* DuckDB only shows which types it gives to a schema in a chunk, so it is asked for an empty one.
 */
static void learn_types(struct copy *copy, const struct ArrowSchema *schema)
{
    struct ArrowSchema borrowed = *schema;
    copy->names = ctd_alloc(&copy->scope->arena, (size_t)schema->n_children, sizeof *copy->names);
    for (int64_t i = 0; i < schema->n_children; i++)
        copy->names[i] = ctd_copy_column(copy->scope, i);
    copy->part = ctd_new_nulls(copy->scope, schema, 0, &(const void *){NULL});
    copy->part->buffers[0] = NULL;
    copy->error = copy->duckdb.schema_from_arrow(copy->connection, &borrowed, &copy->types);
    require_no_error(copy);
    make_chunk(copy, 0);
}

/* With one thread, DuckDB does all its work on the caller's. */
static bool connect(struct copy *copy)
{
    const struct ctd_duckdb_api *duckdb = &copy->duckdb;
    if (duckdb->create_config(&copy->config) || duckdb->set_config(copy->config, "threads", "1") ||
        duckdb->set_config(copy->config, "temp_directory", ""))
        return false;
    for (const char *const *setting = ctd_duckdb_settings; *setting; setting += 2)
        if (duckdb->set_config(copy->config, setting[0], setting[1]))
            return false;
    return !duckdb->open_ext(NULL, &copy->database, copy->config, NULL) &&
           !duckdb->connect(copy->database, &copy->connection) &&
           !duckdb->query(copy->connection, "SET TimeZone = 'UTC'", NULL);
}

static bool register_input(struct copy *copy)
{
    const struct ctd_duckdb_api *duckdb = &copy->duckdb;
    copy->function = duckdb->create_table_function();
    duckdb->table_function_set_name(copy->function, "ctdc_input");
    duckdb->table_function_set_bind(copy->function, on_bind);
    duckdb->table_function_set_init(copy->function, on_init);
    duckdb->table_function_set_function(copy->function, on_scan);
    return !duckdb->register_table_function(copy->connection, copy->function);
}

const char *ctd_copy_column(struct ctd_scope *scope, int64_t index)
{
    return ctd_format(&scope->arena, "c%" PRId64, index);
}

uint64_t ctd_copy_stream(struct ctd_scope *scope, const char *sql, const struct ArrowSchema *schema,
                         struct ArrowArrayStream *input, ctd_copy_check_fn *check)
{
    struct ctd_duckdb_api duckdb;
#define FIND(type, name, parameters) ctd_duckdb_find(scope, "duckdb_" #name, &duckdb.name);
    CTD_DUCKDB_FUNCTIONS(FIND)
#undef FIND
    struct ArrowArray *batch = ctd_scope_array(scope);
    struct copy *copy = ctd_scope_own(scope, sizeof *copy, release_copy);
    *copy = (struct copy){.scope = scope,
                          .duckdb = duckdb,
                          .schema = schema,
                          .input = input,
                          .check = check,
                          .batch = batch};
    if (!connect(copy) || !register_input(copy))
        ctd_scope_fail(scope, CTDC_FAILED, "DuckDB did not start");
    learn_types(copy, schema);

    struct copy *const outer = running; /* a transform may run a pipeline of its own */
    running = copy;
    const int failed = duckdb.query(copy->connection, sql, &copy->result);
    running = outer;
    ctd_scope_require(scope, copy->status);
    if (failed)
        ctd_engine_fail(scope, duckdb.result_error(&copy->result));
    return duckdb.rows_changed(&copy->result);
}
