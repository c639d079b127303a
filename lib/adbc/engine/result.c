/* A stream over a query or a file. Its failures go to the run's report, with their status, row and
 * path. */
#include "adbc/engine/result.h"

#include "core/base/utf8.h"

#include <inttypes.h>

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
    struct ctd_result_stream *result = argument;
    const struct ctd_result_plan *plan = &result->plan;
    const uint64_t first_row = result->count + 1;
    struct ArrowArray *owned = ctd_scope_array(scope);
    *owned = *result->given;
    result->given->release = NULL;
    const struct ArrowArray *given = result->latest =
        plan->skips_first_row ? without_first_row(scope, owned) : owned;
    if (plan->records)
        given = ctd_records_cells(scope, plan->records, given, first_row);
    ctd_hand_over_array(scope, ctd_typed_batch(scope, plan->columns, given, first_row),
                        result->stream.batch);
}

static int fetch_given(void *argument, struct ArrowArray *batch)
{
    const struct ctd_result_stream *result = argument;
    return result->plan.records ? (int)ctd_records_fetch(result->plan.records, batch)
                                : result->rows->get_next(result->rows, batch);
}

/* False at the end. */
static bool take_given(struct ctd_scope *scope, struct ctd_result_stream *result)
{
    const struct ctd_result_plan *plan = &result->plan;
    if (!plan->records && !result->rows)
        result->rows = ctd_engine_query(plan->engine, plan->sql);
    if (plan->reads_ahead && !result->queue)
        result->queue = ctd_read_ahead(scope, fetch_given, result);
    if (!(result->queue ? ctd_queue_take(result->queue, result->given)
                        : fetch_given(result, result->given)))
        return result->given->release;
    result->given->release = NULL;
    if (!plan->records)
        ctd_engine_fail_rows(plan->engine, plan->sql, result->rows);
    ctd_guard_abandon(
        &scope->guard,
        ctdc_report_keep_(scope->report, ctdc_report_finding(*plan->records->failure, 0)));
}

static void tell_of_empty_rows(struct ctd_scope *scope, uint64_t count)
{
    const char *message = ctd_format(&scope->arena, "%s: %" PRIu64 " empty row%s skipped",
                                     ctd_printable(&scope->arena, scope->subject), count,
                                     count == 1 ? " was" : "s were");
    if (count)
        ctd_scope_keep(scope, scope->report,
                       &(ctdc_finding){CTDC_OK, CTD_EMPTY_ROWS, "", 0, message});
}

static void fetch(struct ctd_scope *scope, void *argument)
{
    struct ctd_result_stream *result = argument;
    if (!take_given(scope, result)) {
        tell_of_empty_rows(scope, result->plan.records ? result->plan.records->empty_rows : 0);
    } else if (result->plan.columns) {
        ctd_scope_branch(scope, type_batch, result);
        result->plan.skips_first_row = false;
        result->count += (uint64_t)result->stream.batch->length;
    } else {
        *result->stream.batch = *result->given;
        result->given->release = NULL;
    }
}

struct ctd_result_stream *ctd_result_new(const struct ctd_result_plan *plan)
{
    struct ctd_scope *scope = plan->records ? plan->records->scope : plan->engine->scope;
    struct ctd_result_stream *result = ctd_alloc(&scope->arena, 1, sizeof *result);
    if (plan->records)
        ctd_records_prepare(plan->records);
    struct ArrowArrayStream *rows =
        plan->columns ? NULL : ctd_engine_query(plan->engine, plan->sql);
    *result = (struct ctd_result_stream){
        {scope, rows ? ctd_engine_schema(scope, rows) : &plan->columns->type, .fetch = fetch},
        *plan,
        rows,
        .given = ctd_scope_array(scope)};
    return result;
}

const char *ctd_result_row_text(struct ctd_scope *scope, const struct ctd_result_stream *result,
                                const struct ArrowArray *batch, int64_t index)
{
    if (result->plan.records)
        return ctd_records_text(scope, result->plan.records, result->latest, index);
    return result->plan.gives_text
               ? ctd_cells_text(scope, result->plan.columns, result->latest, index)
               : ctd_row_text(scope, result->stream.schema, batch, index);
}
