/* Every construct of lock format version 1. Never edit this, or the locks beside it. */
#include <ctdc.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <time.h>

enum level {
    LEVEL_NONE = -1,
    LEVEL_LOW,
    LEVEL_COUNT
};

typedef struct {
    int16_t x, y;
} point_t;

typedef const char *maybe_text CTDC_OPTIONAL;
typedef float lanes __attribute__((vector_size(16)));

union number {
    int64_t whole;
    double real;
};

struct __attribute__((packed, scalar_storage_order("big-endian"))) wire {
    uint8_t kind;
    uint32_t length;
    uint8_t spare[3] CTDC_RESERVED;
};

struct everything {
    bool has;
    int32_t age CTDC_PRESENT_IF(has) CTDC_NAME("the \"age\"; {é}") CTDC_DEFAULT(-1);
    double ratio CTDC_DEFAULT(0.25);
    char unit[4] CTDC_DEFAULT("kg");
    char raw[2] __attribute__((nonstring));
    unsigned low : 3, : 2, on : 1 CTDC_BOOLEAN;
    enum level level;
    enum {
        INLINE_ONE = 1
    } inline_enum;
    point_t corners[2][3];
    union {
        union number number;
        struct {
            float a, b;
        };
    };
    struct timespec when;
    FILE *log CTDC_IGNORE;
    struct hidden *handle CTDC_OPTIONAL;
    int (*call)(struct everything *, point_t, ...);
    long double wide;
    _Complex float wave;
    lanes lanes;
    ctdc_timestamp at;
    CTDC_DECIMAL(9, 2) price;
    CTDC_LIST(maybe_text) tags;
    CTDC_MAP(int32_t, CTDC_MAYBE(ctdc_date)) days;
    uint32_t count;
    uint8_t rest[] CTDC_COUNTED_BY(count);
};
