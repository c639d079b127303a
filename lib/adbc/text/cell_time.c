/* Dates and times from ISO 8601 text. No other order is guessed at: 01/02/2024 is two dates. */
#define _DEFAULT_SOURCE /* NOLINT(*-reserved-identifier,cert-dcl*): for tm_gmtoff */

#include "adbc/text/cell.h"

#include "core/base/plain.h"
#include "core/base/text.h"

#include <limits.h>
#include <time.h>

#define LONGEST_DATE 100
#define SECONDS_A_DAY 86400
#define NANO_DIGITS 9
#define NANOS_A_SECOND 1000000000

struct moment {
    int64_t days;
    int64_t seconds; /* since midnight, less the zone's offset */
    int64_t nanos;
    bool has_zone;
    bool is_no_day; /* though it is written as one */
    bool is_leap_second;
    bool is_too_fine; /* it has digits beyond nanoseconds */
};

static bool take(struct ctd_chars *text, char c)
{
    const bool found = text->start < text->end && *text->start == c;
    text->start += found;
    return found;
}

static bool at_digit(const struct ctd_chars *text)
{
    return text->start < text->end && ctd_is_digit(*text->start);
}

static inline bool take_number(struct ctd_chars *text, int digits, int most, int *number)
{
    int sum = 0;
    if (text->end - text->start < digits)
        return false;
#pragma GCC unroll 4
    for (int i = 0; i < digits; i++) {
        if (!ctd_is_digit(text->start[i]))
            return false;
        sum = sum * 10 + (text->start[i] - '0');
    }
    text->start += digits;
    *number = sum;
    return sum <= most;
}

static bool set_date(struct moment *moment, int year, int month, int day)
{
    static const int days_before[] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365};
    const int days_before_1970 = 719162;
    moment->is_no_day = true;
    if (year < 1 || month < 1 || day < 1)
        return false;
    /* With no branch, since the next date may be of any year and month. */
    const int leap_day = (year % 4 == 0) - (year % 100 == 0) + (year % 400 == 0);
    const int past = year - 1;
    moment->days = past * 365 + past / 4 - past / 100 + past / 400 + days_before[month - 1] +
                   leap_day * (month > 2) + day - 1 - days_before_1970;
    moment->is_no_day = day > days_before[month] - days_before[month - 1] + leap_day * (month == 2);
    return !moment->is_no_day;
}

static bool take_date(struct ctd_chars *text, struct moment *moment)
{
    int year;
    int month;
    int day;
    return take_number(text, 4, 9999, &year) && take(text, '-') &&
           take_number(text, 2, 12, &month) && take(text, '-') && take_number(text, 2, 31, &day) &&
           set_date(moment, year, month, day);
}

static bool take_fraction(struct ctd_chars *text, struct moment *moment)
{
    if (!at_digit(text))
        return false;
    for (int i = 0; i < NANO_DIGITS; i++)
        moment->nanos = moment->nanos * 10 + (at_digit(text) ? *text->start++ - '0' : 0);
    while (at_digit(text))
        moment->is_too_fine |= *text->start++ != '0';
    return true;
}

static bool take_time(struct ctd_chars *text, struct moment *moment)
{
    int hour;
    int minute;
    int second = 0;
    if (!take_number(text, 2, 23, &hour) || !take(text, ':') || !take_number(text, 2, 59, &minute))
        return false;
    if (take(text, ':') &&
        (!take_number(text, 2, 60, &second) || (take(text, '.') && !take_fraction(text, moment))))
        return false;
    moment->is_leap_second = second == 60;
    moment->seconds = (hour * 60 + minute) * 60 + second;
    return true;
}

static bool take_zone(struct ctd_chars *text, struct moment *moment)
{
    moment->has_zone = text->start < text->end;
    (void)take(text, ' ');
    if (!moment->has_zone || take(text, 'Z') || take(text, 'z'))
        return true;
    if (take(text, 'U'))
        return take(text, 'T') && take(text, 'C');
    if (take(text, 'G'))
        return take(text, 'M') && take(text, 'T');
    const bool is_west = take(text, '-');
    int hours;
    int minutes = 0;
    if (!(is_west || take(text, '+')) || !take_number(text, 2, 23, &hours) ||
        ((take(text, ':') || at_digit(text)) && !take_number(text, 2, 59, &minutes)))
        return false;
    moment->seconds += (int64_t)(hours * 60 + minutes) * (is_west ? 60 : -60);
    return true;
}

/* The next conversion of a format that is one of `letters`, or NULL. */
static const char *find_conversion(const char *format, const char *letters)
{
    for (; (format = strchr(format, '%')); format++) {
        const char *start = format;
        format += 1 + strspn(format + 1, "_-0123456789^#EO");
        if (!*format)
            return NULL;
        if (strchr(letters, *format))
            return start;
    }
    return NULL;
}

const char *ctd_date_format_problem(const char *format)
{
    if (strlen(format) > LONGEST_DATE)
        return "is too long";
    return !find_conversion(format, "Il") != !find_conversion(format, "p")
               ? "needs both %I and %p for a clock of 12 hours, or neither"
               : NULL;
}

/* strptime lacks %f, and passes over the zone of %Z. So each is read here, and then is cut from the
 * text and from the format. */
static bool cut_own_parts(char *text, char *format, struct moment *moment)
{
    for (const char *found; (found = find_conversion(format, "fZ"));) {
        char *conversion = format + (found - format);
        const char *letter = found + strcspn(found, "fZ");
        *conversion = '\0';
        char *part = strptime(text, format, &(struct tm){0});
        if (!part || !*part)
            return false;
        struct ctd_chars rest = ctd_chars_of(part);
        if (!(*letter == 'f' ? take_fraction : take_zone)(&rest, moment))
            return false;
        /* A space keeps the digits on its two sides apart. */
        *part = *conversion = ' ';
        memmove(part + 1, rest.start, ctd_chars_length(rest) + 1);
        memmove(conversion + 1, letter + 1, strlen(letter + 1) + 1);
    }
    return true;
}

/* What the format leaves out, a time or a zone, may follow as ISO 8601 writes it. A year before
 * 1000 is more likely to be two digits that were read with %Y. */
static bool scan_formatted(const char *given, struct ctd_chars text, struct moment *moment)
{
    char copy[LONGEST_DATE + 1] = "";
    char format[LONGEST_DATE + 1] = "";
    struct tm parts = {.tm_year = -1900, .tm_mon = -1, .tm_gmtoff = LONG_MIN};
    if (ctd_chars_length(text) > LONGEST_DATE || memchr(text.start, 0, ctd_chars_length(text)))
        return false;
    memcpy(copy, text.start, ctd_chars_length(text));
    memcpy(format, given, strnlen(given, LONGEST_DATE));
    const char *end = cut_own_parts(copy, format, moment) ? strptime(copy, format, &parts) : NULL;
    if (!end || parts.tm_year + 1900 < 1000 || parts.tm_sec > 59 ||
        !set_date(moment, parts.tm_year + 1900, parts.tm_mon + 1, parts.tm_mday))
        return false;
    moment->seconds += (parts.tm_hour * 60 + parts.tm_min) * 60 + parts.tm_sec;
    if (parts.tm_gmtoff != LONG_MIN) {
        moment->seconds -= parts.tm_gmtoff;
        moment->has_zone = true;
    }
    text = ctd_chars_of(end);
    if (!*end || moment->has_zone)
        return !*end;
    if (!find_conversion(given, "HIklMSfTRrXc") &&
        !((take(&text, 'T') || take(&text, ' ')) && take_time(&text, moment)))
        return false;
    return take_zone(&text, moment) && text.start == text.end;
}

static bool scan_moment(const struct ctd_cell_type *type, struct ctd_chars text,
                        struct moment *moment)
{
    if (type->date_format)
        return scan_formatted(type->date_format, text, moment);
    if (!take_date(&text, moment) || ((take(&text, 'T') || take(&text, 't') || take(&text, ' ')) &&
                                      !(take_time(&text, moment) && take_zone(&text, moment))))
        return false;
    return text.start == text.end;
}

static const char *store_moment(const struct ctd_cell_type *type, const struct moment *moment,
                                void *value)
{
    int64_t units_a_second = 1;
    for (unsigned i = 0; i < type->scale; i++)
        units_a_second *= 10;
    const int64_t nanos_a_unit = NANOS_A_SECOND / units_a_second;
    if ((moment->nanos % nanos_a_unit || moment->is_too_fine) && !type->may_be_inexact)
        return "has too many digits after the point";
    if (moment->is_leap_second && moment->seconds % SECONDS_A_DAY)
        return "is not a time that exists";
    if (moment->is_leap_second && !type->may_be_inexact)
        return "is a leap second";
    __extension__ const __int128 units =
        (__int128)(moment->days * SECONDS_A_DAY + moment->seconds) * units_a_second +
        moment->nanos / nanos_a_unit;
    if (units < INT64_MIN || units > INT64_MAX)
        return "is out of range";
    ctd_store_plain(value, type->width, (uint64_t)units);
    return NULL;
}

static const char *date_problem(const struct ctd_cell_type *type, const struct moment *moment)
{
    return moment->is_no_day ? "is not a date that exists"
           : type->date_format
               ? "is not a date in the given format"
               : "is not a date written as YYYY-MM-DD; for another form in CSV, set .date_format";
}

const char *ctd_parse_date(const struct ctd_cell_type *type, struct ctd_chars text, void *value)
{
    struct moment moment = {0};
    if (!scan_moment(type, text, &moment))
        return date_problem(type, &moment);
    if (moment.seconds || moment.nanos || moment.is_too_fine || moment.has_zone)
        return "has a time of day";
    ctd_store_plain(value, type->width, (uint64_t)moment.days);
    return NULL;
}

const char *ctd_parse_time(const struct ctd_cell_type *type, struct ctd_chars text, void *value)
{
    struct moment moment = {0};
    if (!take_time(&text, &moment) || text.start != text.end)
        return "is not a time written as HH:MM:SS";
    return store_moment(type, &moment, value);
}

const char *ctd_parse_timestamp(const struct ctd_cell_type *type, struct ctd_chars text,
                                void *value)
{
    struct moment moment = {0};
    if (!scan_moment(type, text, &moment))
        return type->date_format ? "is not a date in the given format, with any time that it "
                                   "leaves out written as HH:MM:SS"
                                 : "is not a time written as YYYY-MM-DD HH:MM:SS";
    if (moment.has_zone && !type->is_utc)
        return "has a zone, although the field is a local time";
    return store_moment(type, &moment, value);
}
