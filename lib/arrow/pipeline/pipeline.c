/* Runs a pipeline: opens its stages from the source on, lets the sink pull, and publishes only if
 * every row arrived. Whatever comes from outside goes through a flow before anything else sees it.
 */
#include "arrow/pipeline/flow.h"
#include "arrow/pipeline/quarantine.h"
#include "arrow/schema/pin.h"
#include "runtime/report.h"

#include <inttypes.h>
#include <stdlib.h>

/* The working parts of one stage. */
struct link {
    const struct ctdc_stage_ *stage;
    ctdc_pin *pin;
    struct ArrowSchema schema;
    ctdc_request request;
    ctdc_sink_request sink_request;
    struct ArrowArrayStream opened; /* by a source or a step */
    struct ctd_flow vetting;        /* of what the stage before opened, for a step or a sink */
    struct ctd_flow flow;           /* of a transform or a sink */
};

/* Where the rows come out of the stages so far. */
struct outlet {
    struct ArrowArrayStream *stream;
    const ctdc_shape *shape;
    const ctdc_pin *pin;
    const char *origin; /* NULL if the stream is a flow's */
};

static const char *connector_name(const struct ctdc_stage_ *stage)
{
    return stage->kind == CTDC_SOURCE_ ? "source" : stage->kind == CTDC_STEP_ ? "step" : "sink";
}

/* A struct from a newer header may be longer, as long as it asks for nothing more. */
static const char *size_problem(const void *options, size_t known)
{
    size_t size;
    if (!options)
        return "is null";
    memcpy(&size, options, sizeof size);
    if (size < known)
        return "does not have its size set";
    for (size_t i = known; i < size; i++)
        if (((const char *)options)[i])
            return "has options that this libctdc does not know";
    return NULL;
}

static const char *connector_problem(const struct ctdc_stage_ *stage)
{
    const ctdc_source *source = stage->connector;
    const ctdc_step *step = stage->connector;
    const ctdc_sink *sink = stage->connector;
    const char *problem;
    switch (stage->kind) {
    case CTDC_SOURCE_:
        problem = size_problem(source, sizeof *source);
        return problem || source->open ? problem : "has no callback to open it";
    case CTDC_STEP_:
        problem = size_problem(step, sizeof *step);
        return problem || step->open ? problem : "has no callback to open it";
    case CTDC_SINK_:
        if (stage->mode < CTDC_CREATE || stage->mode > CTDC_APPEND)
            return "has a mode that is not CTDC_CREATE, CTDC_OVERWRITE or CTDC_APPEND";
        problem = size_problem(sink, sizeof *sink);
        return problem || (sink->write && sink->publish && sink->discard)
                   ? problem
                   : "needs all of write, publish and discard";
    default:
        return NULL;
    }
}

static ctdc_status check_stage(const struct ctdc_stage_ *stage, ctdc_report **report)
{
    if (size_problem(stage, sizeof *stage) || stage->kind < CTDC_SOURCE_ ||
        stage->kind > CTDC_SINK_)
        return ctdc_report_add(report, CTDC_INVALID, NULL, 0,
                               "a stage is from a newer ctdc than this library");
    if (stage->kind == CTDC_TRANSFORM_ && !stage->function)
        return ctdc_report_add(report, CTDC_INVALID, NULL, 0, "a transform is null");
    const char *problem = connector_problem(stage);
    return problem ? ctdc_report_add(report, CTDC_INVALID, NULL, 0, "the %s %s",
                                     connector_name(stage), problem)
                   : CTDC_OK;
}

/* The last transform's rows are written as the sink's rule marks them, so that the rule can ignore
 * a field that Arrow cannot carry. Not so by position: the sink would then count different fields.
 */
static const char *rule_of_transform(const struct link *link, const struct link *sink)
{
    const struct ctdc_stage_ *last = sink->stage->previous;
    while (last && last->kind == CTDC_PASS_THROUGH_)
        last = last->previous;
    return last == link->stage && sink->pin && !(sink->pin->rule.flags & CTD_BY_POSITION)
               ? sink->stage->rule
               : "";
}

static ctdc_status prepare(const struct ctd_run *run, struct link *link, const struct link *sink)
{
    ctdc_report **report = run->report;
    const struct ctdc_stage_ *stage = link->stage;
    const ctdc_status status = check_stage(stage, report);
    if (status || stage->kind == CTDC_PASS_THROUGH_)
        return status;
    struct ctd_pin_settings settings = {.producer = connector_name(stage),
                                        .temporary_folder = run->options->temporary_folder};
    const char *rule = stage->kind == CTDC_TRANSFORM_ ? rule_of_transform(link, sink) : stage->rule;
    if (stage->kind == CTDC_SOURCE_) {
        settings.flags = ((const ctdc_source *)stage->connector)->pin_flags;
    } else if (stage->kind == CTDC_STEP_) {
        settings.flags = ((const ctdc_step *)stage->connector)->pin_flags;
    } else {
        settings.producer = stage->kind == CTDC_SINK_ ? "pipeline" : "transform";
        settings.trusts_paths = true;
    }
    return ctd_pin_new(stage->shape, *rule ? rule : NULL, &settings, &link->pin, report);
}

/* Makes sure that the outlet has the derived schema of its row type, and values that fit it. */
static bool vet(struct ctd_run *run, struct link *link, struct outlet *outlet)
{
    const struct ctd_flow_plan plan = {.input = outlet->stream,
                                       .origin = outlet->origin,
                                       .input_pin = outlet->pin,
                                       .output_pin = outlet->pin};
    if (!outlet->origin)
        return true;
    *outlet = (struct outlet){&link->vetting.output, outlet->shape, outlet->pin, NULL};
    return ctd_flow_open(&link->vetting, run, &plan);
}

static bool open_connector(struct ctd_run *run, struct link *link, struct outlet *outlet)
{
    const char *name = connector_name(link->stage);
    const ctdc_source *source = link->stage->connector;
    const ctdc_step *step = link->stage->connector;
    struct ArrowArrayStream *opened = &link->opened;
    if (!ctd_run_note(run, ctdc_pin_schema(link->pin, &link->schema, run->report)))
        return false;
    link->request = (ctdc_request){link->pin, &link->schema, run->quarantine};
    ctdc_status status =
        link->stage->kind == CTDC_SOURCE_
            ? source->open(source->context, &link->request, opened, run->report)
            : step->open(step->context, &link->request, outlet->stream, opened, run->report);
    if (status)
        opened->release = NULL;
    else if (!opened->release || !opened->get_schema || !opened->get_next)
        status = ctdc_report_add(run->report, CTDC_INVALID, NULL, 0, "the %s gave no stream", name);
    *outlet = (struct outlet){opened, link->stage->shape, link->pin, name};
    return ctd_run_note_callback(run, status, name);
}

static bool open_flow(struct ctd_run *run, struct link *link, struct outlet *outlet)
{
    const struct ctdc_stage_ *stage = link->stage;
    const bool is_sink = stage->kind == CTDC_SINK_;
    const struct ctd_flow_plan plan = {
        .input = outlet->stream,
        .origin = outlet->origin,
        .input_pin = is_sink ? link->pin : outlet->pin,
        .written = is_sink ? outlet->shape : NULL,
        .output_pin = link->pin,
        .transform = (ctd_transform_fn *)stage->function,
        .context = stage->context,
    };
    *outlet = (struct outlet){&link->flow.output, stage->shape, link->pin, NULL};
    return ctd_flow_open(&link->flow, run, &plan);
}

static bool open_link(struct ctd_run *run, struct link *link, struct outlet *outlet)
{
    switch (link->stage->kind) {
    case CTDC_SOURCE_:
        return open_connector(run, link, outlet);
    case CTDC_STEP_:
        return vet(run, link, outlet) && open_connector(run, link, outlet);
    case CTDC_TRANSFORM_:
        return open_flow(run, link, outlet);
    case CTDC_SINK_:
        return vet(run, link, outlet) && open_flow(run, link, outlet);
    default:
        return true;
    }
}

/* Returns whether the sink now holds something to publish or discard. */
static bool fill_sink(struct ctd_run *run, struct link *link, void **pending)
{
    const ctdc_sink *sink = link->stage->connector;
    struct ctd_flow *flow = &link->flow;
    link->sink_request = (ctdc_sink_request){link->stage->shape, (ctdc_mode)link->stage->mode};
    const ctdc_status status =
        sink->write(sink->context, &link->sink_request, &flow->output, pending, run->report);
    if (ctd_run_note_callback(run, status, "sink") && !flow->has_ended)
        ctd_run_note(run, ctdc_report_add(run->report, CTDC_FAILED, NULL, 0,
                                          "the sink stopped reading after %" PRIu64 " rows",
                                          flow->rows_written));
    return !status;
}

static void settle_sink(struct ctd_run *run, const struct link *link, void *pending)
{
    const ctdc_sink *sink = link->stage->connector;
    if (run->status)
        sink->discard(sink->context, pending);
    else
        ctd_run_note_callback(
            run, sink->publish(sink->context, pending, link->flow.rows_written, run->report),
            "sink");
}

static void close_streams(struct link *link)
{
    ctd_flow_close(&link->flow);
    if (link->opened.release)
        link->opened.release(&link->opened);
    ctd_flow_close(&link->vetting);
}

static void free_link(struct link *link)
{
    if (link->schema.release)
        link->schema.release(&link->schema);
    ctdc_pin_free(link->pin);
}

/* `link` is that of the sink for rejected rows. It publishes first, so that no row is ever lost. */
static void publish_rejected(struct ctd_run *run, struct link *link)
{
    ctdc_quarantine *quarantine = run->quarantine;
    struct outlet outlet = {&quarantine->stream, quarantine->shape, quarantine->pin, "quarantine"};
    void *pending = NULL;
    run->quarantine = NULL;
    const bool is_pending = open_flow(run, link, &outlet) && fill_sink(run, link, &pending);
    close_streams(link);
    if (is_pending)
        settle_sink(run, link, pending);
}

/* `rejected` has no stage unless there is such a sink. */
static void run_links(struct ctd_run *run, struct link *links, size_t count, struct link *rejected)
{
    struct link *sink = &links[count - 1];
    struct outlet outlet = {0};
    void *pending = NULL;
    bool is_well = !rejected->stage || ctd_run_note(run, prepare(run, rejected, rejected));
    for (size_t i = count; is_well && i--;)
        is_well = ctd_run_note(run, prepare(run, &links[i], sink));
    for (size_t i = 0; is_well && i < count; i++)
        is_well = open_link(run, &links[i], &outlet);
    const bool is_pending = is_well && fill_sink(run, sink, &pending);
    /* First, in case the source holds a lock on the destination. */
    for (size_t i = count; i--;)
        close_streams(&links[i]);
    if (run->quarantine)
        ctd_run_note(run, ctd_quarantine_tell(run->quarantine));
    if (rejected->stage && !run->status)
        publish_rejected(run, rejected);
    if (is_pending)
        settle_sink(run, sink, pending);
}

static void run_stages(struct ctd_run *run, const struct ctdc_stage_ *sink, uint64_t *rows)
{
    const ctdc_run_options *options = run->options;
    const struct ctdc_stage_ rejected = {.size = sizeof rejected,
                                         .kind = CTDC_SINK_,
                                         .shape = run->quarantine ? run->quarantine->shape : NULL,
                                         .rule = "exact",
                                         .connector = options->rejected,
                                         .mode = (int)options->rejected_mode};
    size_t count = 1;
    for (const struct ctdc_stage_ *stage = sink; stage->previous; stage = stage->previous)
        count++;
    struct link *links = calloc(count + 1, sizeof *links);
    if (!links) {
        run->status = ctd_tell_no_memory(run->report);
        return;
    }
    links[count].stage = options->rejected ? &rejected : NULL;
    for (size_t i = count; i--; sink = sink->previous)
        links[i].stage = sink;
    run_links(run, links, count, &links[count]);
    if (rows && !run->status)
        *rows = links[count - 1].flow.rows_written;
    for (size_t i = 0; i <= count; i++)
        free_link(&links[i]);
    free(links);
}

ctdc_status ctdc_run_with_(const struct ctdc_stage_ *sink, const ctdc_run_options *options,
                           uint64_t *rows, ctdc_report **report)
{
    /* Streams say through the report how they failed, so there is always one. */
    ctdc_report *own_report = NULL;
    struct ctd_run run = {.report = report ? report : &own_report, .options = options};
    ctdc_quarantine quarantine = {0};
    const char *problem = size_problem(options, sizeof *options);
    if (rows)
        *rows = 0;
    if (problem)
        return ctdc_report_add(report, CTDC_INVALID, NULL, 0, "the ctdc_run_options %s", problem);
    run.findings_seen = ctd_findings_kept(*run.report);
    run.quarantine = options->all_faults || options->rejected ? &quarantine : NULL;
    if (!run.quarantine ||
        ctd_run_note(&run, ctd_quarantine_open(&quarantine, options, run.report)))
        run_stages(&run, sink, rows);
    if (options->rows_rejected)
        *options->rows_rejected = quarantine.rows;
    ctd_quarantine_close(&quarantine);
    ctdc_report_free(own_report);
    return run.status;
}

ctdc_status ctdc_run_(const struct ctdc_stage_ *sink, uint64_t *rows, ctdc_report **report)
{
    return ctdc_run_with_(sink, &(ctdc_run_options){.size = sizeof(ctdc_run_options)}, rows,
                          report);
}
