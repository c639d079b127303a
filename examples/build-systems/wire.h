/* A wire format. wire.lock.h freezes it: ctdc lock --portable -o wire.lock.h wire.h */
#ifndef WIRE_H
#define WIRE_H

#include <stdint.h>

struct header {
    uint16_t kind;
    uint16_t flags;
    uint32_t length;
};

#endif
