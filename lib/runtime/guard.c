/* Unwinds from an arena that is out of memory. */
#include "runtime/guard.h"

#include "runtime/report.h"

static _Noreturn void escape(struct ctd_arena *arena)
{
    longjmp(((struct ctd_guard *)arena)->escape, 1);
}

void ctd_guard_init(struct ctd_guard *guard)
{
    ctd_arena_init(&guard->arena, NULL, 0, escape);
}

ctdc_status ctd_guard_run(struct ctd_guard *guard, ctd_guarded_fn *work, void *context,
                          ctdc_report **report)
{
    if (setjmp(guard->escape))
        return ctd_tell_no_memory(report);
    return work(&guard->arena, context, report);
}

ctdc_status ctd_with_scratch(ctd_guarded_fn *work, void *context, ctdc_report **report)
{
    uint64_t buffer[CTD_SCRATCH_WORDS];
    struct ctd_guard guard;
    ctd_arena_init(&guard.arena, buffer, sizeof buffer, escape);
    const ctdc_status status = ctd_guard_run(&guard, work, context, report);
    ctd_arena_release(&guard.arena);
    return status;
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
