/* What a transform can ask of the run that calls it. */
#include "arrow/pipeline/call.h"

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

ctdc_status ctd_call_each(ctdc_call *call, ctd_transform_fn *transform, const char *in,
                          size_t in_size, char *out, size_t out_size, size_t *count)
{
    size_t kept = 0;
    ctd_arena_release(&call->memory.arena);
    memset(out, 0, *count * out_size);
    for (size_t i = 0; i < *count && !call->status; i++) {
        call->row = call->numbers ? call->numbers[i] : call->row + 1;
        if (call->numbers)
            call->numbers[kept] = call->row;
        const ctdc_action action = transform(in + i * in_size, out + kept * out_size, call);
        if (action == CTDC_KEEP)
            kept++;
        else if (action == CTDC_SKIP)
            memset(out + kept * out_size, 0, out_size);
        else
            ctdc_call_fail(call, "a transform stopped the run");
    }
    *count = kept;
    return call->status;
}
