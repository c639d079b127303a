/* Splits the rows of a slice into those that go on and those that go to the quarantine. */
#include "arrow/pipeline/flow.h"

#include "arrow/pipeline/quarantine.h"
#include "arrow/rows/write/writer.h"
#include "runtime/report.h"

#include <stdlib.h>
#include <string.h>

static ctdc_status reject(const struct ctd_flow *flow, const char *origin, uint64_t row,
                          const ctdc_report *reasons, size_t *next)
{
    ctdc_quarantine *quarantine = flow->run->quarantine;
    char *values = NULL;
    ctdc_status status = CTDC_OK;
    if (quarantine->file)
        status =
            ctdc_row_to_json(&flow->schema, &flow->slice, (int64_t)(row - flow->rows_before - 1),
                             &values, quarantine->report);
    if (!status)
        status = ctd_quarantine_add_next(quarantine, origin, row, values, reasons, next);
    free(values);
    return status;
}

/* Closes the gaps that the bad rows leave. */
static ctdc_status split(struct ctd_flow *flow, const char *origin, struct ctd_rows rows,
                         const ctdc_report *reasons)
{
    ctdc_status status = CTDC_OK;
    size_t kept = 0;
    for (size_t i = 0, next = 0; i < flow->count && !status; i++) {
        if (flow->good[i]) {
            memmove(rows.first + kept * rows.size, rows.first + i * rows.size, rows.size);
            flow->numbers[kept++] = flow->numbers[i];
        } else {
            status = reject(flow, origin, flow->numbers[i], reasons, &next);
        }
    }
    flow->count = kept;
    return status;
}

/* A failure is the run's, and only its own findings explain it. */
static ctdc_status pass_on(ctdc_report **report, ctdc_status status, const ctdc_report *findings)
{
    const ctdc_finding *finding;
    for (size_t i = 0; (finding = ctdc_report_finding(findings, i)); i++)
        if (finding->status == status && status != CTDC_NO_MEMORY)
            status = ctd_keep_finding(report, finding);
    return status == CTDC_NO_MEMORY ? ctd_tell_no_memory(report) : status;
}

static ctdc_status settle(struct ctd_flow *flow, const char *origin, struct ctd_rows rows,
                          ctdc_status status, ctdc_report **findings)
{
    status = status == CTDC_BAD_VALUE ? split(flow, origin, rows, *findings)
                                      : pass_on(flow->run->report, status, *findings);
    ctdc_report_free(*findings);
    *findings = NULL;
    return status;
}

ctdc_status ctd_sift_slice(struct ctd_flow *flow, struct ArrowArray *out)
{
    const struct ctd_flow_plan *plan = &flow->plan;
    const char *own_name = plan->transform ? "transform" : plan->written ? "sink" : plan->origin;
    ctdc_report *findings = NULL;
    for (size_t i = 0; i < flow->count; i++)
        flow->numbers[i] = flow->rows_before + i + 1;
    ctdc_status status = ctdc_reader_sift(flow->reader, &flow->slice, flow->input_rows.first,
                                          flow->input_rows.size, flow->good, &findings);
    status =
        settle(flow, plan->origin ? plan->origin : own_name, flow->input_rows, status, &findings);
    if (!status)
        status = ctd_transform_rows(flow);
    if (status || !flow->count)
        return status;
    status = ctd_writer_sift(flow->writer, flow->output_rows.first, flow->count, flow->numbers,
                             flow->good, out, &findings);
    status = settle(flow, own_name, flow->output_rows, status, &findings);
    if (status || out->release || !flow->count)
        return status;
    return ctd_writer_write_sifted(flow->writer, flow->output_rows.first, flow->count, out,
                                   flow->run->report);
}
