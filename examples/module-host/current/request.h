/* What the host passes to its modules. */
#include <stdint.h>

struct request {
    int64_t id;
    int32_t timeout_ms;
    const char *path;
};
