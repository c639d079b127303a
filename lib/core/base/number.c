/* Reads and writes numbers. */
#include "core/base/number.h"

#include "core/base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

enum {
    MOST_DIGITS = 38
};

bool ctd_integer_parse(const char *text, struct ctd_integer *integer)
{
    const bool has_sign = *text == '-';
    text += has_sign;
    if (!ctd_read_number(&text, &integer->magnitude))
        return false;
    integer->is_negative = has_sign && integer->magnitude;
    return !*text;
}

bool ctd_integer_fits(struct ctd_integer integer, struct ctd_int_range range)
{
    const uint32_t value_bits = range.bits - range.is_signed;
    if (integer.is_negative && !range.is_signed)
        return false;
    return value_bits >= 64 || !((integer.magnitude - integer.is_negative) >> value_bits);
}

static struct ctd_int128 append_digit(struct ctd_int128 value, unsigned digit)
{
    const uint64_t lower = (value.low & UINT32_MAX) * 10 + digit;
    const uint64_t upper = (value.low >> 32) * 10 + (lower >> 32);
    return (struct ctd_int128){value.low * 10 + digit, value.high * 10 + (upper >> 32)};
}

static unsigned take_digit(struct ctd_int128 *value)
{
    const uint64_t upper = value->high % 10 << 32 | value->low >> 32;
    const uint64_t lower = upper % 10 << 32 | (value->low & UINT32_MAX);
    *value = (struct ctd_int128){upper / 10 << 32 | lower / 10, value->high / 10};
    return (unsigned)(lower % 10);
}

struct ctd_int128 ctd_power_of_ten(unsigned exponent)
{
    struct ctd_int128 power = {1, 0};
    while (exponent--)
        power = append_digit(power, 0);
    return power;
}

size_t ctd_number_length(const char *text)
{
    const char *at = text + (*text == '-');
    if (!strncmp(at, "inf", strlen("inf")))
        return (size_t)(at - text) + strlen("inf");
    if (!ctd_is_digit(*at))
        return 0;
    at += strspn(at, DIGITS);
    if (*at == '.')
        at += 1 + strspn(at + 1, DIGITS);
    if (*at == 'e' && (at[1] == '+' || at[1] == '-'))
        at += 2 + strspn(at + 2, DIGITS);
    return (size_t)(at - text);
}

static long exponent_of(const char *number)
{
    const char *mark = strchr(number, 'e');
    const long exponent = mark ? strtol(mark + 1, NULL, 10) : 0;
    return exponent < -INT16_MAX ? -INT16_MAX : exponent > INT16_MAX ? INT16_MAX : exponent;
}

struct ctd_int128 ctd_scaled(const char *number, unsigned scale, bool rounds_up)
{
    const bool is_negative = *number == '-';
    const char *at = number + is_negative;
    struct ctd_int128 value = {0, 0};
    unsigned count = *at == 'i' ? MOST_DIGITS + 1 : 0;
    for (long left = (long)strspn(at, DIGITS) + exponent_of(at) + (long)scale;
         left > 0 && count <= MOST_DIGITS; left--) {
        at += *at == '.';
        value = append_digit(value, ctd_is_digit(*at) ? (unsigned)(*at++ - '0') : 0);
        count += count || value.low;
    }
    if (count > MOST_DIGITS)
        value = ctd_power_of_ten(MOST_DIGITS);
    else if (ctd_is_digit(at[strspn(at, "0.")]) && rounds_up != is_negative)
        value.high += !++value.low;
    return is_negative ? ctd_negated(value) : value;
}

const char *ctd_scaled_text(struct ctd_arena *arena, struct ctd_int128 value, unsigned scale)
{
    char text[MOST_DIGITS + sizeof "-0."];
    char *at = text + sizeof text;
    const bool is_negative = value.high >> 63;
    value = is_negative ? ctd_negated(value) : value;
    for (unsigned count = 0; value.low || value.high || count <= scale; count++) {
        if (count && count == scale)
            *--at = '.';
        *--at = (char)('0' + take_digit(&value));
    }
    if (is_negative)
        *--at = '-';
    return ctd_copy_text(arena, at, (size_t)(text + sizeof text - at));
}

int ctd_real_digits(double value)
{
    char text[32];
    int digits = 15;
    for (; digits < 17; digits++) {
        (void)snprintf(text, sizeof text, "%.*g", digits, value);
        if (strtod(text, NULL) == value)
            break;
    }
    return digits;
}

const char *ctd_real_text(struct ctd_arena *arena, double value)
{
    const char *text = ctd_format(arena, "%.*g", ctd_real_digits(value), value);
    const size_t whole = strspn(text, "-" DIGITS);
    const char *fraction = text + whole + strcspn(text + whole, DIGITS);
    return *fraction && text[whole] != 'e'
               ? ctd_format(arena, "%.*s.%s", (int)whole, text, fraction)
               : text;
}

/* strtod takes the locale's decimal point, so it is given none: "1.25e3" becomes "125e1". */
double ctd_real_parse(struct ctd_arena *arena, const char *text)
{
    const char *point = strchr(text, '.');
    if (point) {
        const int places = (int)strcspn(point + 1, "e");
        text = ctd_format(arena, "%.*s%.*se%ld", (int)(point - text), text, places, point + 1,
                          exponent_of(point) - places);
    }
    return strtod(text, NULL);
}
