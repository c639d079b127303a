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

/* Here and for a grid, the SQL is a format of printf's. */
void ctd_engine_execute(struct ctd_engine *engine, const char *format, ...) CTD_PRINTF(2, 3);

/* The schema of a query's rows; NULL if the engine refuses it, and `engine->error` says why. */
const struct ArrowSchema *ctd_engine_describe(struct ctd_engine *engine, const char *sql);

/* The whole of a small result, whose columns are all text. A null is "". */
struct ctd_grid {
    const char ***rows;
    uint32_t count;
};

struct ctd_grid ctd_engine_grid(struct ctd_engine *engine, const char *format, ...)
    CTD_PRINTF(2, 3);

/* How many rows there are in `relation`, which is SQL. */
uint64_t ctd_engine_count(struct ctd_engine *engine, const char *relation);

/* The transaction is rolled back with the scope, unless it has been committed. */
void ctd_engine_begin(struct ctd_engine *engine);
void ctd_engine_commit(struct ctd_engine *engine);

const struct ArrowSchema *ctd_engine_schema(struct ctd_scope *scope, struct ArrowArrayStream *rows);

/* Fails with the reason why the rows of `sql` did. */
_Noreturn void ctd_engine_fail_rows(struct ctd_engine *engine, const char *sql,
                                    struct ArrowArrayStream *rows);

/* Fails with an engine's error, as one line that a user can act on. `message` may be NULL. */
_Noreturn void ctd_engine_fail(struct ctd_scope *scope, const char *message);

/* In quotes, as parts of a statement. */
const char *ctd_sql_name(struct ctd_scope *scope, const char *name);
const char *ctd_sql_string(struct ctd_scope *scope, const char *text);

/* Adds an item to a list whose items are separated by commas. */
void ctd_sql_list_add(struct ctd_text *list, const char *format, ...) CTD_PRINTF(2, 3);

#endif
