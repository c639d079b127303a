/* Gives a driver a stream that counts its rows and remembers its failure. */
#include "adbc/engine/ingest.h"

#include "adbc/base/stream.h"

#include <inttypes.h>
#include <stdatomic.h>

struct watch {
    struct ctd_stream stream; /* as the driver sees it */
    const struct ctd_ingestion *plan;
    uint64_t rows;
    bool has_ended;
    struct loan *latest;
};

/* A batch that both the driver and the watch hold. DuckDB releases a batch when it is done with
 * the first column, so the watch keeps it until the next is asked for. A column that the driver
 * has moved out lasts until it is released itself. */
struct loan {
    struct ArrowArray batch;
    atomic_int holders;
};

static void leave_loan(struct loan *loan)
{
    if (loan && atomic_fetch_sub(&loan->holders, 1) == 1) {
        struct ArrowArray batch = loan->batch; /* the loan is freed with it */
        batch.release(&batch);
    }
}

static void release_batch(struct ArrowArray *batch)
{
    batch->release = NULL;
    leave_loan(batch->private_data);
}

static void release_watch(void *object)
{
    const struct watch *watch = object;
    leave_loan(watch->latest);
}

static int64_t input_column(const struct ctd_ingestion *plan, int64_t column)
{
    return plan->order ? plan->order[column] : column;
}

static struct ArrowArray *columns_for_driver(struct ctd_scope *scope, const struct watch *watch,
                                             const struct ArrowArray *given)
{
    const struct ctd_ingestion *plan = watch->plan;
    struct ArrowArray *batch = ctd_array_copy(scope, given);
    batch->offset = 0;
    batch->null_count = 0;
    batch->buffers[0] = NULL;
    for (int64_t i = 0; i < given->n_children; i++) {
        const int64_t from = input_column(plan, i);
        struct ArrowArray column =
            ctd_array_slice(given->children[from], given->offset, given->length);
        if (plan->adapt)
            column = plan->adapt(scope, plan->schema->children[from], &column, watch->rows + 1);
        batch->children[i] = ctd_array_copy(scope, &column);
    }
    return batch;
}

/* Runs in the batch's own scope. At the end of the input, the batch that holds it is blank. */
static void take_batch(struct ctd_scope *scope, void *argument)
{
    struct watch *watch = argument;
    struct loan *loan = ctd_alloc(&scope->arena, 1, sizeof *loan);
    struct ArrowArray *given = ctd_scope_array(scope);
    /* Some drivers take an empty batch for the end. */
    while (ctd_upstream_next(scope, watch->plan->input, given) && !given->length)
        given->release(given);
    watch->has_ended = !given->release;
    struct ArrowArray *batch = watch->has_ended ? ctd_array_copy(scope, &(struct ArrowArray){0})
                                                : columns_for_driver(scope, watch, given);
    ctd_hand_over_array(scope, batch, &loan->batch);
    atomic_init(&loan->holders, watch->has_ended ? 1 : 2);
    watch->latest = loan;
    watch->rows += (uint64_t)batch->length;
    struct ArrowArray *output = watch->stream.batch;
    *output = *batch;
    output->private_data = loan;
    output->release = watch->has_ended ? NULL : release_batch;
}

static void fetch(struct ctd_scope *scope, void *argument)
{
    struct watch *watch = argument;
    leave_loan(watch->latest);
    watch->latest = NULL;
    if (!watch->has_ended)
        ctd_scope_branch(scope, take_batch, watch);
}

static struct watch *new_watch(const struct ctd_ingestion *plan)
{
    struct ctd_scope *scope = plan->engine->scope;
    struct watch *watch = ctd_scope_own(scope, sizeof *watch, release_watch);
    struct ArrowSchema *schema = ctd_schema_copy(&scope->arena, plan->schema);
    *watch = (struct watch){{scope, schema, fetch, .is_lent = true}, .plan = plan};
    for (int64_t i = 0; i < plan->schema->n_children; i++) {
        struct ArrowSchema *field =
            ctd_schema_copy(&scope->arena, plan->schema->children[input_column(plan, i)]);
        if (plan->adapt)
            field->format = plan->adapted_format(field->format);
        if (field->format[0] != '+')
            field->n_children = 0;
        schema->children[i] = field;
    }
    return watch;
}

static void set_option(struct ctd_engine *engine, struct AdbcStatement *statement, const char *key,
                       const char *value)
{
    ctd_engine_require(engine, AdbcStatementSetOption(statement, key, value, &engine->error));
}

/* DROP would lose the indexes and grants, and in some databases cannot be rolled back. */
uint64_t ctd_ingest_make_room(const struct ctd_ingestion *plan)
{
    struct ctd_engine *engine = plan->engine;
    if (plan->empties)
        ctd_engine_execute(engine, "DELETE FROM %s", plan->relation);
    const uint64_t rows = plan->exists ? ctd_engine_count(engine, plan->relation) : 0;
    if (plan->empties && rows)
        ctd_scope_fail(engine->scope, CTDC_FAILED,
                       "%" PRIu64 " of its rows stayed when all were deleted, so it was not "
                       "overwritten. Does a trigger or a rule keep them?",
                       rows);
    return rows;
}

static _Noreturn void refuse_loss(struct ctd_scope *scope, uint64_t rows)
{
    ctd_scope_fail(scope, CTDC_FAILED,
                   "the driver reported success, but did not keep all of the %" PRIu64
                   " rows that it took. Does one of them break a constraint?",
                   rows);
}

/* Others may add rows meanwhile, so only too few is a fault. */
void ctd_ingest_require_kept(const struct ctd_ingestion *plan, uint64_t before, uint64_t rows)
{
    if (ctd_engine_count(plan->engine, plan->relation) < before + rows)
        refuse_loss(plan->engine->scope, rows);
}

uint64_t ctd_ingest(const struct ctd_ingestion *plan)
{
    struct ctd_engine *engine = plan->engine;
    struct ctd_scope *scope = engine->scope;
    const uint64_t before = ctd_ingest_make_room(plan);
    struct watch *watch = new_watch(plan);
    struct AdbcStatement *statement = ctd_engine_statement(engine);
    set_option(engine, statement, ADBC_INGEST_OPTION_TARGET_TABLE, plan->table_name);
    set_option(engine, statement, ADBC_INGEST_OPTION_MODE,
               plan->exists ? ADBC_INGEST_OPTION_MODE_APPEND : ADBC_INGEST_OPTION_MODE_CREATE);
    if (plan->schema_name)
        set_option(engine, statement, ADBC_INGEST_OPTION_TARGET_DB_SCHEMA, plan->schema_name);
    struct ArrowArrayStream stream = ctd_stream_export(&watch->stream);
    ctd_engine_require(engine, AdbcStatementBindStream(statement, &stream, &engine->error));

    int64_t claimed;
    const AdbcStatusCode code =
        AdbcStatementExecuteQuery(statement, NULL, &claimed, &engine->error);
    ctd_scope_require(scope, watch->stream.status);
    ctd_engine_require(engine, code);
    if (!watch->has_ended)
        refuse_loss(scope, watch->rows);
    ctd_ingest_require_kept(plan, before, watch->rows);
    return watch->rows;
}
