#include <ctdc.h>

#include <stdint.h>

struct line {
    int32_t quantity CTDC_RANGE(1, 999);
    int64_t cents;
};

struct order {
    int64_t id CTDC_UNIQUE;
    const char *customer CTDC_LENGTH(1, 40);
    CTDC_LIST(struct line) lines;
};

struct invoice {
    int64_t order_id;
    const char *customer;
    int64_t total_cents;
};
