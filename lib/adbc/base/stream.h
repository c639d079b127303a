/* Streams of batches: those that this library gives, and those that it is given. */
#ifndef CTD_ADBC_STREAM_H
#define CTD_ADBC_STREAM_H

#include "adbc/base/exported.h"

/* It is the first member of each struct that gives batches. */
struct ctd_stream {
    struct ctd_scope *scope;
    const struct ArrowSchema *schema;
    /* Runs in the scope, and is given the stream. It fills in `batch`, except at the end. */
    ctd_scope_body_fn *fetch;
    struct ArrowArray *batch;
    ctdc_status status;
    bool is_lent; /* so its export leaves the scope to its owner */
};

/* After a failure the stream stays failed, so that no one can take it to have ended. */
ctdc_status ctd_stream_next(struct ctd_stream *stream, struct ArrowArray *batch);

/* The result frees the scope when it is released. Nothing may fail in the scope afterwards. */
struct ArrowArrayStream ctd_stream_export(struct ctd_stream *stream);

/* These read the stream that a sink or a step is given. If that fails, so does the scope, but it
 * adds no finding: the pipeline has the cause. The second is false at the end. */
const struct ArrowSchema *ctd_upstream_schema(struct ctd_scope *scope,
                                              struct ArrowArrayStream *input);
bool ctd_upstream_next(struct ctd_scope *scope, struct ArrowArrayStream *input,
                       struct ArrowArray *batch);

#endif
