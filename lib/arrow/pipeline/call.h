/* Calls a transform on rows. */
#ifndef CTD_CALL_H
#define CTD_CALL_H

#include "runtime/guard.h"

#include <ctdc/pipeline.h>

/* CTDC_TRANSFORM has checked the function's real type, whose pointers are passed alike. */
typedef ctdc_action ctd_transform_fn(const void *in, void *out, ctdc_call *call);

struct ctdc_call {
    struct ctd_guard memory;
    void *context;
    ctdc_report **report;
    uint64_t row;
    uint64_t *numbers; /* if not NULL, of each row in, and afterwards of each row out */
    ctdc_status status;
};

/* Transforms `*count` rows, and sets that to how many were kept. Frees the memory of the last. */
ctdc_status ctd_call_each(ctdc_call *call, ctd_transform_fn *transform, const char *in,
                          size_t in_size, char *out, size_t out_size, size_t *count);

#endif
