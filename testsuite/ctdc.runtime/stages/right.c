/* Every order of stages that is allowed compiles with no warning. */
#include "stages.h"

ctdc_status shortest(void)
{
    CTDC_SOURCE(orders, &source, struct order);
    CTDC_PASS_THROUGH(same, orders);
    CTDC_SINK(job, same, &sink, CTDC_CREATE, struct order, exact);
    return CTDC_RUN(job, NULL, NULL);
}

ctdc_status longest(void)
{
    CTDC_SOURCE(orders, &source, struct order, backward, rename(amt = cents));
    CTDC_STEP(sorted, orders, &step, struct order);
    CTDC_TRANSFORM(sales, sorted, to_sale, NULL, struct sale);
    CTDC_PASS_THROUGH(same, sales);
    CTDC_STEP(totals, same, &step, struct sale, exact_ordered);
    CTDC_SINK(job, totals, &sink, CTDC_APPEND, struct ledger, backward, widen);
    return CTDC_RUN(job, NULL, NULL);
}
