/* A transform for Spark's mapInArrow: a batch of orders in, a batch of invoices out. */
#include <ctdc/arrow.h>

#include <stdlib.h>

struct line {
    int32_t quantity;
    int64_t cents;
};

struct order {
    int64_t id;
    const char *customer;
    CTDC_LIST(struct line) lines;
};

struct invoice {
    int64_t order_id;
    const char *customer;
    int64_t total_cents;
};

CTDC_DESCRIBE(order_shape, struct order);
CTDC_DESCRIBE(invoice_shape, struct invoice);

static bool bill(const struct order *order, struct invoice *invoice)
{
    *invoice = (struct invoice){order->id, order->customer, 0};
    for (size_t i = 0; i < order->lines.count; i++) {
        const struct line *line = &order->lines.items[i];
        int64_t cents;
        if (__builtin_mul_overflow(line->quantity, line->cents, &cents) ||
            __builtin_add_overflow(invoice->total_cents, cents, &invoice->total_cents))
            return false;
    }
    return true;
}

struct billing {
    ctdc_pin *input;
    ctdc_pin *output;
    ctdc_reader *reader;
    ctdc_writer *writer;
    ctdc_report *report;
};

struct billing *billing_new(void)
{
    return calloc(1, sizeof(struct billing));
}

/* Spark marks nearly everything nullable, so nulls are refused as they are met. It takes the
 * output's columns by position, so their order is pinned too. */
ctdc_status billing_pin(struct billing *job, const struct ArrowSchema *orders,
                        const struct ArrowSchema *invoices)
{
    ctdc_report **report = &job->report;
    ctdc_status status =
        ctdc_pin_new(&order_shape, "backward", CTDC_PIN_LOOSE_NULLS, &job->input, report);
    if (status == CTDC_OK)
        status = ctdc_reader_new(job->input, orders, &job->reader, report);
    if (status == CTDC_OK)
        status = ctdc_pin_new(&invoice_shape, "exact_ordered", 0, &job->output, report);
    if (status == CTDC_OK)
        status = ctdc_pin_check(job->output, invoices, report);
    if (status == CTDC_OK)
        status = ctdc_writer_new(job->output, &job->writer, report);
    return status;
}

ctdc_status billing_map(struct billing *job, const struct ArrowArray *in, struct ArrowArray *out)
{
    const size_t count = (size_t)in->length;
    struct order *orders = calloc(count + 1, sizeof *orders);
    struct invoice *invoices = calloc(count + 1, sizeof *invoices);
    if (!orders || !invoices) {
        free(orders);
        free(invoices);
        return ctdc_report_add(&job->report, CTDC_NO_MEMORY, NULL, 0, "out of memory");
    }
    ctdc_status status = ctdc_reader_read(job->reader, in, orders, sizeof *orders, &job->report);
    for (size_t i = 0; i < count && status == CTDC_OK; i++)
        if (!bill(&orders[i], &invoices[i]))
            status = ctdc_report_add(&job->report, CTDC_BAD_VALUE, "total_cents", 0,
                                     "overflows in order %lld", (long long)orders[i].id);
    if (status == CTDC_OK)
        status =
            ctdc_writer_write(job->writer, invoices, count, sizeof *invoices, out, &job->report);
    free(orders);
    free(invoices);
    return status;
}

const char *billing_messages(const struct billing *job)
{
    return ctdc_report_text(job->report);
}

void billing_free(struct billing *job)
{
    ctdc_writer_free(job->writer);
    ctdc_reader_free(job->reader);
    ctdc_pin_free(job->output);
    ctdc_pin_free(job->input);
    ctdc_report_free(job->report);
    free(job);
}
