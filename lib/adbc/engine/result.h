/* The rows of a query, as the stream that a source or a step gives to the pipeline. */
#ifndef CTD_ADBC_RESULT_H
#define CTD_ADBC_RESULT_H

#include "adbc/text/column.h"
#include "adbc/engine/engine.h"

/* Gives an engine's batches other types, where those are not text. */
struct ctd_retyping {
    const struct ArrowSchema *schema;
    /* Every node of the new batch is in `scope`, and may borrow from `batch`. */
    struct ArrowArray *(*apply)(struct ctd_scope *scope, const struct ctd_retyping *retyping,
                                const struct ArrowArray *batch, uint64_t first_row);
};

/* What is particular to one format of text. */
struct ctd_records {
    /* Turns the engine's batch into what ctd_typed_batch takes. */
    const struct ArrowArray *(*cells_of_batch)(struct ctd_scope *scope,
                                               const struct ctd_records *records,
                                               const struct ArrowArray *batch, uint64_t first_row);
    /* A row of the engine's batch as a JSON object; or NULL, to have one made of its cells. */
    const char *(*row_text)(struct ctd_scope *scope, const struct ctd_records *records,
                            const struct ArrowArray *batch, int64_t index);
    /* Where the query has failed, a slower one that starts with the same rows. May be NULL. */
    const char *(*mend)(const struct ctd_records *records);
};

struct ctd_result_plan {
    struct ctd_engine *engine;
    const char *sql;
    /* NULL passes on the engine's own types. Otherwise the query, which gives text, is not run
     * until the pin has passed and rows are asked for. */
    const struct ctd_text_column *columns;
    /* If set, each cell of the first row, which is not data, less its outer spaces. */
    const char *const *heading;
    const struct ctd_retyping *retyping; /* may be set if `columns` is not */
    bool reads_ahead;                    /* only if the driver may be called from another thread */
    const struct ctd_records *records;   /* may be set if `columns` is */
};

/* The stream takes over the engine's scope. Nothing may fail in the scope afterwards. */
void ctd_result_export(const struct ctd_result_plan *plan, struct ArrowArrayStream *output);

/* Each of these takes such a stream. */
struct ctd_scope *ctd_result_scope(const struct ArrowArrayStream *stream);
ctdc_status ctd_result_status(const struct ArrowArrayStream *stream);

/* A row of the stream's latest batch as it was read, in a JSON object that `scope` holds. */
const char *ctd_result_row_text(struct ctd_scope *scope, struct ArrowArrayStream *stream,
                                const struct ArrowArray *batch, int64_t index);

/* What a source's `open` was given. */
struct ctd_open_call {
    const void *options;
    const ctdc_request *request;
    struct ArrowArrayStream *output;
};

#endif
