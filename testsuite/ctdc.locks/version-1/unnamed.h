/* Types that only a typedef leads to. Never edit this, or the lock beside it. */
#include <stdint.h>

typedef struct {
    uint32_t length;
} state[1];

typedef struct {
    uint16_t slot;
} * handle;
