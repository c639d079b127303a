/* The functions of DuckDB's stable C API that a table function needs. They are declared here so
 * that DuckDB is needed only at run time. Every handle is an opaque pointer. */
#ifndef CTD_ADBC_DUCKDB_API_H
#define CTD_ADBC_DUCKDB_API_H

#include <ctdc/arrow-abi.h>

/* duckdb_result, whose members are private. */
struct ctd_duckdb_result {
    uint64_t counts[3];
    void *pointers[3];
};

/* X(return type, name less "duckdb_", parameters). An int is 0 for success. */
#define CTD_DUCKDB_FUNCTIONS(X)                                                                    \
    X(int, create_config, (void **config))                                                         \
    X(int, set_config, (void *config, const char *key, const char *value))                         \
    X(void, destroy_config, (void **config))                                                       \
    X(int, open_ext, (const char *path, void **database, void *config, char **error))              \
    X(void, close, (void **database))                                                              \
    X(int, connect, (void *database, void **connection))                                           \
    X(void, disconnect, (void **connection))                                                       \
    X(int, query, (void *connection, const char *sql, struct ctd_duckdb_result *result))           \
    X(const char *, result_error, (struct ctd_duckdb_result * result))                             \
    X(uint64_t, rows_changed, (struct ctd_duckdb_result * result))                                 \
    X(void, destroy_result, (struct ctd_duckdb_result * result))                                   \
    X(void *, create_table_function, (void))                                                       \
    X(void, table_function_set_name, (void *function, const char *name))                           \
    X(void, table_function_set_bind, (void *function, void (*bind)(void *info)))                   \
    X(void, table_function_set_init, (void *function, void (*init)(void *info)))                   \
    X(void, table_function_set_function, (void *function, void (*scan)(void *info, void *chunk)))  \
    X(int, register_table_function, (void *connection, void *function))                            \
    X(void, destroy_table_function, (void **function))                                             \
    X(void, bind_add_result_column, (void *info, const char *name, void *type))                    \
    X(void, function_set_error, (void *info, const char *message))                                 \
    X(void *, schema_from_arrow, (void *connection, struct ArrowSchema *schema, void **types))     \
    X(void, destroy_arrow_converted_schema, (void **types))                                        \
    X(void *, data_chunk_from_arrow,                                                               \
      (void *connection, struct ArrowArray *batch, void *types, void **chunk))                     \
    X(const char *, error_data_message, (void *error))                                             \
    X(void, destroy_error_data, (void **error))                                                    \
    X(void *, data_chunk_get_vector, (void *chunk, uint64_t column))                               \
    X(void, data_chunk_set_size, (void *chunk, uint64_t rows))                                     \
    X(void, destroy_data_chunk, (void **chunk))                                                    \
    X(uint64_t, vector_size, (void))                                                               \
    X(void *, vector_get_column_type, (void *vector))                                              \
    X(void, vector_reference_vector, (void *to, void *from))                                       \
    X(void, destroy_logical_type, (void **type))

struct ctd_duckdb_api {
/* NOLINTNEXTLINE(bugprone-macro-parentheses): these are the parts of a declaration */
#define CTD_DECLARE(type, name, parameters) type(*name) parameters;
    CTD_DUCKDB_FUNCTIONS(CTD_DECLARE)
#undef CTD_DECLARE
};

#endif
