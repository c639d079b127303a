/* Orders become sales. Then the data drifts, and the same pipeline writes nothing. */
#include "memory.h"

#include <ctdc/pipeline.h>
#include <inttypes.h>
#include <stdio.h>

struct order {
    int64_t id;
    const char *email;
    int32_t cents;
};

struct sale {
    int64_t id;
    int32_t cents;
};

struct sale_contract {
    int64_t id;
    int32_t cents;
    const char *currency CTDC_DEFAULT("EUR");
};

static ctdc_action drop_email(const struct order *in, struct sale *out, ctdc_call *call)
{
    if (in->cents < 0)
        return ctdc_call_fail(call, "order %" PRId64 " has a negative amount", in->id);
    *out = (struct sale){in->id, in->cents};
    return in->cents ? CTDC_KEEP : CTDC_SKIP;
}

static ctdc_status load_sales(const ctdc_source *source, const ctdc_sink *sink)
{
    CTDC_SOURCE(orders, source, struct order);
    CTDC_TRANSFORM(sales, orders, drop_email, NULL, struct sale);
    CTDC_SINK(job, sales, sink, CTDC_APPEND, struct sale_contract, backward);

    uint64_t rows;
    ctdc_report *report = NULL;
    const ctdc_status status = CTDC_RUN(job, &rows, &report);
    printf("%swrote %" PRIu64 " rows\n", ctdc_report_text(report), rows);
    ctdc_report_free(report);
    return status;
}

/* These stand for files that someone else writes: the pipeline sees only their Arrow schemas. */
struct renamed_order {
    int64_t id;
    const char *email;
    int32_t cent;
};

CTDC_DESCRIBE(order_shape, struct order);
CTDC_DESCRIBE(renamed_shape, struct renamed_order);

int main(void)
{
    const struct order monday[] = {
        {1, "ada@example.org", 1250}, {2, "bob@example.org", 0}, {3, "eve@example.org", 499}};
    const struct renamed_order tuesday[] = {{4, "ada@example.org", 700}};
    struct memory_rows files[] = {{&order_shape, monday, 3, sizeof *monday},
                                  {&renamed_shape, tuesday, 1, sizeof *tuesday}};
    const ctdc_source sources[] = {memory_source(&files[0]), memory_source(&files[1])};
    struct memory_table table = {0};
    const ctdc_sink sink = memory_sink(&table);

    const bool is_as_told =
        load_sales(&sources[0], &sink) == CTDC_OK && load_sales(&sources[1], &sink) == CTDC_DRIFT;
    int64_t rows = 0;
    for (const struct memory_batch *batch = table.batches; batch; batch = batch->next)
        rows += batch->array.length;
    printf("the table has %" PRId64 " rows of %" PRId64 " columns\n", rows,
           table.schema.n_children);
    memory_table_clear(&table);
    return !is_as_told;
}
