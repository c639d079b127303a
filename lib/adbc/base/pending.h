/* What the sinks share: rows that are written, but not yet published. */
#ifndef CTD_ADBC_PENDING_H
#define CTD_ADBC_PENDING_H

#include "adbc/base/scope.h"

/* Freeing the scope undoes the write, unless `publish` has succeeded. */
struct ctd_pending {
    struct ctd_scope *scope;
    uint64_t rows; /* by the engine's own count */
    ctd_scope_body_fn *publish;
    void *destination; /* its argument */
};

/* What a sink's `write` was given. */
struct ctd_write_call {
    const void *options;
    const ctdc_sink_request *request;
    struct ArrowArrayStream *input;
    void **pending;
};

void ctd_pending_set(const struct ctd_write_call *call, struct ctd_pending pending);

_Noreturn void ctd_destination_refuse_create(struct ctd_scope *scope);

/* A destination that exists must have the contract's columns, in any order. This pin says so. */
const ctdc_pin *ctd_destination_pin(struct ctd_scope *scope, const ctdc_sink_request *request);

/* Fails, and says that the findings are about the destination, unless `existing` passes. */
void ctd_destination_check(struct ctd_scope *scope, const ctdc_pin *pin,
                           const struct ArrowSchema *existing);

/* For each of the destination's columns, the index of the input's column of that name. */
const int64_t *ctd_destination_order(struct ctd_scope *scope, const struct ArrowSchema *existing,
                                     const struct ArrowSchema *input);

#endif
