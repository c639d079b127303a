/* One program for Make, Autotools, CMake and Meson. Change a field here or in wire.h, and each of
 * the builds stops at it. */
#include "wire.h"

#include <ctdc.h>
#include <stdio.h>

struct CTDC_CONTRACT(struct header, backward) request {
    uint16_t kind;
    uint16_t flags;
    uint32_t length;
    const char *body;
};

int main(void)
{
    const struct request request = {.kind = 1, .length = 5, .body = "hello"};
    printf("%.*s\n", (int)request.length, request.body);
    return 0;
}
