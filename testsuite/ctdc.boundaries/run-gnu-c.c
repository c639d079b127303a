/* What only GNU C has: atomics, byte order, nested functions; and freestanding strings. */
/* { dg-do run } */
/* { dg-options "-ffreestanding" } */
#include <ctdc.h>

struct __attribute__((scalar_storage_order("big-endian"))) wire {
    unsigned short port;
    int list[2];
    float level;
    char name[4];
};
struct host {
    _Atomic unsigned short port;
    int list[2];
    _Atomic float level;
    CTDC_LIST(char)
    name;
};
struct plain {
    volatile unsigned short port;
    float level;
};

int main(void)
{
    struct wire wire = {0x1234, {1, 2}, 1.5F, "ab"};
    struct host host;
    struct plain plain;
    CTDC_CONVERT(&host, &wire, exact);
#ifndef __clang__
    void nested(void)
    {
        CTDC_CONVERT(&plain, &host, backward);
    }
    nested();
#endif
    return !(plain.port == 0x1234 && host.list[1] == 2 && plain.level == 1.5F && host.name.count == 2);
}
