/* Adding a sink checks its contract, under a rule that must be named. */
#include "stages.h"

ctdc_status load(void)
{
    CTDC_SOURCE(orders, &source, struct order);
    CTDC_TRANSFORM(sales, orders, to_sale, NULL, struct sale);
    /* { dg-error {'struct sale' breaks contract 'struct order' .*missing field 'email'} * } */
    CTDC_SINK(job, sales, &sink, CTDC_CREATE, struct order, backward);
    /* { dg-error {a rule must begin with a policy} .+1 } */
    CTDC_SINK(unruled, sales, &sink, CTDC_CREATE, struct sale);
    return CTDC_RUN(job, NULL, NULL) ? CTDC_FAILED : CTDC_RUN(unruled, NULL, NULL);
}
