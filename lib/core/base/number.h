/* Numbers as values and as text, whatever the locale. */
#ifndef CTD_NUMBER_H
#define CTD_NUMBER_H

#include "core/base/arena.h"

#include <stdbool.h>

/* An integer of up to 64 bits and a sign. */
struct ctd_integer {
    uint64_t magnitude;
    bool is_negative;
};

/* What an integer type can hold. */
struct ctd_int_range {
    uint32_t bits;
    bool is_signed;
};

bool ctd_integer_parse(const char *text, struct ctd_integer *integer);
bool ctd_integer_fits(struct ctd_integer integer, struct ctd_int_range range);

/* Two's complement. Not every target has such a type. */
struct ctd_int128 {
    uint64_t low;
    uint64_t high;
};

static inline struct ctd_int128 ctd_int128_of(uint64_t bits, bool is_signed)
{
    return (struct ctd_int128){bits, is_signed ? 0 - (bits >> 63) : 0};
}

static inline struct ctd_int128 ctd_negated(struct ctd_int128 value)
{
    return (struct ctd_int128){0 - value.low, ~value.high + !value.low};
}

static inline bool ctd_is_less(struct ctd_int128 left, struct ctd_int128 right)
{
    return left.high == right.high ? left.low < right.low
                                   : (int64_t)left.high < (int64_t)right.high;
}

/* Whether -limit < value < limit. */
static inline bool ctd_is_within(struct ctd_int128 value, struct ctd_int128 limit)
{
    return ctd_is_less(value, limit) && ctd_is_less(ctd_negated(limit), value);
}

struct ctd_int128 ctd_power_of_ten(unsigned exponent);

/* The length of the number that starts `text`, or 0. A number is an integer or "inf", or a real as
 * ctd_real_text writes it. */
size_t ctd_number_length(const char *text);

/* Such a number times ten to the `scale`, rounded up or else down. It stops at ten to the 38th. */
struct ctd_int128 ctd_scaled(const char *number, unsigned scale, bool rounds_up);

/* "-12.50", for -1250 and a scale of 2. */
const char *ctd_scaled_text(struct ctd_arena *arena, struct ctd_int128 value, unsigned scale);

/* The fewest digits, from 15 to 17, with which `value` reads back the same. */
int ctd_real_digits(double value);

/* With that many digits, as printf's %g writes it in the C locale; and back. */
const char *ctd_real_text(struct ctd_arena *arena, double value);
double ctd_real_parse(struct ctd_arena *arena, const char *text);

#endif
