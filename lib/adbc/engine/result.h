/* The rows of a query or of a file of text, as the stream that a source or a step gives to the
 * pipeline. */
#ifndef CTD_ADBC_RESULT_H
#define CTD_ADBC_RESULT_H

#include "adbc/engine/engine.h"
#include "adbc/text/records.h"

/* Gives an engine's batches other types, where those are not text. */
struct ctd_retyping {
    const struct ArrowSchema *schema;
    /* Every node of the new batch is in `scope`, and may borrow from `batch`. */
    struct ArrowArray *(*apply)(struct ctd_scope *scope, const struct ctd_retyping *retyping,
                                const struct ArrowArray *batch, uint64_t first_row);
};

struct ctd_result_plan {
    struct ctd_engine *engine;
    const char *sql;
    /* NULL passes on the engine's own types. Otherwise the query, which gives text, is not run
     * until the pin has passed and rows are asked for. */
    const struct ctd_text_column *columns;
    bool skips_first_row;                /* of the query, which is not data */
    const struct ctd_retyping *retyping; /* may be set if `columns` is not */
    bool reads_ahead;                    /* only if the driver may be called from another thread */
    struct ctd_records *records; /* if set, these take the place of the engine and its query */
};

/* The stream takes over the scope of the engine or the records. Nothing may fail in the scope
 * afterwards. */
void ctd_result_export(const struct ctd_result_plan *plan, struct ArrowArrayStream *output);

/* Each of these takes such a stream. */
struct ctd_scope *ctd_result_scope(const struct ArrowArrayStream *stream);
ctdc_status ctd_result_status(const struct ArrowArrayStream *stream);

/* How many rows of nothing but delimiters it skipped. Ask only after its end, where it gives a
 * warning of this kind about them. */
#define CTD_EMPTY_ROWS "empty"
uint64_t ctd_result_empty_rows(const struct ArrowArrayStream *stream);

/* A row of the stream's latest batch as it was read, in a JSON object that `scope` holds. */
const char *ctd_result_row_text(struct ctd_scope *scope, struct ArrowArrayStream *stream,
                                const struct ArrowArray *batch, int64_t index);

/* What a source's `open` was given. */
struct ctd_open_call {
    const void *options;
    const ctdc_request *request;
    struct ArrowArrayStream *output;
    bool reads_all; /* for its scope */
};

#endif
