/* Integers, decimals and reals from text, whatever the locale. Only a real is ever rounded. */
#include "adbc/text/cell.h"

#include "core/base/plain.h"
#include "core/base/text.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

__extension__ typedef unsigned __int128 uint128;

#define MAX_DIGITS 800 /* the longest exact double has 767 */
#define MAX_WIDE_DIGITS 38
#define MAX_EXPONENT 100000

static const char out_of_range[] = "is out of range";

static const char ambiguous[] =
    "may have a thousands point; if that is a decimal point, set .decimal_point";

/* Its value is `digits` times ten to the `exponent`. The digits do not start with a zero. */
struct number {
    char digits[MAX_DIGITS + sizeof "e-1000000000"];
    int count;
    int exponent;
    bool negative;
};

static bool take_sign(struct ctd_chars *text)
{
    if (text->start == text->end || (*text->start != '-' && *text->start != '+'))
        return false;
    return *text->start++ == '-';
}

static bool scan_exponent(struct ctd_chars text, struct number *number)
{
    const bool negative = take_sign(&text);
    int exponent = 0;
    for (const char *at = text.start; at < text.end; at++) {
        if (!ctd_is_digit(*at))
            return false;
        if (exponent < MAX_EXPONENT)
            exponent = exponent * 10 + (*at - '0');
    }
    number->exponent += negative ? -exponent : exponent;
    return text.start < text.end;
}

static bool scan(struct ctd_chars text, char point, struct number *number)
{
    if (ctd_chars_length(text) > MAX_DIGITS)
        return false;
    number->negative = take_sign(&text);
    bool has_point = false;
    bool has_digit = false;
    int count = 0;
    int exponent = 0;
    for (; text.start < text.end; text.start++) {
        const char c = *text.start;
        if (ctd_is_digit(c)) {
            number->digits[count] = c;
            count += count || c != '0';
            exponent -= has_point;
            has_digit = true;
        } else if (c == point && !has_point) {
            has_point = true;
        } else {
            break;
        }
    }
    number->count = count;
    number->exponent = exponent;
    if (!has_digit || text.start == text.end)
        return has_digit;
    return ctd_lower(*text.start++) == 'e' && scan_exponent(text, number);
}

/* One to three digits, a point and three more. */
static bool may_be_grouped(struct ctd_chars text)
{
    const size_t group = strlen(".000");
    (void)take_sign(&text);
    const size_t length = ctd_chars_length(text);
    if (length <= group || length >= 2 * group || *text.start == '0')
        return false;
    for (size_t i = 0; i < length; i++)
        if (i == length - group ? text.start[i] != '.' : !ctd_is_digit(text.start[i]))
            return false;
    return true;
}

bool ctd_has_plain_point(struct ctd_chars text)
{
    struct number number;
    return memchr(text.start, '.', ctd_chars_length(text)) && scan(text, '.', &number) &&
           !may_be_grouped(text);
}

/* Whether a few digits are followed by a separator, of any length, and by three more. */
static bool starts_with_group(struct ctd_chars text)
{
    size_t runs[3] = {0};
    (void)take_sign(&text);
    for (size_t i = 0; i < CTD_COUNT_OF(runs); i++)
        for (; text.start < text.end && ctd_is_digit(*text.start) == (i != 1); text.start++)
            runs[i]++;
    return runs[0] && runs[0] <= 3 && runs[1] <= 3 && runs[2] == 3;
}

static const char *not_a_number(const struct ctd_cell_type *type, struct ctd_chars text)
{
    struct number number;
    if (type->point == '.' && type->parse != ctd_parse_integer && scan(text, ',', &number))
        return "is not a number; if its comma is a decimal comma in CSV, set .decimal_comma";
    if (type->point == ',' && scan(text, '.', &number))
        return "has a point, although .decimal_comma is set";
    return starts_with_group(text) ? "is not a plain number; save it with no separator of thousands"
                                   : "is not a plain number";
}

/* Makes `number` whole by moving its point right by `scale`. False if a digit would be lost. */
static bool rescale(struct number *number, unsigned scale)
{
    number->exponent += (int)scale;
    for (; number->exponent < 0 && number->count; number->exponent++)
        if (number->digits[--number->count] != '0')
            return false;
    if (!number->count)
        number->exponent = 0;
    return true;
}

static uint128 magnitude_of(const struct number *number)
{
    uint128 magnitude = 0;
    for (int i = 0; i < number->count; i++)
        magnitude = magnitude * 10 + (unsigned)(number->digits[i] - '0');
    for (int i = 0; i < number->exponent; i++)
        magnitude *= 10;
    return magnitude;
}

/* Most integers are a few bare digits. */
static bool scan_small(struct ctd_chars text, uint64_t *magnitude)
{
    uint64_t sum = 0;
    for (const char *at = text.start; at < text.end; at++) {
        if (!ctd_is_digit(*at))
            return false;
        sum = sum * 10 + (unsigned)(*at - '0');
    }
    *magnitude = sum;
    return ctd_chars_length(text) < sizeof "9223372036854775807";
}

/* Not inline, so that the common case needs no room for its digits. */
__attribute__((noinline)) static const char *parse_any_integer(const struct ctd_cell_type *type,
                                                               struct ctd_chars text, uint64_t most,
                                                               void *value)
{
    struct number number;
    if (type->doubts_point && may_be_grouped(text))
        return ambiguous;
    if (!scan(text, type->point, &number))
        return not_a_number(type, text);
    /* That is how a spreadsheet writes an identifier after it has dropped the last digits. */
    if (number.exponent > 0 && !type->takes_exponent)
        return "has an exponent in place of its last digits";
    if (!rescale(&number, 0))
        return "is not a whole number";
    if (number.count + number.exponent > MAX_WIDE_DIGITS)
        return out_of_range;
    const uint128 magnitude = magnitude_of(&number);
    const uint64_t most_negative = type->is_signed ? most + 1 : 0;
    if (magnitude > (number.negative ? most_negative : most))
        return out_of_range;
    ctd_store_plain(value, type->width, (uint64_t)(number.negative ? -magnitude : magnitude));
    return NULL;
}

const char *ctd_parse_integer(const struct ctd_cell_type *type, struct ctd_chars text, void *value)
{
    const uint64_t most = UINT64_MAX >> (64 - 8 * type->width + type->is_signed);
    uint64_t small;
    if (!scan_small(text, &small) || small > most)
        return parse_any_integer(type, text, most, value);
    ctd_store_plain(value, type->width, small);
    return NULL;
}

const char *ctd_parse_decimal(const struct ctd_cell_type *type, struct ctd_chars text, void *value)
{
    struct number number;
    if (!scan(text, type->point, &number))
        return not_a_number(type, text);
    if (!rescale(&number, type->scale))
        return "has too many digits after the point";
    if (type->doubts_point && may_be_grouped(text))
        return ambiguous;
    if (number.count + number.exponent > (int)type->precision)
        return out_of_range;
    const uint128 bits = number.negative ? -magnitude_of(&number) : magnitude_of(&number);
    memcpy(value, &bits, sizeof bits);
    return NULL;
}

static bool scan_special(struct ctd_chars text, double *real)
{
    const bool negative = take_sign(&text);
    char word[sizeof "infinity"] = "";
    if (ctd_chars_length(text) < sizeof word && !memchr(text.start, 0, ctd_chars_length(text)))
        memcpy(word, text.start, ctd_chars_length(text));
    if (ctd_equal_ignoring_case(word, "nan"))
        *real = NAN;
    else if (ctd_equal_ignoring_case(word, "inf") || ctd_equal_ignoring_case(word, "infinity"))
        *real = negative ? -INFINITY : INFINITY;
    else
        return false;
    return true;
}

/* Most reals are a few digits and a point. Those digits and the power of ten are both exact as
 * doubles, so one division rounds correctly. */
static bool scan_short_real(struct ctd_chars text, char point, double *real)
{
    static const double powers[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    const bool negative = take_sign(&text);
    const char *fraction = NULL;
    int64_t digits = 0;
    if (ctd_chars_length(text) > DBL_DIG + 1)
        return false;
    for (const char *at = text.start; at < text.end; at++) {
        if (ctd_is_digit(*at))
            digits = digits * 10 + (*at - '0');
        else if (*at == point && !fraction)
            fraction = at + 1;
        else
            return false;
    }
    const size_t count = ctd_chars_length(text) - (fraction != NULL);
    if (!count || count > DBL_DIG)
        return false;
    const double magnitude = (double)digits / powers[fraction ? text.end - fraction : 0];
    *real = negative ? -magnitude : magnitude;
    return true;
}

/* The C library does it, from a spelling with no point for a locale to misread. */
static double nearest_real(struct number *number, bool is_single)
{
    if (!number->count)
        return 0;
    (void)snprintf(number->digits + number->count, sizeof number->digits - (size_t)number->count,
                   "e%d", number->exponent);
    return is_single ? strtof(number->digits, NULL) : strtod(number->digits, NULL);
}

const char *ctd_parse_real(const struct ctd_cell_type *type, struct ctd_chars text, void *value)
{
    const bool is_single = type->width == sizeof(float);
    struct number number;
    double real;
    if (type->doubts_point && may_be_grouped(text))
        return ambiguous;
    if (!is_single && scan_short_real(text, type->point, value))
        return NULL;
    if (scan(text, type->point, &number)) {
        real = nearest_real(&number, is_single);
        if (isinf(real) || (real == 0 && number.count))
            return out_of_range;
        real = number.negative ? -real : real;
    } else if (!scan_special(text, &real)) {
        return not_a_number(type, text);
    }
    if (is_single)
        *(float *)value = (float)real;
    else
        *(double *)value = real;
    return NULL;
}
