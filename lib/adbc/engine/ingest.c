/* Gives a driver a stream that counts its rows and remembers its failure. */
#include "adbc/engine/ingest.h"

#include "adbc/base/upstream.h"

#include <errno.h>
#include <inttypes.h>
#include <stdatomic.h>

struct watch {
    struct ctd_ingestion plan;
    struct ctd_scope *scope;
    struct ArrowSchema schema; /* borrows from the plan's */
    uint64_t rows;
    bool has_ended;
    ctdc_status status;
    struct ArrowArray *output;
    struct loan *latest;
};

/* A batch that both the driver and the watch hold. DuckDB releases a batch when it is done with
 * the first column, so the watch keeps it until the next is asked for. */
struct loan {
    struct ctd_scope *scope;
    atomic_int holders;
};

static void leave_loan(struct loan *loan)
{
    if (loan && atomic_fetch_sub(&loan->holders, 1) == 1)
        ctd_scope_free(loan->scope);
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

static int64_t input_column(const struct watch *watch, int64_t column)
{
    return watch->plan.order ? watch->plan.order[column] : column;
}

/* Runs in the batch's own scope, which it frees at the end of the input. */
static void take_batch(struct ctd_scope *scope, void *argument)
{
    struct watch *watch = argument;
    const struct ctd_ingestion *plan = &watch->plan;
    scope->subject = watch->scope->subject;
    struct loan *loan = ctd_alloc(&scope->arena, 1, sizeof *loan);
    struct ArrowArray *given = ctd_scope_array(scope);
    loan->scope = scope;
    atomic_init(&loan->holders, 1);
    /* Some drivers take an empty batch for the end. */
    while (ctd_upstream_next(scope, plan->input, given) && !given->length)
        given->release(given);
    watch->has_ended = !given->release;
    if (!watch->has_ended) {
        const size_t count = (size_t)given->n_children;
        struct ArrowArray *columns = ctd_alloc(&scope->arena, count, sizeof *columns);
        struct ArrowArray **children = ctd_alloc(&scope->arena, count, sizeof(struct ArrowArray *));
        const void **no_validity = ctd_alloc(&scope->arena, 1, sizeof *no_validity);
        for (int64_t i = 0; i < given->n_children; i++) {
            const int64_t from = input_column(watch, i);
            columns[i] = ctd_array_slice(given->children[from], given->offset, given->length);
            if (plan->adapt)
                columns[i] =
                    plan->adapt(scope, plan->schema->children[from], &columns[i], watch->rows + 1);
            children[i] = &columns[i];
        }
        watch->rows += (uint64_t)given->length;
        loan->holders++;
        *watch->output = (struct ArrowArray){.length = given->length,
                                             .n_buffers = 1,
                                             .buffers = no_validity,
                                             .n_children = given->n_children,
                                             .children = children,
                                             .release = release_batch,
                                             .private_data = loan};
    }
    watch->latest = loan;
}

static int get_next(struct ArrowArrayStream *stream, struct ArrowArray *batch)
{
    struct watch *watch = stream->private_data;
    leave_loan(watch->latest);
    watch->latest = NULL;
    batch->release = NULL;
    watch->output = batch;
    if (watch->status == CTDC_OK && !watch->has_ended)
        watch->status = ctd_scope_open(watch->scope->report, take_batch, watch);
    return watch->status == CTDC_OK ? 0 : EIO;
}

/* The statement, and so the driver's copy, is released before what this borrows from. */
static void return_schema(struct ArrowSchema *schema)
{
    schema->release = NULL;
}

static int get_schema(struct ArrowArrayStream *stream, struct ArrowSchema *schema)
{
    const struct watch *watch = stream->private_data;
    *schema = watch->schema;
    return 0;
}

static const char *get_last_error(struct ArrowArrayStream *stream)
{
    (void)stream;
    return "the input failed";
}

static void return_stream(struct ArrowArrayStream *stream)
{
    stream->release = NULL;
}

static struct watch *new_watch(const struct ctd_ingestion *plan)
{
    struct ctd_scope *scope = plan->engine->scope;
    struct watch *watch = ctd_scope_own(scope, sizeof *watch, release_watch);
    *watch = (struct watch){.plan = *plan, .scope = scope, .schema = *plan->schema};
    const size_t count = (size_t)plan->schema->n_children;
    struct ArrowSchema *fields = ctd_alloc(&scope->arena, count, sizeof *fields);
    watch->schema.children = ctd_alloc(&scope->arena, count, sizeof(struct ArrowSchema *));
    watch->schema.release = return_schema;
    for (int64_t i = 0; i < plan->schema->n_children; i++) {
        fields[i] = *plan->schema->children[input_column(watch, i)];
        if (plan->adapt)
            fields[i].format = plan->adapted_format(fields[i].format);
        watch->schema.children[i] = &fields[i];
    }
    return watch;
}

static void set_option(struct ctd_engine *engine, struct AdbcStatement *statement, const char *key,
                       const char *value)
{
    ctd_engine_require(engine, AdbcStatementSetOption(statement, key, value, &engine->error));
}

uint64_t ctd_ingest(const struct ctd_ingestion *plan)
{
    struct ctd_engine *engine = plan->engine;
    struct ctd_scope *scope = engine->scope;
    const uint64_t before = plan->exists ? ctd_engine_count(engine, plan->relation) : 0;
    struct watch *watch = new_watch(plan);
    struct AdbcStatement *statement = ctd_engine_statement(engine);
    set_option(engine, statement, ADBC_INGEST_OPTION_TARGET_TABLE, plan->table_name);
    set_option(engine, statement, ADBC_INGEST_OPTION_MODE,
               plan->exists ? ADBC_INGEST_OPTION_MODE_APPEND : ADBC_INGEST_OPTION_MODE_CREATE);
    if (plan->schema_name)
        set_option(engine, statement, ADBC_INGEST_OPTION_TARGET_DB_SCHEMA, plan->schema_name);
    struct ArrowArrayStream stream = {get_schema, get_next, get_last_error, return_stream, watch};
    ctd_engine_require(engine, AdbcStatementBindStream(statement, &stream, &engine->error));

    int64_t claimed;
    const AdbcStatusCode code =
        AdbcStatementExecuteQuery(statement, NULL, &claimed, &engine->error);
    ctd_scope_require(scope, watch->status);
    ctd_engine_require(engine, code);
    /* Others may add rows meanwhile, so only too few is a fault. */
    if (!watch->has_ended || ctd_engine_count(engine, plan->relation) < before + watch->rows)
        ctd_scope_fail(scope, CTDC_FAILED,
                       "the driver reported success, but did not keep all of the %" PRIu64
                       " rows that it took. Does one of them break a constraint?",
                       watch->rows);
    return watch->rows;
}
