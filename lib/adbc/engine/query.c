/* The SQL step. A query may read its input many times, so that goes into a table first. */
#include "adbc/engine/duckdb.h"
#include "adbc/engine/ingest.h"
#include "adbc/engine/result.h"
#include "adbc/base/temporary.h"

#include <ctdc/adbc.h>

struct step_call {
    const ctdc_query *options;
    struct ArrowArrayStream *input;
    struct ArrowArrayStream *output;
};

static void open_step(struct ctd_scope *scope, void *argument)
{
    const struct step_call *call = argument;
    const ctdc_query *query =
        ctd_scope_options(scope, call->options, sizeof *query, sizeof *query, "ctdc_query");
    if (!query->sql)
        ctd_scope_fail(scope, CTDC_INVALID, "a ctdc_query needs .sql");
    scope->subject = "the query";
    const struct ArrowSchema *schema = ctd_upstream_schema(scope, call->input);
    ctd_duckdb_check_schema(scope, schema);
    /* DuckDB's own choice is `.tmp` in the current directory, which two runs would share. */
    struct ctd_engine *engine = ctd_duckdb_open(scope, ctd_temporary_folder(scope));
    (void)ctd_ingest(&(struct ctd_ingestion){.engine = engine,
                                             .table_name = "input",
                                             .relation = "input",
                                             .schema = schema,
                                             .input = call->input});
    *call->output = ctd_stream_export(
        &ctd_result_new(&(struct ctd_result_plan){.engine = engine, .sql = query->sql})->stream);
}

ctdc_status ctdc_query_open_(void *query, const ctdc_request *request,
                             struct ArrowArrayStream *input, struct ArrowArrayStream *output,
                             ctdc_report **report)
{
    (void)request;
    return ctd_scope_open(report, open_step, &(struct step_call){query, input, output});
}
