/* Runs SQL with no part of ctdc involved: adbc-sql sqlite|duckdb DATABASE STATEMENT...
 * A statement that starts with SELECT must give one column of text, which is printed. */
#include <arrow-adbc/adbc.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct AdbcError error;

static void require(int status)
{
    if (!status)
        return;
    (void)fprintf(stderr, "%s\n", error.message ? error.message : "the stream failed");
    _Exit(1);
}

static void print_rows(struct ArrowArrayStream *rows)
{
    struct ArrowArray batch;
    for (require(rows->get_next(rows, &batch)); batch.release;
         require(rows->get_next(rows, &batch))) {
        const struct ArrowArray *column = batch.children[0];
        require(batch.length && column->n_buffers != 3);
        const int32_t *offsets = column->buffers[1];
        for (int64_t i = 0; i < batch.length; i++)
            printf("%.*s\n", offsets[i + 1] - offsets[i],
                   (const char *)column->buffers[2] + offsets[i]);
        batch.release(&batch);
    }
    rows->release(rows);
}

static void run(struct AdbcConnection *connection, const char *sql)
{
    struct AdbcStatement statement = {0};
    struct ArrowArrayStream rows;
    int64_t changed;
    const int has_rows = !strncmp(sql, "SELECT", strlen("SELECT"));
    require(AdbcStatementNew(connection, &statement, &error));
    require(AdbcStatementSetSqlQuery(&statement, sql, &error));
    require(AdbcStatementExecuteQuery(&statement, has_rows ? &rows : NULL, &changed, &error));
    if (has_rows)
        print_rows(&rows);
    require(AdbcStatementRelease(&statement, &error));
}

int main(int argc, char **argv)
{
    if (argc < 4)
        return 2;
    const char *const sqlite[] = {"driver", "adbc_driver_sqlite", "uri", argv[2], NULL};
    const char *const duckdb[] = {"driver",
                                  "libduckdb.so",
                                  "entrypoint",
                                  "duckdb_adbc_init",
                                  "path",
                                  argv[2],
                                  "autoinstall_known_extensions",
                                  "false",
                                  NULL};
    struct AdbcDatabase database = {0};
    struct AdbcConnection connection = {0};
    require(AdbcDatabaseNew(&database, &error));
    for (const char *const *key = !strcmp(argv[1], "sqlite") ? sqlite : duckdb; *key; key += 2)
        require(AdbcDatabaseSetOption(&database, key[0], key[1], &error));
    require(AdbcDatabaseInit(&database, &error));
    require(AdbcConnectionNew(&connection, &error));
    require(AdbcConnectionInit(&connection, &database, &error));
    for (int i = 3; i < argc; i++)
        run(&connection, argv[i]);
    require(AdbcConnectionRelease(&connection, &error));
    require(AdbcDatabaseRelease(&database, &error));
    return 0;
}
