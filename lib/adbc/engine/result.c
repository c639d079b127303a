/* A stream over a query. Its failures go to the run's report, with their status, row and path. */
#include "adbc/engine/result.h"

#include "adbc/base/exported.h"
#include "adbc/engine/read_ahead.h"
#include "adbc/text/row_text.h"
#include "adbc/text/typed_batch.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

struct result {
    struct ctd_result_plan plan;
    struct ctd_scope *scope;
    struct ArrowArrayStream *rows;
    struct ArrowArrayStream *batches; /* `rows`, or a thread that reads it */
    uint64_t fetched;                 /* rows, with any heading */
    uint64_t count;
    bool is_mended;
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
        result->rows = ctd_engine_query(result->plan.engine, result->plan.sql);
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

static bool starts_with_heading(const struct ArrowArray *batch, const struct ctd_result_plan *plan)
{
    for (int64_t i = 0; batch->length && i < batch->n_children && i < plan->columns->count; i++) {
        const struct ctd_chars text = ctd_chars_trim(ctd_text_at(batch->children[i], 0));
        if (ctd_chars_length(text) != strlen(plan->heading[i]) ||
            memcmp(text.start, plan->heading[i], ctd_chars_length(text)) != 0)
            return false;
    }
    return batch->length;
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
    const struct ArrowArray *texts = plan->heading ? without_first_row(scope, owned) : owned;
    result->latest = texts;
    if (plan->records)
        texts = plan->records->cells_of_batch(scope, plan->records, texts, first_row);
    struct ArrowArray *batch = plan->retyping
                                   ? plan->retyping->apply(scope, plan->retyping, texts, first_row)
                                   : ctd_typed_batch(scope, plan->columns, texts, first_row);
    ctd_hand_over_array(scope, batch, result->batch);
}

static void fetch_texts(struct ctd_scope *scope, void *argument)
{
    struct result *result = argument;
    start(result);
    if (!result->batches)
        result->batches =
            result->plan.reads_ahead ? ctd_read_ahead(scope, result->rows) : result->rows;
    if (ctd_engine_fetch(result->plan.engine, result->plan.sql, result->batches, result->texts))
        result->fetched += (uint64_t)result->texts->length;
}

/* The new query goes on from the row at which the old one failed. */
static void mend(struct result *result)
{
    const struct ctd_records *records = result->plan.records;
    if (result->batches && result->batches != result->rows)
        result->batches->release(result->batches);
    if (result->rows)
        result->rows->release(result->rows);
    result->rows = result->batches = NULL;
    result->is_mended = true;
    result->plan.sql = ctd_format(&result->scope->arena, "%s OFFSET %" PRIu64,
                                  records->mend(records), result->fetched);
}

static void fetch(struct ctd_scope *scope, void *argument)
{
    struct result *result = argument;
    const struct ctd_result_plan *plan = &result->plan;
    if (!plan->records || !plan->records->mend || result->is_mended) {
        fetch_texts(scope, result);
    } else if (!ctd_scope_try(scope, fetch_texts, result)) {
        mend(result);
        fetch_texts(scope, result);
    }
    if (!plan->columns && !plan->retyping) {
        *result->batch = *result->texts;
        result->texts->release = NULL;
        return;
    }
    if (plan->heading && !(result->texts->release && starts_with_heading(result->texts, plan)))
        ctd_scope_fail(scope, CTDC_FAILED,
                       "the rows do not start at the header. Is there a line break in a cell of "
                       "it, or a line above it that .skip_lines should pass over?");
    if (!result->texts->release)
        return;
    ctd_scope_require(scope, ctd_scope_open(scope->report, type_batch, result));
    result->plan.heading = NULL;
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
    struct ctd_scope *scope = plan->engine->scope;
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

const char *ctd_result_row_text(struct ctd_scope *scope, struct ArrowArrayStream *stream,
                                const struct ArrowArray *batch, int64_t index)
{
    const struct result *result = stream->private_data;
    const struct ctd_records *records = result->plan.records;
    const char *text = records ? records->row_text(scope, records, result->latest, index) : NULL;
    if (text)
        return text;
    if (result->plan.columns)
        return ctd_cells_text(scope, result->plan.columns, result->latest, index);
    struct ArrowSchema *schema = ctd_scope_schema(scope);
    if (get_schema(stream, schema))
        ctd_scope_require(scope, result->status);
    return ctd_row_text(scope, schema, batch, index);
}
