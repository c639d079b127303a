/* What a consumer keeps of a customer, whichever version of the schema wrote the record. */
#ifndef CUSTOMER_H
#define CUSTOMER_H

#include <ctdc.h>
#include <stdint.h>

enum tier {
    TIER_FREE,
    TIER_TRIAL,
    TIER_PAID
};

struct customer {
    int64_t id;
    const char *name;
    enum tier tier CTDC_DEFAULT(TIER_FREE);
    const char *email CTDC_OPTIONAL;
};

#endif
