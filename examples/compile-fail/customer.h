/* The contract that the suite guards. */
#ifndef CUSTOMER_H
#define CUSTOMER_H

#include <ctdc.h>
#include <stdint.h>

struct customer {
    int64_t id;
    const char *email;
    int32_t age CTDC_DEFAULT(0);
};

#endif
