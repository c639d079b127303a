/* A stream over a query. Its failures go to the run's report, with their status, row and path. */
#include "adbc/engine/result.h"

#include "adbc/base/exported.h"
#include "adbc/engine/read_ahead.h"
#include "adbc/text/typed_batch.h"

#include <errno.h>
#include <string.h>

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
    struct ArrowArray *texts; /* the batch that is being typed */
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

static bool starts_with(const struct ArrowArray *batch, const char *const *heading)
{
    for (int64_t i = 0; i < batch->n_children; i++) {
        const struct ctd_chars text = ctd_chars_trim_end(ctd_text_at(batch->children[i], 0));
        if (ctd_chars_length(text) != strlen(heading[i]) ||
            memcmp(text.start, heading[i], ctd_chars_length(text)) != 0)
            return false;
    }
    return true;
}

/* Runs in the new batch's own scope. */
static void type_batch(struct ctd_scope *scope, void *argument)
{
    struct result *result = argument;
    scope->subject = result->scope->subject;
    struct ArrowArray *texts = ctd_scope_array(scope);
    *texts = *result->texts;
    result->texts->release = NULL;
    const struct ctd_retyping *retyping = result->plan.retyping;
    struct ArrowArray *batch =
        retyping ? retyping->apply(scope, retyping, texts, result->count + 1)
                 : ctd_typed_batch(scope, result->plan.columns, texts, result->plan.heading ? 1 : 0,
                                   result->count + 1);
    ctd_hand_over_array(scope, batch, result->batch);
}

static void fetch(struct ctd_scope *scope, void *argument)
{
    struct result *result = argument;
    start(result);
    if (!result->batches)
        result->batches =
            result->plan.reads_ahead ? ctd_read_ahead(scope, result->rows) : result->rows;
    if (!result->plan.columns && !result->plan.retyping) {
        (void)ctd_engine_fetch(result->plan.engine, result->plan.sql, result->batches,
                               result->batch);
        return;
    }
    const bool has_more =
        ctd_engine_fetch(result->plan.engine, result->plan.sql, result->batches, result->texts);
    if (result->plan.heading &&
        !(has_more && result->texts->length && starts_with(result->texts, result->plan.heading)))
        ctd_scope_fail(scope, CTDC_FAILED,
                       "the rows do not start at the header. Is there a line break in a cell of "
                       "it, or a line above it that .skip_lines should pass over?");
    if (!has_more)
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
