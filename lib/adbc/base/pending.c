/* The second phase of every sink, and the check of a destination that exists. */
#include "adbc/base/pending.h"

#include <ctdc/adbc.h>

#include <inttypes.h>

void ctd_pending_set(const struct ctd_write_call *call, struct ctd_pending pending)
{
    struct ctd_pending *kept = ctd_alloc(&pending.scope->arena, 1, sizeof *kept);
    *kept = pending;
    *call->pending = kept;
}

ctdc_status ctdc_adbc_publish_(void *destination, void *state, uint64_t rows, ctdc_report **report)
{
    (void)destination;
    const struct ctd_pending *pending = state;
    struct ctd_scope *scope = pending->scope;
    scope->report = report;
    const ctdc_status status =
        pending->rows == rows
            ? ctd_scope_run(scope, pending->publish, pending->destination)
            : ctdc_report_add(report, CTDC_FAILED, NULL, 0,
                              "%s: the engine was given %" PRIu64 " rows, but kept %" PRIu64,
                              scope->subject, rows, pending->rows);
    ctd_scope_free(scope);
    return status;
}

void ctdc_adbc_discard_(void *destination, void *state)
{
    (void)destination;
    const struct ctd_pending *pending = state;
    ctd_scope_free(pending->scope);
}

void ctd_destination_refuse_create(struct ctd_scope *scope)
{
    ctd_scope_fail(scope, CTDC_FAILED,
                   "already exists; to change it, use the mode CTDC_OVERWRITE or CTDC_APPEND");
}

static void free_pin(void *object)
{
    ctdc_pin_free(*(ctdc_pin **)object);
}

const ctdc_pin *ctd_destination_pin(struct ctd_scope *scope, const ctdc_sink_request *request)
{
    ctdc_pin **pin = ctd_scope_own(scope, sizeof(ctdc_pin *), free_pin);
    ctd_scope_require(
        scope, ctdc_pin_new(request->contract, "exact", CTDC_PIN_LOOSE_NULLS, pin, scope->report));
    return *pin;
}

static _Noreturn void refuse_destination(struct ctd_scope *scope)
{
    ctd_scope_fail(scope, CTDC_DRIFT, "exists, and its columns are not the contract's");
}

void ctd_destination_check(struct ctd_scope *scope, const ctdc_pin *pin,
                           const struct ArrowSchema *existing)
{
    const ctdc_status status = ctdc_pin_check(pin, existing, scope->report);
    if (status == CTDC_DRIFT)
        refuse_destination(scope);
    ctd_scope_require(scope, status);
}

const int64_t *ctd_destination_order(struct ctd_scope *scope, const struct ArrowSchema *existing,
                                     const struct ArrowSchema *input)
{
    if (existing->n_children != input->n_children)
        refuse_destination(scope);
    int64_t *order = ctd_alloc(&scope->arena, (size_t)input->n_children, sizeof *order);
    for (int64_t i = 0; i < input->n_children; i++)
        while (
            !ctd_equal_ignoring_case(existing->children[i]->name, input->children[order[i]]->name))
            if (++order[i] == input->n_children)
                refuse_destination(scope);
    return order;
}
