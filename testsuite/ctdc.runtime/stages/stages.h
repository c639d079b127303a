/* What the tests of stages are built from. */
#include <ctdc/pipeline.h>

struct order {
    int64_t id;
    const char *email;
    int32_t cents;
};

struct sale {
    int64_t id;
    int32_t cents;
};

struct ledger {
    int64_t id;
    int64_t cents;
};

extern ctdc_source source;
extern const ctdc_step step;
extern ctdc_sink sink;

ctdc_action to_sale(const struct order *in, struct sale *out, ctdc_call *call);
