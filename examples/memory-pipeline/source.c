/* A source: an ArrowArrayStream over an array of structs. */
#include "memory.h"

#include <errno.h>
#include <stdlib.h>

struct cursor {
    const struct memory_rows *rows;
    ctdc_report **report;
    ctdc_pin *pin;
    ctdc_writer *writer;
    bool has_ended;
};

static int get_schema(struct ArrowArrayStream *stream, struct ArrowSchema *schema)
{
    const struct cursor *cursor = stream->private_data;
    return ctdc_pin_schema(cursor->pin, schema, cursor->report) ? EIO : 0;
}

static int get_next(struct ArrowArrayStream *stream, struct ArrowArray *batch)
{
    struct cursor *cursor = stream->private_data;
    const struct memory_rows *rows = cursor->rows;
    batch->release = NULL;
    if (cursor->has_ended)
        return 0;
    cursor->has_ended = true;
    const ctdc_status status = ctdc_writer_write(cursor->writer, rows->rows, rows->count,
                                                 rows->row_size, batch, cursor->report);
    return status ? EIO : 0;
}

/* The cause is already in the report. */
static const char *get_last_error(struct ArrowArrayStream *stream)
{
    (void)stream;
    return NULL;
}

static void release(struct ArrowArrayStream *stream)
{
    struct cursor *cursor = stream->private_data;
    ctdc_writer_free(cursor->writer);
    ctdc_pin_free(cursor->pin);
    free(cursor);
    stream->release = NULL;
}

static ctdc_status open_rows(void *context, const ctdc_request *request,
                             struct ArrowArrayStream *output, ctdc_report **report)
{
    struct cursor *cursor = malloc(sizeof *cursor);
    (void)request;
    if (!cursor)
        return ctdc_report_add(report, CTDC_NO_MEMORY, NULL, 0, "no memory for a cursor");
    *cursor = (struct cursor){.rows = context, .report = report};
    *output = (struct ArrowArrayStream){get_schema, get_next, get_last_error, release, cursor};
    ctdc_status status = ctdc_pin_new(cursor->rows->shape, NULL, 0, &cursor->pin, report);
    if (!status)
        status = ctdc_writer_new(cursor->pin, &cursor->writer, report);
    if (status)
        release(output);
    return status;
}

ctdc_source memory_source(struct memory_rows *rows)
{
    return (ctdc_source){.size = sizeof(ctdc_source), .context = rows, .open = open_rows};
}
