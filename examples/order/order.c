/* A nested order. The contract says what the data is; the producer holds it in its own way. */
#include <ctdc.h>
#include <stdint.h>

struct line_item {
    const char *sku;
    int32_t quantity;
    CTDC_DECIMAL(9, 2) price;
    CTDC_MAP(const char *, CTDC_MAYBE(int32_t)) attributes;
};

struct address {
    const char *street;
    const char *zip;
};

struct order {
    int64_t id;
    ctdc_timestamp placed;
    struct address *ship_to CTDC_OPTIONAL;
    CTDC_LIST(struct line_item) items;
};

struct attribute {
    char name[16];
#ifdef DRIFT
    int32_t value;
#else
    CTDC_MAYBE(int32_t) value;
#endif
};

struct cart_item {
    char sku[12];
    int32_t qty CTDC_NAME("quantity");
    CTDC_DECIMAL(9, 2) price;
    uint8_t attribute_count;
    struct attribute attributes[4] CTDC_COUNTED_BY(attribute_count) CTDC_KEYED;
};

struct CTDC_CONTRACT(struct order, exact) cart {
    int64_t id;
    ctdc_timestamp placed;
    struct address ship_to;
    struct cart_item *items CTDC_COUNTED_BY(item_count);
    int item_count;
    void *session CTDC_IGNORE;
};
