/* A transform for Spark: an order in, an invoice out. */
#include "billing.h"

#include <ctdc/spark.h>

static ctdc_action bill(const struct order *order, struct invoice *invoice, ctdc_call *call)
{
    *invoice = (struct invoice){order->id, order->customer, 0};
    for (size_t i = 0; i < order->lines.count; i++) {
        const struct line *line = &order->lines.items[i];
        int64_t cents;
        if (__builtin_mul_overflow(line->quantity, line->cents, &cents) ||
            __builtin_add_overflow(invoice->total_cents, cents, &invoice->total_cents))
            return ctdc_call_fail(call, "order %lld overflows", (long long)order->id);
    }
    return order->lines.count ? CTDC_KEEP : CTDC_SKIP;
}

CTDC_SPARK_TRANSFORM(bill, struct order, struct invoice, backward);
