/* A producer's own structs, checked against a schema that another team owns. */
#include "order.h"

struct line {
    char sku[16];
    int32_t quantity;
};

struct CTDC_CONTRACT(struct order, backward, strict_optional) sale {
    int64_t id;
    char email[64];
    ctdc_timestamp placed;
    struct line items[8] CTDC_COUNTED_BY(item_count);
    uint8_t item_count;
};
