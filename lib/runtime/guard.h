/* Guards: arenas whose work can be abandoned with a status, as it is when memory runs out. */
#ifndef CTD_GUARD_H
#define CTD_GUARD_H

#include "core/base/arena.h"

#include <ctdc/runtime.h>
#include <setjmp.h>

struct ctd_guard {
    struct ctd_arena arena;
    jmp_buf *escape;    /* of the innermost run */
    ctdc_status status; /* that it was abandoned with; CTDC_OK for a lack of memory */
};

typedef ctdc_status ctd_guarded_fn(struct ctd_arena *arena, void *context, ctdc_report **report);

void ctd_guard_init(struct ctd_guard *guard);

/* The arena may only be used inside `work`, which is abandoned if memory runs out. So `work` must
 * hold nothing that its caller cannot free. */
ctdc_status ctd_guard_run(struct ctd_guard *guard, ctd_guarded_fn *work, void *context,
                          ctdc_report **report);

/* The same, with an arena that starts in `buffer`, or else on the stack, and is released
 * afterwards. */
ctdc_status ctd_with_buffer(uint64_t *buffer, size_t size, ctd_guarded_fn *work, void *context,
                            ctdc_report **report);
ctdc_status ctd_with_scratch(ctd_guarded_fn *work, void *context, ctdc_report **report);

/* Makes the innermost run return `status`, which is a failure that has been reported. */
_Noreturn void ctd_guard_abandon(struct ctd_guard *guard, ctdc_status status);

/* Zeroed memory for any alignment. */
void *ctd_alloc_aligned(struct ctd_arena *arena, size_t count, size_t size, size_t align);

#endif
