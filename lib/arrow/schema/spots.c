/* Loads, stores and converts numbers. */
#include "arrow/schema/spots.h"

/* Bit-fields and foreign byte orders are rare enough to go a bit at a time. */
static size_t locate_bit(const struct ctd_spot *spot, unsigned significance, unsigned *mask)
{
    const unsigned position =
        spot->shift + (spot->is_big_endian ? spot->bits - 1U - significance : significance);
    *mask = spot->is_big_endian ? 0x80U >> position % 8 : 1U << position % 8;
    return spot->offset + position / 8;
}

uint64_t ctd_spot_load(const struct ctd_spot *spot, const char *base)
{
    uint64_t value = spot->plain_size ? ctd_load_plain(base + spot->offset, spot->plain_size) : 0;
    for (unsigned bit = 0, mask; !spot->plain_size && bit < spot->bits; bit++) {
        const unsigned char byte = (unsigned char)base[locate_bit(spot, bit, &mask)];
        value |= (uint64_t)((byte & mask) != 0) << bit;
    }
    return spot->is_signed ? ctd_extend_sign(value, spot->bits) : value;
}

void ctd_spot_store(const struct ctd_spot *spot, char *base, uint64_t value)
{
    if (spot->plain_size)
        ctd_store_plain(base + spot->offset, spot->plain_size, value);
    for (unsigned bit = 0, mask; !spot->plain_size && bit < spot->bits; bit++) {
        unsigned char *byte = (unsigned char *)base + locate_bit(spot, bit, &mask);
        *byte = (unsigned char)(value >> bit & 1 ? *byte | mask : *byte & ~mask);
    }
}

/* C11 has no type for binary16: a sign, 5 bits of exponent biased by 15, and 10 of fraction. */
static double real_of_half(uint64_t bits)
{
    const unsigned exponent = bits >> 10 & 0x1f;
    const uint64_t fraction = bits & 0x3ff;
    const uint64_t units = exponent ? (fraction | 0x400) << (exponent - 1) : fraction;
    const double magnitude = exponent == 0x1f
                                 ? ctd_real_of_bits(UINT64_C(0x7ff) << 52 | fraction << 42, 8)
                                 : (double)units / 0x1p24;
    return bits & 0x8000 ? -magnitude : magnitude;
}

static uint64_t half_of_real(double real)
{
    const uint64_t sign = ctd_bits_of_real(real, 8) >> 63 << 15;
    double units = (sign ? -real : real) * 0x1p24;
    uint64_t exponent = 0;
    for (; units >= 0x800 && exponent < 0x1f; exponent++)
        units /= 2;
    const uint64_t whole = (uint64_t)units;
    const double rest = units - (double)whole;
    return sign | ((exponent << 10) + whole + (rest > 0.5 || (rest == 0.5 && whole % 2)));
}

double ctd_real_of_bits(uint64_t bits, unsigned size)
{
    float single;
    double real;
    if (size == 2)
        return real_of_half(bits);
    ctd_store_plain(size == 4 ? (void *)&single : (void *)&real, size == 4 ? 4 : 8, bits);
    return size == 4 ? single : real;
}

uint64_t ctd_bits_of_real(double real, unsigned size)
{
    if (size == 2)
        return half_of_real(real);
    return size == 4 ? ctd_load_plain(&(float){(float)real}, 4) : ctd_load_plain(&real, 8);
}

static size_t word_offset(unsigned significance, unsigned size)
{
    return CTD_HOST_IS_BIG_ENDIAN ? size - 8 - significance * 8 : significance * 8;
}

bool ctd_load_decimal(const char *at, unsigned size, struct ctd_int128 *value)
{
    if (size <= 8) {
        *value = ctd_int128_of(ctd_extend_sign(ctd_load_plain(at, size), size * 8), true);
        return true;
    }
    value->low = ctd_load_plain(at + word_offset(0, size), 8);
    value->high = ctd_load_plain(at + word_offset(1, size), 8);
    for (unsigned word = 2; word < size / 8; word++)
        if (ctd_load_plain(at + word_offset(word, size), 8) != 0 - (value->high >> 63))
            return false;
    return true;
}

void ctd_store_decimal(char *at, struct ctd_int128 value)
{
    ctd_store_plain(at + word_offset(0, sizeof value), 8, value.low);
    ctd_store_plain(at + word_offset(1, sizeof value), 8, value.high);
}
