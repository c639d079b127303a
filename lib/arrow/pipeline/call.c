/* Calls a transform, and answers what it asks of the run. */
#include "arrow/pipeline/flow.h"

#include "runtime/report.h"

#include <string.h>

void *ctdc_call_context(const ctdc_call *call)
{
    return call->context;
}

struct allocation {
    size_t size;
    void *memory;
};

static ctdc_status allocate(struct ctd_arena *arena, void *context, ctdc_report **report)
{
    struct allocation *allocation = context;
    (void)report;
    allocation->memory = ctd_alloc_aligned(arena, allocation->size, 1, _Alignof(max_align_t));
    return CTDC_OK;
}

void *ctdc_call_alloc(ctdc_call *call, size_t size)
{
    struct allocation allocation = {size, NULL};
    if (ctd_guard_run(&call->memory, allocate, &allocation, call->report))
        call->status = CTDC_NO_MEMORY;
    return allocation.memory;
}

ctdc_action ctdc_call_fail(ctdc_call *call, const char *format, ...)
{
    const ctdc_finding about = {CTDC_FAILED, ctd_status_kind(CTDC_FAILED), NULL, call->row, NULL};
    va_list arguments;
    va_start(arguments, format);
    if (!call->status)
        call->status = ctd_vtell(call->report, &about, format, arguments);
    va_end(arguments);
    return CTDC_STOP;
}

ctdc_status ctd_transform_rows(struct ctd_flow *flow)
{
    const struct ctd_rows in = flow->input_rows;
    const struct ctd_rows out = flow->output_rows;
    ctdc_call *call = &flow->call;
    size_t kept = 0;
    if (!flow->plan.transform)
        return CTDC_OK;
    ctd_arena_release(&call->memory.arena);
    memset(out.first, 0, flow->count * out.size);
    for (size_t i = 0; i < flow->count && !call->status; i++) {
        call->row = flow->numbers ? flow->numbers[i] : call->row + 1;
        if (flow->numbers)
            flow->numbers[kept] = call->row;
        const ctdc_action action =
            flow->plan.transform(in.first + i * in.size, out.first + kept * out.size, call);
        if (action == CTDC_KEEP)
            kept++;
        else if (action == CTDC_SKIP)
            memset(out.first + kept * out.size, 0, out.size);
        else
            ctdc_call_fail(call, "a transform stopped the run");
    }
    flow->count = kept;
    return call->status;
}
