/* Guards: see guard.h. libctdc-adbc has a copy of this, so it only calls what libctdc exports. */
#include "runtime/guard.h"

void ctd_guard_abandon(struct ctd_guard *guard, ctdc_status status)
{
    guard->status = status;
    longjmp(*guard->escape, 1);
}

static _Noreturn void out_of_memory(struct ctd_arena *arena)
{
    ctd_guard_abandon((struct ctd_guard *)arena, CTDC_OK);
}

void ctd_guard_init(struct ctd_guard *guard)
{
    ctd_arena_init(&guard->arena, NULL, 0, out_of_memory);
    guard->escape = NULL;
}

ctdc_status ctd_guard_run(struct ctd_guard *guard, ctd_guarded_fn *work, void *context,
                          ctdc_report **report)
{
    jmp_buf escape;
    jmp_buf *const outer = guard->escape;
    guard->escape = &escape;
    if (!setjmp(escape))
        guard->status = work(&guard->arena, context, report);
    else if (guard->status == CTDC_OK)
        guard->status = ctdc_report_add(report, CTDC_NO_MEMORY, NULL, 0, "out of memory");
    guard->escape = outer;
    return guard->status;
}

ctdc_status ctd_with_buffer(uint64_t *buffer, size_t size, ctd_guarded_fn *work, void *context,
                            ctdc_report **report)
{
    struct ctd_guard guard = {0};
    ctd_arena_init(&guard.arena, buffer, size, out_of_memory);
    const ctdc_status status = ctd_guard_run(&guard, work, context, report);
    ctd_arena_release(&guard.arena);
    return status;
}

ctdc_status ctd_with_scratch(ctd_guarded_fn *work, void *context, ctdc_report **report)
{
    uint64_t buffer[4096]; /* so that a check of a few dozen fields needs no malloc */
    return ctd_with_buffer(buffer, sizeof buffer, work, context, report);
}

void *ctd_alloc_aligned(struct ctd_arena *arena, size_t count, size_t size, size_t align)
{
    size = size ? size : 1;
    if (align <= sizeof(uint64_t))
        return ctd_alloc(arena, count, size);
    const size_t spare = align / size + 1;
    char *memory = ctd_alloc(arena, count > SIZE_MAX - spare ? SIZE_MAX : count + spare, size);
    return memory + (align - (uintptr_t)memory % align) % align;
}
