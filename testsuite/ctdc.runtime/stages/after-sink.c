/* Nothing follows a sink. */
#include "stages.h"

ctdc_status load(void)
{
    CTDC_SOURCE(orders, &source, struct order);
    CTDC_TRANSFORM(sales, orders, to_sale, NULL, struct sale);
    CTDC_SINK(job, sales, &sink, CTDC_CREATE, struct sale, exact);
    /* { dg-error {CTDC_SINK cannot follow a sink} .+1 } */
    CTDC_SINK(again, job, &sink, CTDC_CREATE, struct sale, exact);
    return CTDC_RUN(again, NULL, NULL);
}
