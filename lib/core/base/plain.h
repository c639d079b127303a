/* Integers of 1, 2, 4 or 8 bytes, in the host's order and at any alignment. */
#ifndef CTD_PLAIN_H
#define CTD_PLAIN_H

#include <stdint.h>
#include <string.h>

static inline uint64_t ctd_load_plain(const void *at, unsigned size)
{
    uint8_t byte;
    uint16_t half;
    uint32_t word;
    uint64_t whole;
    switch (size) {
    case 1:
        return memcpy(&byte, at, 1), byte;
    case 2:
        return memcpy(&half, at, 2), half;
    case 4:
        return memcpy(&word, at, 4), word;
    default:
        return memcpy(&whole, at, 8), whole;
    }
}

static inline void ctd_store_plain(void *at, unsigned size, uint64_t value)
{
    switch (size) {
    case 1:
        memcpy(at, &(uint8_t){(uint8_t)value}, 1);
        break;
    case 2:
        memcpy(at, &(uint16_t){(uint16_t)value}, 2);
        break;
    case 4:
        memcpy(at, &(uint32_t){(uint32_t)value}, 4);
        break;
    default:
        memcpy(at, &value, 8);
    }
}

#endif
