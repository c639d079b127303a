/* The rows of a query or of a file of text, as the stream that a source or a step gives to the
 * pipeline. */
#ifndef CTD_ADBC_RESULT_H
#define CTD_ADBC_RESULT_H

#include "adbc/base/stream.h"
#include "adbc/engine/engine.h"
#include "adbc/text/records.h"

struct ctd_result_plan {
    struct ctd_engine *engine;
    const char *sql;
    /* NULL passes on the engine's own types. Otherwise the query is not run until the pin has
     * passed and rows are asked for. */
    const struct ctd_data_column *columns;
    bool gives_text;             /* which is what a bad row is to show */
    bool skips_first_row;        /* of the query, which is not data */
    bool reads_ahead;            /* only if the driver may be called from another thread */
    struct ctd_records *records; /* if set, these take the place of the engine and its query */
};

struct ctd_result_stream {
    struct ctd_stream stream;
    struct ctd_result_plan plan;
    struct ArrowArrayStream *rows;
    struct ctd_queue *queue;
    uint64_t count;
    struct ArrowArray *given;        /* the batch that is being typed */
    const struct ArrowArray *latest; /* what the latest batch was made of, while that lasts */
};

/* It is in the scope of the engine or the records. */
struct ctd_result_stream *ctd_result_new(const struct ctd_result_plan *plan);

/* The kind of the warning, at the end, about rows of nothing but delimiters. */
#define CTD_EMPTY_ROWS "empty"

/* A row of the latest batch as it was read, in a JSON object that `scope` holds. */
const char *ctd_result_row_text(struct ctd_scope *scope, const struct ctd_result_stream *result,
                                const struct ArrowArray *batch, int64_t index);

/* Returns 0, unless it fails. At the end it leaves `batch` released. */
typedef int ctd_fetch_fn(void *source, struct ArrowArray *batch);

/* Fetches on a thread of its own. The work is done by whoever fetches, even in DuckDB, so a
 * pipeline would otherwise read and write by turns. The scope must already own `source`, and
 * nothing else may use that until it has ended or failed. */
struct ctd_queue *ctd_read_ahead(struct ctd_scope *scope, ctd_fetch_fn *fetch, void *source);
int ctd_queue_take(struct ctd_queue *queue, struct ArrowArray *batch);

#endif
