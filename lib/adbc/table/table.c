/* A table in any ADBC database, as a source and as a sink. A sink works in one transaction. */
#include "adbc/engine/duckdb.h"
#include "adbc/engine/engine_message.h"
#include "adbc/base/pending.h"
#include "adbc/base/sql.h"
#include "adbc/table/sqlite.h"
#include "adbc/base/upstream.h"

#include <ctdc/adbc.h>

#include <string.h>

struct table {
    const ctdc_table *options;
    struct ctd_engine *engine;
    const char *relation;
    bool is_sqlite;
    const struct ArrowSchema *columns; /* NULL if it cannot be read; the engine's error says why */
};

static bool is_duckdb(const ctdc_table *options)
{
    return !strcmp(options->driver, "duckdb");
}

static void connect(struct ctd_engine *engine, const ctdc_table *options, bool writes)
{
    if (is_duckdb(options)) {
        ctd_duckdb_drive(engine);
        /* The sink may have the same file open, and two writers would damage it. */
        ctd_engine_set(engine, "access_mode", writes ? "read_write" : "read_only");
    } else {
        ctd_engine_set(engine, "driver", options->driver);
    }
    if (options->uri)
        ctd_engine_set(engine, is_duckdb(options) ? "path" : "uri", options->uri);
    for (const char *const *option = options->options; option && option[0]; option += 2) {
        if (!option[1])
            ctd_scope_fail(engine->scope, CTDC_INVALID, "the option '%s' has no value", option[0]);
        ctd_engine_set(engine, option[0], option[1]);
    }
    ctd_engine_connect(engine);
}

/* Messages name the table, and not the URI, which may hold a password. */
static struct table open_table(struct ctd_scope *scope, const ctdc_table *given, bool writes)
{
    const ctdc_table *options = ctd_scope_options(scope, given, sizeof *given, "ctdc_table");
    if (!options->driver || !options->name || !*options->name)
        ctd_scope_fail(scope, CTDC_INVALID, "a ctdc_table needs a .driver and a .name");
    /* With nowhere to connect to, an embedded database would take the rows and vanish. */
    if (!(options->uri && *options->uri) && !(options->options && options->options[0]))
        ctd_scope_fail(scope, CTDC_INVALID, "a ctdc_table needs a .uri, or .options that have one");
    struct table table = {.options = options, .relation = ctd_sql_name(scope, options->name)};
    if (options->schema)
        table.relation = ctd_format(&scope->arena, "%s.%s", ctd_sql_name(scope, options->schema),
                                    table.relation);
    scope->subject = ctd_format(&scope->arena, "table %s", table.relation);
    table.engine = ctd_engine_new(scope);
    connect(table.engine, options, writes);
    table.is_sqlite = ctd_is_sqlite(table.engine);
    table.columns = ctd_engine_describe(
        table.engine, ctd_format(&scope->arena, "SELECT * FROM %s WHERE 0 = 1", table.relation));
    return table;
}

static void open_source(struct ctd_scope *scope, void *argument)
{
    const struct ctd_open_call *call = argument;
    const struct table table = open_table(scope, call->options, false);
    if (!table.columns)
        ctd_engine_fail(scope, table.engine->error.message);
    struct ctd_result_plan plan = {
        .engine = table.engine,
        .sql = ctd_format(&scope->arena, "SELECT * FROM %s", table.relation)};
    if (table.is_sqlite)
        plan = ctd_sqlite_plan(table.engine, table.relation, table.columns, call->request);
    ctd_result_export(&plan, call->output);
}

ctdc_status ctdc_table_open_(void *table, const ctdc_request *request,
                             struct ArrowArrayStream *output, ctdc_report **report)
{
    return ctd_scope_open(report, open_source, &(struct ctd_open_call){table, request, output});
}

static void check_existing(const struct table *table, const ctdc_sink_request *request,
                           struct ctd_ingestion *ingestion)
{
    struct ctd_scope *scope = table->engine->scope;
    if (request->mode == CTDC_CREATE)
        ctd_destination_refuse_create(scope);
    const ctdc_pin *pin = ctd_destination_pin(scope, request);
    if (table->is_sqlite) {
        const struct ctd_result_plan plan =
            ctd_sqlite_plan(table->engine, table->relation, table->columns,
                            &(ctdc_request){pin, ingestion->schema});
        struct ArrowSchema *as_read = ctd_scope_schema(scope);
        ctd_scope_require(scope, ctd_column_export(plan.columns, as_read, scope->report));
        ctd_destination_check(scope, pin, as_read);
        ctd_sqlite_check_affinities(ingestion);
    } else {
        ctd_destination_check(scope, pin, table->columns);
    }
    ingestion->order = ctd_destination_order(scope, table->columns, ingestion->schema);
}

static void commit(struct ctd_scope *scope, void *engine)
{
    (void)scope;
    ctd_engine_commit(engine);
}

static void write_table(struct ctd_scope *scope, void *argument)
{
    const struct ctd_write_call *call = argument;
    const struct ArrowSchema *schema = ctd_upstream_schema(scope, call->input);
    const struct table table = open_table(scope, call->options, true);
    struct ctd_ingestion ingestion = {.engine = table.engine,
                                      .schema_name = table.options->schema,
                                      .table_name = table.options->name,
                                      .relation = table.relation,
                                      .exists = table.columns,
                                      .schema = schema,
                                      .input = call->input};
    if (is_duckdb(table.options))
        ctd_duckdb_check_schema(scope, schema);
    if (table.is_sqlite) {
        ingestion.adapt = ctd_sqlite_adapt;
        ingestion.adapted_format = ctd_sqlite_format;
    }
    if (ingestion.exists)
        check_existing(&table, call->request, &ingestion);
    ctd_engine_begin(table.engine);
    /* DROP would lose the indexes and grants, and in some databases cannot be rolled back. */
    if (ingestion.exists && call->request->mode == CTDC_OVERWRITE)
        ctd_engine_execute(table.engine,
                           ctd_format(&scope->arena, "DELETE FROM %s", table.relation));
    ctd_pending_set(call,
                    (struct ctd_pending){scope, ctd_ingest(&ingestion), commit, table.engine});
}

ctdc_status ctdc_table_write_(void *table, const ctdc_sink_request *request,
                              struct ArrowArrayStream *input, void **pending, ctdc_report **report)
{
    return ctd_scope_open(report, write_table,
                          &(struct ctd_write_call){table, request, input, pending});
}
