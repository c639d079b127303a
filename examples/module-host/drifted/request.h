/* The same header, as another release has it. The struct's size and offsets have not changed. */
#include <stdint.h>

struct request {
    int64_t id;
    float timeout_ms;
    const char *path;
};
