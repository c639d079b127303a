/* The type in the version 2 lock of value rules. */
#include <ctdc.h>
#include <stdint.h>

struct ruled {
    int64_t id CTDC_UNIQUE CTDC_RANGE(1, INT64_MAX);
    double weight CTDC_RANGE(-__builtin_inf(), 0.5);
    char code[8] CTDC_LENGTH(2, 3) CTDC_PATTERN("[A-Z]{2}'?");
};
