/* A transform needs a stage before it. */
#include "stages.h"

ctdc_status load(void)
{
    /* { dg-error {'ctdc_source' has no member named 'kind_of_a_ctdc_stage_'} .+2 } */
    /* { dg-error {no member named '(row_of_a_ctdc_)?stage_'|static assertion} .+1 } */
    CTDC_TRANSFORM(sales, source, to_sale, NULL, struct sale);
    CTDC_SINK(job, sales, &sink, CTDC_CREATE, struct sale, exact);
    return CTDC_RUN(job, NULL, NULL);
}
