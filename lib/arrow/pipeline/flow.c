/* One flow of rows, pulled a bounded batch at a time. */
#include "arrow/pipeline/flow.h"

#include "arrow/schema/pin.h"
#include "arrow/rows/read/reader.h"
#include "arrow/rows/write/writer.h"
#include "runtime/report.h"

#include <errno.h>

enum {
    MOST_BATCH_ROWS = 1 << 13,
    MOST_BATCH_BYTES = 1 << 22,
};

/* The first error that has been added since this was last called, or NULL. */
static const ctdc_finding *take_error(struct ctd_run *run)
{
    const ctdc_finding *finding = ctdc_report_finding(*run->report, run->findings_seen);
    while (finding && !finding->status)
        finding = ctdc_report_finding(*run->report, ++run->findings_seen);
    run->findings_seen = ctd_findings_kept(*run->report);
    return finding;
}

bool ctd_run_note(struct ctd_run *run, ctdc_status status)
{
    if (status && !run->status) {
        const ctdc_finding *error = take_error(run);
        run->status = status;
        run->message = error ? error->message : NULL;
    }
    return !run->status;
}

bool ctd_run_note_callback(struct ctd_run *run, ctdc_status status, const char *connector)
{
    if (!ctd_run_note(run, status) && !run->message) {
        run->status =
            ctdc_report_add(run->report, run->status, NULL, 0, "the %s failed", connector);
        run->message = take_error(run)->message;
    }
    return !run->status;
}

static bool note_stream(const struct ctd_flow *flow, int code)
{
    struct ctd_run *run = flow->run;
    struct ArrowArrayStream *input = flow->plan.input;
    if (!code || run->status)
        return !run->status;
    const ctdc_finding *error = take_error(run);
    if (error) {
        run->status = error->status;
        run->message = error->message;
        return false;
    }
    const char *text = input->get_last_error ? input->get_last_error(input) : NULL;
    return ctd_run_note(run, text ? ctdc_report_add(run->report, CTDC_FAILED, NULL, 0,
                                                    "the %s failed: %s", flow->plan.origin, text)
                                  : ctdc_report_add(run->report, CTDC_FAILED, NULL, 0,
                                                    "the %s failed with error number %d",
                                                    flow->plan.origin, code));
}

static void release_batch(struct ctd_flow *flow)
{
    if (flow->batch.release)
        flow->batch.release(&flow->batch);
    flow->batch = (struct ArrowArray){0};
    flow->batch_used = 0;
}

/* False at the end, and on failure. */
static bool pull_rows(struct ctd_flow *flow)
{
    struct ArrowArrayStream *input = flow->plan.input;
    while (!flow->has_ended && flow->batch_used == flow->batch.length) {
        release_batch(flow);
        const int code = input->get_next(input, &flow->batch);
        if (code)
            flow->batch.release = NULL;
        if (!note_stream(flow, code))
            return false;
        flow->has_ended = !flow->batch.release;
    }
    return !flow->has_ended;
}

static ctdc_status move_all(struct ctd_flow *flow, struct ArrowArray *out)
{
    ctdc_report **report = flow->run->report;
    ctdc_status status = ctdc_reader_read(flow->reader, &flow->slice, flow->input_rows.first,
                                          flow->input_rows.size, report);
    if (!status)
        status = ctd_transform_rows(flow);
    if (status || !flow->count)
        return status;
    return ctdc_writer_write(flow->writer, flow->output_rows.first, flow->count,
                             flow->output_rows.size, out, report);
}

/* Leaves `out` released if no row is left. */
static ctdc_status move_slice(struct ctd_flow *flow, struct ArrowArray *out)
{
    struct ArrowArray slice = flow->batch;
    /* An offset or length that makes no sense goes to the reader as it is, to be refused. */
    if (slice.offset >= 0 && slice.length >= 0 && slice.offset <= INT64_MAX - slice.length) {
        slice.offset += flow->batch_used;
        slice.length -= flow->batch_used;
    }
    if (slice.length > (int64_t)flow->most_rows)
        slice.length = (int64_t)flow->most_rows;
    flow->slice = slice;
    flow->count = slice.length < 0 ? 0 : (size_t)slice.length;
    flow->batch_used += slice.length;
    const ctdc_status status = (flow->good ? ctd_sift_slice : move_all)(flow, out);
    flow->rows_before += (uint64_t)slice.length;
    flow->rows_written += out->release ? (uint64_t)out->length : 0;
    return status;
}

static int error_number(const struct ctd_run *run)
{
    return !run->status ? 0 : run->status == CTDC_NO_MEMORY ? ENOMEM : EIO;
}

static int get_next(struct ArrowArrayStream *stream, struct ArrowArray *out)
{
    struct ctd_flow *flow = stream->private_data;
    *out = (struct ArrowArray){0};
    while (!out->release && !flow->run->status && pull_rows(flow))
        ctd_run_note(flow->run, move_slice(flow, out));
    return error_number(flow->run);
}

static int get_schema(struct ArrowArrayStream *stream, struct ArrowSchema *out)
{
    const struct ctd_flow *flow = stream->private_data;
    if (!flow->run->status)
        ctd_run_note(flow->run, ctdc_pin_schema(flow->plan.output_pin, out, flow->run->report));
    return error_number(flow->run);
}

static const char *get_last_error(struct ArrowArrayStream *stream)
{
    const struct ctd_flow *flow = stream->private_data;
    return flow->run->message;
}

/* The run owns the flow, and closes it whether or not a connector lets go. */
static void release_stream(struct ArrowArrayStream *stream)
{
    stream->release = NULL;
}

static struct ctd_rows allocate_rows(struct ctd_arena *arena, const ctdc_pin *pin, size_t count)
{
    const size_t size = (size_t)pin->root.type->size;
    return (struct ctd_rows){ctd_alloc_aligned(arena, count, size, pin->root.type->align), size};
}

static ctdc_status allocate_buffers(struct ctd_arena *arena, void *context, ctdc_report **report)
{
    struct ctd_flow *flow = context;
    const struct ctd_flow_plan *plan = &flow->plan;
    const uint64_t fitting = MOST_BATCH_BYTES / (plan->input_pin->root.type->size +
                                                 plan->output_pin->root.type->size + 1) +
                             1;
    (void)report;
    flow->most_rows = fitting < MOST_BATCH_ROWS ? (size_t)fitting : MOST_BATCH_ROWS;
    flow->input_rows = allocate_rows(arena, plan->input_pin, flow->most_rows);
    flow->output_rows = plan->transform ? allocate_rows(arena, plan->output_pin, flow->most_rows)
                                        : flow->input_rows;
    if (flow->run->quarantine) {
        flow->numbers = ctd_alloc_raw(arena, flow->most_rows, sizeof *flow->numbers);
        flow->good = ctd_alloc_raw(arena, flow->most_rows, sizeof *flow->good);
    }
    return CTDC_OK;
}

/* A copy that borrows from the pin. Its rule marks the same fields, but only pairs equal names. */
static ctdc_status unpair_pin(struct ctd_arena *arena, void *context, ctdc_report **report)
{
    const ctdc_pin **pin = context;
    ctdc_pin *copy = ctd_alloc_raw(arena, 1, sizeof *copy);
    (void)report;
    *copy = **pin;
    copy->settings.trusts_paths = true;
    copy->rule = ctd_rule_of_marks(arena, &copy->rule, CTD_ORDERED);
    *pin = copy;
    return CTDC_OK;
}

bool ctd_flow_open(struct ctd_flow *flow, struct ctd_run *run, const struct ctd_flow_plan *plan)
{
    flow->output =
        (struct ArrowArrayStream){get_schema, get_next, get_last_error, release_stream, flow};
    flow->plan = *plan;
    flow->run = run;
    flow->call.context = plan->context;
    flow->call.report = run->report;
    ctd_guard_init(&flow->call.memory);
    ctd_guard_init(&flow->buffers);
    const int code = plan->input->get_schema(plan->input, &flow->schema);
    if (code)
        flow->schema.release = NULL;
    if (note_stream(flow, code) && flow->schema.release && flow->schema.name &&
        !strcmp(flow->schema.name, CTDC_PAIRED_SCHEMA_))
        ctd_run_note(run,
                     ctd_guard_run(&flow->buffers, unpair_pin, &flow->plan.input_pin, run->report));
    if (!run->status)
        ctd_run_note(run, ctd_reader_new(flow->plan.input_pin, &flow->schema, plan->written,
                                         &flow->reader, run->report));
    if (!run->status && !plan->origin && !plan->written)
        ctd_reader_skip_rules(flow->reader);
    return !run->status &&
           ctd_run_note(run, ctd_writer_new(plan->output_pin, plan->transform, &flow->writer,
                                            run->report)) &&
           ctd_run_note(run, ctd_guard_run(&flow->buffers, allocate_buffers, flow, run->report));
}

void ctd_flow_close(struct ctd_flow *flow)
{
    release_batch(flow);
    if (flow->schema.release)
        flow->schema.release(&flow->schema);
    ctdc_reader_free(flow->reader);
    ctdc_writer_free(flow->writer);
    ctd_arena_release(&flow->buffers.arena);
    ctd_arena_release(&flow->call.memory.arena);
}
