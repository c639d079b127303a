/* A transform takes the rows of the stage before it, and gives the declared ones. */
#include "stages.h"

ctdc_status load(void)
{
    CTDC_SOURCE(orders, &source, struct order);
    /* { dg-error {In is the row type of the previous stage and Out is the declared type} .+1 } */
    CTDC_TRANSFORM(ledgers, orders, to_sale, NULL, struct ledger);
    /* { dg-error {In is the row type of the previous stage and Out is the declared type} .+1 } */
    CTDC_TRANSFORM(sales, ledgers, to_sale, NULL, struct sale);
    CTDC_SINK(job, sales, &sink, CTDC_CREATE, struct sale, exact);
    return CTDC_RUN(job, NULL, NULL);
}
