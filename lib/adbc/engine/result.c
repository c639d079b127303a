/* A stream over a query or a file. Its failures go to the run's report, with their status, row and
 * path. */
#include "adbc/engine/result.h"

#include "adbc/base/exported.h"
#include "adbc/engine/read_ahead.h"
#include "adbc/text/row_text.h"
#include "adbc/text/typed_batch.h"
#include "core/base/utf8.h"

#include <errno.h>
#include <inttypes.h>

struct result {
    struct ctd_result_plan plan;
    struct ctd_scope *scope;
    struct ArrowArrayStream *rows;
    struct ArrowArrayStream *batches; /* `rows`, or a thread that reads it */
    uint64_t count;
    ctdc_status status;
    /* Where the current call puts its answer. */
    struct ArrowSchema *schema;
    struct ArrowArray *batch;
    struct ArrowArray *texts;        /* the batch that is being typed */
    const struct ArrowArray *latest; /* what the latest batch was made of, while that lasts */
};

static void start(struct result *result)
{
    if (!result->rows)
        result->rows = result->plan.records
                           ? ctd_records_stream(result->plan.records)
                           : ctd_engine_query(result->plan.engine, result->plan.sql);
}

static void describe(struct ctd_scope *scope, void *argument)
{
    struct result *result = argument;
    if (result->plan.columns) {
        ctd_scope_require(scope,
                          ctd_column_export(result->plan.columns, result->schema, scope->report));
        return;
    }
    if (result->plan.retyping) {
        ctd_scope_require(
            scope, ctd_schema_export(result->plan.retyping->schema, result->schema, scope->report));
        return;
    }
    start(result);
    ctd_engine_schema(scope, result->rows, result->schema);
}

static const struct ArrowArray *without_first_row(struct ctd_scope *scope,
                                                  const struct ArrowArray *batch)
{
    struct ArrowArray *rest = ctd_array_copy(scope, batch);
    rest->length--;
    for (int64_t i = 0; i < rest->n_children; i++)
        *rest->children[i] = ctd_array_slice(rest->children[i], 1, rest->length);
    return rest;
}

/* Runs in the new batch's own scope. */
static void type_batch(struct ctd_scope *scope, void *argument)
{
    struct result *result = argument;
    const struct ctd_result_plan *plan = &result->plan;
    const uint64_t first_row = result->count + 1;
    scope->subject = result->scope->subject;
    scope->faults = result->scope->faults;
    struct ArrowArray *owned = ctd_scope_array(scope);
    *owned = *result->texts;
    result->texts->release = NULL;
    const struct ArrowArray *texts =
        plan->skips_first_row ? without_first_row(scope, owned) : owned;
    result->latest = texts;
    if (plan->records)
        texts = ctd_records_cells(scope, plan->records, texts, first_row);
    struct ArrowArray *batch = plan->retyping
                                   ? plan->retyping->apply(scope, plan->retyping, texts, first_row)
                                   : ctd_typed_batch(scope, plan->columns, texts, first_row);
    ctd_hand_over_array(scope, batch, result->batch);
}

static void fetch_texts(struct ctd_scope *scope, struct result *result)
{
    const struct ctd_result_plan *plan = &result->plan;
    start(result);
    if (!result->batches)
        result->batches = plan->reads_ahead ? ctd_read_ahead(scope, result->rows) : result->rows;
    if (!plan->records)
        (void)ctd_engine_fetch(plan->engine, plan->sql, result->batches, result->texts);
    else if (result->batches->get_next(result->batches, result->texts))
        ctd_scope_require(scope, ctdc_report_keep_(scope->report, ctdc_report_finding(
                                                                      *plan->records->failure, 0)));
}

static void fetch(struct ctd_scope *scope, void *argument)
{
    struct result *result = argument;
    const struct ctd_result_plan *plan = &result->plan;
    fetch_texts(scope, result);
    if (!plan->columns && !plan->retyping) {
        *result->batch = *result->texts;
        result->texts->release = NULL;
        return;
    }
    const uint64_t empty = !result->texts->release && plan->records ? plan->records->empty_rows : 0;
    if (empty)
        ctd_scope_require(
            scope,
            ctdc_report_keep_(
                scope->report,
                &(ctdc_finding){CTDC_OK, CTD_EMPTY_ROWS, "", 0,
                                ctd_format(&scope->arena, "%s: %" PRIu64 " empty row%s skipped",
                                           ctd_printable(&scope->arena, scope->subject), empty,
                                           empty == 1 ? " was" : "s were")}));
    if (!result->texts->release)
        return;
    ctd_scope_require(scope, ctd_scope_open(scope->report, type_batch, result));
    result->plan.skips_first_row = false;
    result->count += (uint64_t)result->batch->length;
}

/* After a failure the stream stays failed, so that no one can take it to have ended. */
static int run(struct result *result, ctd_scope_body_fn *body)
{
    if (result->status == CTDC_OK)
        result->status = ctd_scope_run(result->scope, body, result);
    if (result->status == CTDC_OK)
        return 0;
    return result->status == CTDC_NO_MEMORY ? ENOMEM : EIO;
}

static int get_schema(struct ArrowArrayStream *stream, struct ArrowSchema *schema)
{
    struct result *result = stream->private_data;
    result->schema = schema;
    return run(result, describe);
}

static int get_next(struct ArrowArrayStream *stream, struct ArrowArray *batch)
{
    struct result *result = stream->private_data;
    batch->release = NULL;
    result->batch = batch;
    return run(result, fetch);
}

static const char *get_last_error(struct ArrowArrayStream *stream)
{
    const struct result *result = stream->private_data;
    ctdc_report **report = result->scope->report;
    if (result->status == CTDC_OK)
        return NULL;
    return report ? ctdc_report_text(*report) : "the rows could not be read";
}

static void release(struct ArrowArrayStream *stream)
{
    const struct result *result = stream->private_data;
    ctd_scope_free(result->scope);
    stream->release = NULL;
}

void ctd_result_export(const struct ctd_result_plan *plan, struct ArrowArrayStream *output)
{
    struct ctd_scope *scope = plan->records ? plan->records->scope : plan->engine->scope;
    struct result *result = ctd_alloc(&scope->arena, 1, sizeof *result);
    *result = (struct result){.plan = *plan, .scope = scope, .texts = ctd_scope_array(scope)};
    *output = (struct ArrowArrayStream){get_schema, get_next, get_last_error, release, result};
}

struct ctd_scope *ctd_result_scope(const struct ArrowArrayStream *stream)
{
    return ((const struct result *)stream->private_data)->scope;
}

ctdc_status ctd_result_status(const struct ArrowArrayStream *stream)
{
    return ((const struct result *)stream->private_data)->status;
}

uint64_t ctd_result_empty_rows(const struct ArrowArrayStream *stream)
{
    const struct ctd_records *records = ((const struct result *)stream->private_data)->plan.records;
    return records ? records->empty_rows : 0;
}

const char *ctd_result_row_text(struct ctd_scope *scope, struct ArrowArrayStream *stream,
                                const struct ArrowArray *batch, int64_t index)
{
    const struct result *result = stream->private_data;
    if (result->plan.records)
        return ctd_records_text(scope, result->plan.records, result->latest, index);
    if (result->plan.columns)
        return ctd_cells_text(scope, result->plan.columns, result->latest, index);
    struct ArrowSchema *schema = ctd_scope_schema(scope);
    if (get_schema(stream, schema))
        ctd_scope_require(scope, result->status);
    return ctd_row_text(scope, schema, batch, index);
}
