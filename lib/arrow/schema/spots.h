/* Numbers in memory, of any alignment, width and byte order. */
#ifndef CTD_SPOTS_H
#define CTD_SPOTS_H

#include "core/base/number.h"
#include "core/base/plain.h"

#include <string.h>

/* For a loop that is compiled once for each constant that it is called with. */
#define CTD_SPECIALISED static inline __attribute__((always_inline))

#define CTD_HOST_IS_BIG_ENDIAN (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)

/* Rows move in blocks of this size, which stay in the nearest cache while each column passes. */
#define CTD_BLOCK_BYTES 16384

/* Lets the next block arrive from memory while a slow loop works on this one. */
static inline void ctd_prefetch_next_block(const char *row)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the address may be past the rows */
    __builtin_prefetch((const void *)((uintptr_t)row + CTD_BLOCK_BYTES));
}

/* Where up to 64 bits lie in a struct. */
struct ctd_spot {
    size_t offset;
    uint8_t shift; /* bits more, from the end of the byte at which its byte order starts */
    uint8_t bits;
    uint8_t plain_size; /* 1, 2, 4 or 8 if it is whole bytes in the host's order, else 0 */
    bool is_signed;
    bool is_big_endian;
};

static inline const char *ctd_load_pointer(const char *at)
{
    const char *pointer;
    memcpy((void *)&pointer, at, sizeof pointer);
    return pointer;
}

/* For a short string, two overlapping moves cost less than a call to memcpy. */
static inline void ctd_copy_bytes(char *to, const char *from, size_t length)
{
    if (length > 32) {
        memcpy(to, from, length);
    } else if (length >= 16) {
        memcpy(to, from, 16);
        memcpy(to + length - 16, from + length - 16, 16);
    } else if (length >= 8) {
        memcpy(to, from, 8);
        memcpy(to + length - 8, from + length - 8, 8);
    } else if (length >= 4) {
        memcpy(to, from, 4);
        memcpy(to + length - 4, from + length - 4, 4);
    } else if (length) {
        to[0] = from[0];
        to[length / 2] = from[length / 2];
        to[length - 1] = from[length - 1];
    }
}

static inline uint64_t ctd_extend_sign(uint64_t value, unsigned bits)
{
    const uint64_t sign = UINT64_C(1) << (bits - 1) % 64;
    return (value ^ sign) - sign;
}

static inline struct ctd_integer ctd_integer_of(uint64_t value, bool is_signed)
{
    const bool is_negative = is_signed && value >> 63;
    return (struct ctd_integer){is_negative ? 0 - value : value, is_negative};
}

static inline bool ctd_spot_holds(const struct ctd_spot *spot, struct ctd_integer integer)
{
    return ctd_integer_fits(integer, (struct ctd_int_range){spot->bits, spot->is_signed});
}

/* A signed spot's value comes back as 64-bit two's complement. */
uint64_t ctd_spot_load(const struct ctd_spot *spot, const char *base);
void ctd_spot_store(const struct ctd_spot *spot, char *base, uint64_t value);

/* Between a number and the bits of an IEEE float of 2, 4 or 8 bytes. The number must be in range.
 */
double ctd_real_of_bits(uint64_t bits, unsigned size);
uint64_t ctd_bits_of_real(double real, unsigned size);

/* Arrow's decimals, which are single integers in the host's order. False past 128 bits. */
bool ctd_load_decimal(const char *at, unsigned size, struct ctd_int128 *value);
void ctd_store_decimal(char *at, struct ctd_int128 value);

#endif
