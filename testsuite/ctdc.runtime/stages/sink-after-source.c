/* A sink needs a transform, a step or a pass-through before it. */
#include "stages.h"

ctdc_status load(void)
{
    CTDC_SOURCE(orders, &source, struct order);
    /* { dg-error {a sink must follow a transform, a step or CTDC_PASS_THROUGH} .+1 } */
    CTDC_SINK(job, orders, &sink, CTDC_CREATE, struct order, exact);
    return CTDC_RUN(job, NULL, NULL);
}
