/* A connection to a database through ADBC. It and all its results belong to a scope. */
#ifndef CTD_ADBC_ENGINE_H
#define CTD_ADBC_ENGINE_H

#include "adbc/base/scope.h"
#include "disk/uri.h"

#include <arrow-adbc/adbc.h>

struct ctd_engine {
    struct ctd_scope *scope;
    struct AdbcDatabase database;
    struct AdbcConnection connection;
    struct AdbcError error;
    bool in_transaction;
    const struct ctd_passwords *passwords; /* if set, they are taken out of its messages */
    /* If set, it is told of a stream that failed, and may fail with a better message. */
    void (*explain)(struct ctd_engine *engine, const char *sql, const char *message);
};

/* Set its options, then connect. */
struct ctd_engine *ctd_engine_new(struct ctd_scope *scope);
void ctd_engine_set(struct ctd_engine *engine, const char *key, const char *value);
void ctd_engine_connect(struct ctd_engine *engine);

/* The product that it is connected to, such as "SQLite"; "" if the driver does not say. */
const char *ctd_engine_vendor(struct ctd_engine *engine);

/* Fails with the engine's message, unless `code` is ADBC_STATUS_OK. */
void ctd_engine_require(struct ctd_engine *engine, AdbcStatusCode code);

struct AdbcStatement *ctd_engine_statement(struct ctd_engine *engine);

/* The rows of a query. Read them to the end, or release them, before the next statement. */
struct ArrowArrayStream *ctd_engine_query(struct ctd_engine *engine, const char *sql);
void ctd_engine_execute(struct ctd_engine *engine, const char *sql);

/* The schema of a query's rows; NULL if the engine refuses it, and `engine->error` says why. */
struct ArrowSchema *ctd_engine_describe(struct ctd_engine *engine, const char *sql);

/* The whole of a small result, whose columns are all text. A null is "". */
struct ctd_grid {
    const char ***rows;
    uint32_t count;
};

struct ctd_grid ctd_engine_grid(struct ctd_engine *engine, const char *sql);

/* How many rows there are in `relation`, which is SQL. */
uint64_t ctd_engine_count(struct ctd_engine *engine, const char *relation);

/* The transaction is rolled back with the scope, unless it has been committed. */
void ctd_engine_begin(struct ctd_engine *engine);
void ctd_engine_commit(struct ctd_engine *engine);

void ctd_engine_schema(struct ctd_scope *scope, struct ArrowArrayStream *stream,
                       struct ArrowSchema *schema);

/* The next batch of the stream that `sql` gave; false at its end. */
bool ctd_engine_fetch(struct ctd_engine *engine, const char *sql, struct ArrowArrayStream *stream,
                      struct ArrowArray *batch);

#endif
