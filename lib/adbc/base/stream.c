/* Streams: see stream.h. */
#include "adbc/base/stream.h"

#include <errno.h>

ctdc_status ctd_stream_next(struct ctd_stream *stream, struct ArrowArray *batch)
{
    batch->release = NULL;
    stream->batch = batch;
    if (!stream->status)
        stream->status = ctd_scope_run(stream->scope, stream->fetch, stream);
    return stream->status;
}

static int error_number(ctdc_status status)
{
    return !status ? 0 : status == CTDC_NO_MEMORY ? ENOMEM : EIO;
}

static int get_next(struct ArrowArrayStream *exported, struct ArrowArray *batch)
{
    return error_number(ctd_stream_next(exported->private_data, batch));
}

static int get_schema(struct ArrowArrayStream *exported, struct ArrowSchema *schema)
{
    struct ctd_stream *stream = exported->private_data;
    if (!stream->status)
        stream->status = ctd_schema_export(stream->schema, schema, stream->scope->report);
    return error_number(stream->status);
}

static const char *get_last_error(struct ArrowArrayStream *exported)
{
    const struct ctd_stream *stream = exported->private_data;
    ctdc_report **report = stream->scope->report;
    return !stream->status              ? NULL
           : report && !stream->is_lent ? ctdc_report_text(*report)
                                        : "the input failed";
}

static void release(struct ArrowArrayStream *exported)
{
    const struct ctd_stream *stream = exported->private_data;
    exported->release = NULL;
    if (!stream->is_lent)
        ctd_scope_free(stream->scope);
}

struct ArrowArrayStream ctd_stream_export(struct ctd_stream *stream)
{
    return (struct ArrowArrayStream){get_schema, get_next, get_last_error, release, stream};
}

static void require_success(struct ctd_scope *scope, int code)
{
    if (code)
        ctd_scope_require(scope, code == ENOMEM ? CTDC_NO_MEMORY : CTDC_FAILED);
}

const struct ArrowSchema *ctd_upstream_schema(struct ctd_scope *scope,
                                              struct ArrowArrayStream *input)
{
    struct ArrowSchema *schema = ctd_scope_schema(scope);
    struct ArrowSchema given;
    require_success(scope, input->get_schema(input, &given));
    *schema = given;
    return schema;
}

bool ctd_upstream_next(struct ctd_scope *scope, struct ArrowArrayStream *input,
                       struct ArrowArray *batch)
{
    struct ArrowArray given;
    require_success(scope, input->get_next(input, &given));
    *batch = given;
    return batch->release;
}
