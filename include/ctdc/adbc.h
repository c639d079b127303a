/* libctdc-adbc: files, database tables and SQL queries as the stages of a pipeline.
 *
 * In each struct, set `size` to its sizeof and leave unused members zero. A source, sink or step
 * only points to its struct, which must last until the run ends. There is nothing to free.
 *
 * SPDX-License-Identifier: MIT */
#ifndef CTDC_ADBC_H_
#define CTDC_ADBC_H_

#include <ctdc/connector.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Files ---- */

typedef enum ctdc_format {
    CTDC_BY_SUFFIX = 0, /* .csv, .tsv, .json, .jsonl, .ndjson or .parquet; then .gz or .zst */
    CTDC_CSV = 1,
    CTDC_JSON = 2,
    CTDC_PARQUET = 3
} ctdc_format;

typedef enum ctdc_header {
    CTDC_FIND_HEADER =
        0, /* it has one, unless columns pair by position and the first row is data */
    CTDC_HAS_HEADER = 1,
    CTDC_NO_HEADER = 2 /* the columns are the fields, in their order */
} ctdc_header;

typedef struct ctdc_file {
    size_t size;
    const char *path; /* of a local file; for a source, also of a folder, or a pattern */
    ctdc_format format;
    /* The rest is for CSV. */
    char delimiter;       /* 0: whichever the header has; in a new file a comma, or a tab in .tsv */
    bool decimal_comma;   /* to read 1,5 as one and a half */
    unsigned skip_lines;  /* to pass over before looking for the header */
    const char *encoding; /* to read, say, "utf-16", "latin-1" or "cp1252" instead of UTF-8 */
    const char *null_text; /* to read as null, as an empty cell is: "NA" */
    const char *quote;     /* to read another quote than `"`; "" for none */
    const char *escape;    /* to read this character, before a quote, in place of a second quote */
    ctdc_header header;
    const char *const *null_texts; /* more like `null_text`, and then NULL */
    const char *date_format;       /* to read dates as strptime does: "%d/%m/%Y" */
    bool decimal_point;            /* to read 12.000 as twelve, where that is in doubt */
} ctdc_file;

/* ---- A table in any database that has an ADBC driver and transactions ---- */

typedef struct ctdc_table {
    size_t size;
    const char *driver; /* "duckdb", or a library's name or path: "adbc_driver_sqlite" */
    const char *uri;    /* for SQLite and DuckDB, the path of the database */
    const char *name;
    const char *schema;         /* NULL for the connection's own */
    const char *const *options; /* for the ADBC database: key, value, key, value, NULL */
} ctdc_table;

/* ---- A query in DuckDB's SQL, which sees the previous stage as the table `input` ---- */

typedef struct ctdc_query {
    size_t size;
    const char *sql;
} ctdc_query;

/* ---- Private: the callbacks. ---- */

CTDC_API_ ctdc_status ctdc_file_open_(void *file, const ctdc_request *request,
                                      struct ArrowArrayStream *output, ctdc_report **report);
CTDC_API_ ctdc_status ctdc_table_open_(void *table, const ctdc_request *request,
                                       struct ArrowArrayStream *output, ctdc_report **report);
CTDC_API_ ctdc_status ctdc_query_open_(void *query, const ctdc_request *request,
                                       struct ArrowArrayStream *input,
                                       struct ArrowArrayStream *output, ctdc_report **report);
CTDC_API_ ctdc_status ctdc_file_write_(void *file, const ctdc_sink_request *request,
                                       struct ArrowArrayStream *input, void **pending,
                                       ctdc_report **report);
CTDC_API_ ctdc_status ctdc_table_write_(void *table, const ctdc_sink_request *request,
                                        struct ArrowArrayStream *input, void **pending,
                                        ctdc_report **report);
CTDC_API_ ctdc_status ctdc_adbc_publish_(void *destination, void *pending, uint64_t rows,
                                         ctdc_report **report);
CTDC_API_ void ctdc_adbc_discard_(void *destination, void *pending);

/* ---- Connectors. They are inline so that the structs which they return can grow. ---- */

static inline ctdc_source ctdc_file_source(const ctdc_file *file)
{
    const ctdc_source source = {sizeof source, (void *)file, ctdc_file_open_, CTDC_PIN_LOOSE_NULLS};
    return source;
}

static inline ctdc_sink ctdc_file_sink(const ctdc_file *file)
{
    const ctdc_sink sink = {sizeof sink, (void *)file, ctdc_file_write_, ctdc_adbc_publish_,
                            ctdc_adbc_discard_};
    return sink;
}

static inline ctdc_source ctdc_table_source(const ctdc_table *table)
{
    const ctdc_source source = {sizeof source, (void *)table, ctdc_table_open_,
                                CTDC_PIN_LOOSE_NULLS};
    return source;
}

static inline ctdc_sink ctdc_table_sink(const ctdc_table *table)
{
    const ctdc_sink sink = {sizeof sink, (void *)table, ctdc_table_write_, ctdc_adbc_publish_,
                            ctdc_adbc_discard_};
    return sink;
}

static inline ctdc_step ctdc_query_step(const ctdc_query *query)
{
    const ctdc_step step = {sizeof step, (void *)query, ctdc_query_open_, CTDC_PIN_LOOSE_NULLS};
    return step;
}

#ifdef __cplusplus
}
#endif

#endif
