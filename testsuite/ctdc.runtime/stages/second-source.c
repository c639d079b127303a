/* A pipeline has one source. */
#include "stages.h"

ctdc_status load(void)
{
    CTDC_SOURCE(orders, &source, struct order);
    /* { dg-error {a pipeline has only one source} .+1 } */
    CTDC_STEP(more, orders, &source, struct order);
    /* { dg-error {CTDC_SOURCE starts a pipeline} .+1 } */
    CTDC_SOURCE(again, &more, struct order);
    CTDC_TRANSFORM(sales, again, to_sale, NULL, struct sale);
    CTDC_SINK(job, sales, &sink, CTDC_CREATE, struct sale, exact);
    return CTDC_RUN(job, NULL, NULL);
}
