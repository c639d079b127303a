/* The contract of a C producer that writes trades as JSON lines. */
#ifndef TRADE_H
#define TRADE_H

#include <ctdc.h>
#include <stdint.h>

struct trade {
    int64_t id;
    char symbol[8];
    CTDC_DECIMAL(12, 2) price;
    uint32_t shares;
    const char *venue CTDC_OPTIONAL;
};

#endif
