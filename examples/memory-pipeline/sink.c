/* A sink: it gathers batches in a table of its own, and hands them over only when told to. */
#include "memory.h"

#include <stdlib.h>

struct draft {
    struct memory_table table;
    ctdc_mode mode;
};

void memory_table_clear(struct memory_table *table)
{
    while (table->batches) {
        struct memory_batch *batch = table->batches;
        table->batches = batch->next;
        if (batch->array.release)
            batch->array.release(&batch->array);
        free(batch);
    }
    if (table->schema.release)
        table->schema.release(&table->schema);
}

static void discard(void *context, void *pending)
{
    struct draft *draft = pending;
    (void)context;
    memory_table_clear(&draft->table);
    free(draft);
}

static ctdc_status check_mode(const struct memory_table *table, const ctdc_sink_request *request,
                              ctdc_report **report)
{
    if (!table->schema.release || request->mode == CTDC_OVERWRITE)
        return CTDC_OK;
    if (request->mode == CTDC_CREATE)
        return ctdc_report_add(report, CTDC_FAILED, NULL, 0, "the table exists");
    ctdc_pin *pin = NULL;
    ctdc_status status = ctdc_pin_new(request->contract, "exact_ordered", 0, &pin, report);
    if (!status)
        status = ctdc_pin_check(pin, &table->schema, report);
    ctdc_pin_free(pin);
    return status;
}

/* If the input fails, the run already knows why. */
static ctdc_status gather(struct ArrowArrayStream *input, struct memory_table *table)
{
    if (input->get_schema(input, &table->schema))
        return CTDC_FAILED;
    for (struct memory_batch **end = &table->batches;; end = &(*end)->next) {
        struct ArrowArray array;
        if (input->get_next(input, &array))
            return CTDC_FAILED;
        if (!array.release)
            return CTDC_OK;
        *end = malloc(sizeof **end);
        if (!*end) {
            array.release(&array);
            return CTDC_NO_MEMORY;
        }
        **end = (struct memory_batch){array, NULL};
    }
}

static ctdc_status write_draft(void *context, const ctdc_sink_request *request,
                               struct ArrowArrayStream *input, void **pending, ctdc_report **report)
{
    ctdc_status status = check_mode(context, request, report);
    if (status)
        return status;
    struct draft *draft = calloc(1, sizeof *draft);
    if (!draft)
        return CTDC_NO_MEMORY;
    draft->mode = request->mode;
    status = gather(input, &draft->table);
    if (status)
        discard(context, draft);
    else
        *pending = draft;
    return status;
}

static ctdc_status publish(void *context, void *pending, uint64_t rows, ctdc_report **report)
{
    struct memory_table *table = context;
    struct draft *draft = pending;
    struct memory_batch **end = &table->batches;
    (void)rows;
    (void)report;
    if (draft->mode == CTDC_APPEND && table->schema.release) {
        while (*end)
            end = &(*end)->next;
        *end = draft->table.batches;
        draft->table.batches = NULL;
    } else {
        const struct memory_table old = *table;
        *table = draft->table;
        draft->table = old;
    }
    discard(context, draft);
    return CTDC_OK;
}

ctdc_sink memory_sink(struct memory_table *table)
{
    return (ctdc_sink){.size = sizeof(ctdc_sink),
                       .context = table,
                       .write = write_draft,
                       .publish = publish,
                       .discard = discard};
}
