/* Compiled once for each version of the schema, whose header comes in through -include. */
#include "customer.h"

CTDC_CONFORMS(struct written_customer, struct customer, backward, strict_optional, widen);
