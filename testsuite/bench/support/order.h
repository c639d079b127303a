#include <ctdc.h>
#include <stdint.h>

enum status {
    STATUS_NEW,
    STATUS_PAID,
    STATUS_SENT
};

struct order {
    int64_t id CTDC_UNIQUE;
    const char *email CTDC_PATTERN("[^@ ]+@[^@ ]+");
    const char *country CTDC_LENGTH(2, 2);
    int32_t quantity CTDC_RANGE(1, 999);
    enum status status;
    CTDC_MAYBE(double) weight;
    ctdc_date placed;
};
