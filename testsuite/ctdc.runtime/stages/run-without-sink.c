/* Only a sink can be run. */
#include "stages.h"

ctdc_status load(void)
{
    CTDC_SOURCE(orders, &source, struct order);
    CTDC_TRANSFORM(sales, orders, to_sale, NULL, struct sale);
    /* { dg-error {CTDC_RUN needs a stage from CTDC_SINK} .+1 } */
    return CTDC_RUN(sales, NULL, NULL);
}
