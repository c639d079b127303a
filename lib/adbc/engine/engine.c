/* Connections, statements and transactions through the ADBC driver manager. */
#include "adbc/engine/engine.h"

#include "adbc/base/arrays.h"

#include <string.h>

static void forget_error(struct ctd_engine *engine)
{
    if (engine->error.release)
        engine->error.release(&engine->error);
    engine->error = (struct AdbcError){0};
}

static void release_engine(void *object)
{
    struct ctd_engine *engine = object;
    forget_error(engine);
    if (engine->in_transaction)
        (void)AdbcConnectionRollback(&engine->connection, &engine->error);
    forget_error(engine);
    if (engine->connection.private_data)
        (void)AdbcConnectionRelease(&engine->connection, &engine->error);
    forget_error(engine);
    if (engine->database.private_data)
        (void)AdbcDatabaseRelease(&engine->database, NULL);
}

void ctd_engine_require(struct ctd_engine *engine, AdbcStatusCode code)
{
    if (code == ADBC_STATUS_OK)
        return;
    const char *message = engine->error.message;
    if (message && engine->passwords)
        message = ctd_without_passwords(&engine->scope->arena, message, engine->passwords);
    ctd_engine_fail(engine->scope, message);
}

struct ctd_engine *ctd_engine_new(struct ctd_scope *scope)
{
    struct ctd_engine *engine = ctd_scope_own(scope, sizeof *engine, release_engine);
    engine->scope = scope;
    ctd_engine_require(engine, AdbcDatabaseNew(&engine->database, &engine->error));
    return engine;
}

void ctd_engine_set(struct ctd_engine *engine, const char *key, const char *value)
{
    ctd_engine_require(engine,
                       AdbcDatabaseSetOption(&engine->database, key, value, &engine->error));
}

void ctd_engine_connect(struct ctd_engine *engine)
{
    ctd_engine_require(engine, AdbcDatabaseInit(&engine->database, &engine->error));
    ctd_engine_require(engine, AdbcConnectionNew(&engine->connection, &engine->error));
    ctd_engine_require(engine,
                       AdbcConnectionInit(&engine->connection, &engine->database, &engine->error));
}

/* When one of DuckDB's threads fails, a stream may say only that it was interrupted. The same
 * query, run to its end before it gives a row, fails with the cause. */
void ctd_engine_fail_rows(struct ctd_engine *engine, const char *sql, struct ArrowArrayStream *rows)
{
    const char *message = rows->get_last_error(rows);
    if (message && strstr(message, "INTERRUPT Error")) {
        message = ctd_format(&engine->scope->arena, "%s", message);
        ctd_engine_execute(engine, "EXPLAIN ANALYZE %s", sql);
    }
    ctd_engine_fail(engine->scope, message);
}

/* False at the end. */
static bool fetch(struct ctd_engine *engine, const char *sql, struct ArrowArrayStream *rows,
                  struct ArrowArray *batch)
{
    if (!rows->get_next(rows, batch))
        return batch->release;
    batch->release = NULL;
    ctd_engine_fail_rows(engine, sql, rows);
}

/* The answer is a row of a code and a union, whose first arm is the strings. */
const char *ctd_engine_vendor(struct ctd_engine *engine)
{
    struct ctd_scope *scope = engine->scope;
    const uint32_t code = ADBC_INFO_VENDOR_NAME;
    struct ArrowArrayStream *answer = ctd_scope_stream(scope);
    struct ArrowArray *batch = ctd_scope_array(scope);
    if (AdbcConnectionGetInfo(&engine->connection, &code, 1, answer, &engine->error))
        return "";
    const char *vendor = "";
    for (; fetch(engine, "", answer, batch); batch->release(batch)) {
        const struct ArrowArray *strings = batch->children[1]->children[0];
        if (strings->length) {
            const struct ctd_chars name = ctd_text_at(strings, 0);
            vendor = ctd_copy_text(&scope->arena, name.start, ctd_chars_length(name));
        }
    }
    answer->release(answer);
    return vendor;
}

static void release_statement(void *object)
{
    struct AdbcStatement *statement = object;
    struct AdbcError error = {0};
    if (statement->private_data)
        (void)AdbcStatementRelease(statement, &error);
    if (error.release)
        error.release(&error);
}

struct AdbcStatement *ctd_engine_statement(struct ctd_engine *engine)
{
    struct AdbcStatement *statement =
        ctd_scope_own(engine->scope, sizeof *statement, release_statement);
    forget_error(engine);
    ctd_engine_require(engine, AdbcStatementNew(&engine->connection, statement, &engine->error));
    return statement;
}

static AdbcStatusCode run(struct ctd_engine *engine, struct AdbcStatement *statement,
                          const char *sql, struct ArrowArrayStream *rows)
{
    const AdbcStatusCode code = AdbcStatementSetSqlQuery(statement, sql, &engine->error);
    if (code != ADBC_STATUS_OK)
        return code;
    int64_t changed;
    return AdbcStatementExecuteQuery(statement, rows, rows ? NULL : &changed, &engine->error);
}

struct ArrowArrayStream *ctd_engine_query(struct ctd_engine *engine, const char *sql)
{
    struct AdbcStatement *statement = ctd_engine_statement(engine);
    struct ArrowArrayStream *rows = ctd_scope_stream(engine->scope);
    ctd_engine_require(engine, run(engine, statement, sql, rows));
    return rows;
}

void ctd_engine_execute(struct ctd_engine *engine, const char *format, ...)
{
    struct ctd_text sql = {.arena = &engine->scope->arena};
    va_list arguments;
    va_start(arguments, format);
    ctd_text_vprintf(&sql, format, arguments);
    va_end(arguments);
    ctd_engine_require(engine, run(engine, ctd_engine_statement(engine), sql.bytes, NULL));
}

const struct ArrowSchema *ctd_engine_describe(struct ctd_engine *engine, const char *sql)
{
    struct AdbcStatement *statement = ctd_engine_statement(engine);
    struct ArrowArrayStream *rows = ctd_scope_stream(engine->scope);
    if (run(engine, statement, sql, rows) != ADBC_STATUS_OK)
        return NULL;
    const struct ArrowSchema *schema = ctd_engine_schema(engine->scope, rows);
    /* A connection is busy until its result has ended. */
    struct ArrowArray *batch = ctd_scope_array(engine->scope);
    while (fetch(engine, sql, rows, batch))
        batch->release(batch);
    rows->release(rows);
    return schema;
}

const struct ArrowSchema *ctd_engine_schema(struct ctd_scope *scope, struct ArrowArrayStream *rows)
{
    struct ArrowSchema *schema = ctd_scope_schema(scope);
    if (!rows->get_schema(rows, schema))
        return schema;
    schema->release = NULL;
    ctd_engine_fail(scope, rows->get_last_error(rows));
}

struct ctd_grid ctd_engine_grid(struct ctd_engine *engine, const char *format, ...)
{
    struct ctd_arena *arena = &engine->scope->arena;
    struct ctd_text sql = {.arena = arena};
    va_list arguments;
    va_start(arguments, format);
    ctd_text_vprintf(&sql, format, arguments);
    va_end(arguments);
    struct ArrowArrayStream *rows = ctd_engine_query(engine, sql.bytes);
    const struct ArrowSchema *schema = ctd_engine_schema(engine->scope, rows);
    struct ArrowArray *batch = ctd_scope_array(engine->scope);
    struct ctd_grid grid = {0};
    uint32_t capacity = 0;
    for (; fetch(engine, sql.bytes, rows, batch); batch->release(batch)) {
        for (int64_t row = 0; row < batch->length; row++) {
            const char **cells = ctd_alloc(arena, (size_t)batch->n_children, sizeof *cells);
            for (int64_t column = 0; column < batch->n_children; column++) {
                if (strcmp(schema->children[column]->format, "u") != 0)
                    ctd_scope_fail(engine->scope, CTDC_FAILED,
                                   "the driver gives text in the Arrow format '%s', not 'u'",
                                   schema->children[column]->format);
                const struct ctd_chars text = ctd_text_at(batch->children[column], row);
                cells[column] = ctd_copy_text(arena, text.start, ctd_chars_length(text));
            }
            CTD_PUSH(arena, grid.rows, grid.count, capacity, cells);
        }
    }
    rows->release(rows);
    return grid;
}

/* Engines give count(*) different types, so it comes as text. */
uint64_t ctd_engine_count(struct ctd_engine *engine, const char *relation)
{
    struct ctd_scope *scope = engine->scope;
    const struct ctd_grid grid =
        ctd_engine_grid(engine, "SELECT CAST(count(*) AS VARCHAR(20)) FROM %s", relation);
    const char *digits = grid.count == 1 ? grid.rows[0][0] : "";
    uint64_t count;
    if (!ctd_read_number(&digits, &count))
        ctd_scope_fail(scope, CTDC_FAILED, "the engine did not count the rows");
    return count;
}

/* No rollback is tried here as a test: after one, some drivers commit each statement. */
void ctd_engine_begin(struct ctd_engine *engine)
{
    forget_error(engine);
    ctd_engine_require(engine, AdbcConnectionSetOption(&engine->connection,
                                                       ADBC_CONNECTION_OPTION_AUTOCOMMIT,
                                                       ADBC_OPTION_VALUE_DISABLED, &engine->error));
    engine->in_transaction = true;
}

void ctd_engine_commit(struct ctd_engine *engine)
{
    ctd_engine_require(engine, AdbcConnectionCommit(&engine->connection, &engine->error));
    engine->in_transaction = false;
}
