/* A table in any ADBC database, as a source and as a sink. A sink works in one transaction. */
#include "adbc/table/table.h"

#include "adbc/base/pending.h"
#include "adbc/engine/duckdb.h"

#include <string.h>

static uint64_t write_as_given(const struct ctd_table *table, struct ctd_ingestion *ingestion)
{
    (void)table;
    return ctd_ingest(ingestion);
}

static const struct ctd_dialect *dialect_of(struct ctd_engine *engine)
{
    static const struct ctd_dialect *const dialects[] = {&ctd_duckdb_dialect, &ctd_sqlite_dialect,
                                                         &ctd_postgresql_dialect};
    static const struct ctd_dialect standard = {.write = write_as_given};
    const char *vendor = ctd_engine_vendor(engine);
    for (size_t i = 0; i < CTD_COUNT_OF(dialects); i++)
        if (ctd_equal_ignoring_case(vendor, dialects[i]->vendor))
            return dialects[i];
    return &standard;
}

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

static const struct ctd_passwords *passwords_of(struct ctd_arena *arena, const ctdc_table *options)
{
    struct ctd_passwords *passwords = ctd_alloc(arena, 1, sizeof *passwords);
    if (options->uri)
        ctd_find_passwords(arena, options->uri, passwords);
    for (const char *const *option = options->options; option && option[0] && option[1];
         option += 2)
        ctd_find_passwords(arena, ctd_format(arena, "%s=%s", option[0], option[1]), passwords);
    return passwords;
}

/* Messages name the table, and not the URI, which may hold a password. */
static struct ctd_table open_table(struct ctd_scope *scope, const ctdc_table *given, bool writes)
{
    const ctdc_table *options =
        ctd_scope_options(scope, given, sizeof *given, sizeof *given, "ctdc_table");
    if (!options->driver || !options->name || !*options->name)
        ctd_scope_fail(scope, CTDC_INVALID, "a ctdc_table needs a .driver and a .name");
    /* With nowhere to connect to, an embedded database would take the rows and vanish. */
    if (!(options->uri && *options->uri) && !(options->options && options->options[0]))
        ctd_scope_fail(scope, CTDC_INVALID, "a ctdc_table needs a .uri, or .options that have one");
    struct ctd_table table = {
        .options = options, .is_sink = writes, .relation = ctd_sql_name(scope, options->name)};
    if (options->schema)
        table.relation = ctd_format(&scope->arena, "%s.%s", ctd_sql_name(scope, options->schema),
                                    table.relation);
    scope->subject = ctd_format(&scope->arena, "table %s", table.relation);
    table.engine = ctd_engine_new(scope);
    table.engine->passwords = passwords_of(&scope->arena, options);
    connect(table.engine, options, writes);
    table.engine->passwords = NULL;
    table.dialect = dialect_of(table.engine);
    if (table.dialect->greeting)
        (void)ctd_engine_grid(table.engine, "%s", table.dialect->greeting);
    table.columns = ctd_engine_describe(
        table.engine, ctd_format(&scope->arena, "SELECT * FROM %s WHERE 0 = 1", table.relation));
    return table;
}

struct ctd_result_stream *ctd_table_read(struct ctd_scope *scope, const ctdc_table *options,
                                         const ctdc_request *request)
{
    const struct ctd_table table = open_table(scope, options, false);
    if (!table.columns)
        ctd_engine_fail(scope, table.engine->error.message);
    struct ctd_result_plan plan = {
        .engine = table.engine,
        .sql = ctd_format(&scope->arena, "SELECT * FROM %s", table.relation)};
    if (table.dialect->plan)
        plan = table.dialect->plan(&table, request);
    return ctd_result_new(&plan);
}

static void check_existing(const struct ctd_table *table, const ctdc_sink_request *request,
                           struct ctd_ingestion *ingestion)
{
    struct ctd_scope *scope = table->engine->scope;
    if (request->mode == CTDC_CREATE)
        ctd_destination_refuse_create(scope);
    const ctdc_pin *pin = ctd_destination_pin(scope, request);
    const ctdc_request as_source = {.pin = pin, .schema = ingestion->schema};
    ctd_destination_check(scope, pin,
                          table->dialect->plan
                              ? &table->dialect->plan(table, &as_source).columns->type
                              : table->columns);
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
    const struct ctd_table table = open_table(scope, call->options, true);
    struct ctd_ingestion ingestion = {.engine = table.engine,
                                      .schema_name = table.options->schema,
                                      .table_name = table.options->name,
                                      .relation = table.relation,
                                      .exists = table.columns,
                                      .schema = schema,
                                      .input = call->input};
    ingestion.empties = ingestion.exists && call->request->mode == CTDC_OVERWRITE;
    if (ingestion.exists)
        check_existing(&table, call->request, &ingestion);
    ctd_engine_begin(table.engine);
    const uint64_t rows = table.dialect->write(&table, &ingestion);
    ctd_pending_set(call, (struct ctd_pending){scope, rows, commit, table.engine});
}

ctdc_status ctdc_table_write_(void *table, const ctdc_sink_request *request,
                              struct ArrowArrayStream *input, void **pending, ctdc_report **report)
{
    return ctd_scope_open(report, write_table,
                          &(struct ctd_write_call){table, request, input, pending});
}
