/* Dates and times from ISO 8601 text. No other order is guessed at: 01/02/2024 is two dates. */
#include "adbc/text/cell.h"

#include "core/base/plain.h"
#include "core/base/text.h"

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

/* A year before 1000 is more likely to be two digits that were read with %Y. */
static bool take_formatted_date(struct ctd_chars *text, const char *format, struct moment *moment)
{
    char copy[LONGEST_DATE + 1] = "";
    struct tm parts = {.tm_year = -1900, .tm_mon = -1};
    if (ctd_chars_length(*text) > LONGEST_DATE)
        return false;
    memcpy(copy, text->start, ctd_chars_length(*text));
    const char *end = strptime(copy, format, &parts);
    if (!end)
        return false;
    text->start += end - copy;
    return parts.tm_year + 1900 >= 1000 &&
           set_date(moment, parts.tm_year + 1900, parts.tm_mon + 1, parts.tm_mday);
}

static bool take_fraction(struct ctd_chars *text, struct moment *moment)
{
    if (!at_digit(text))
        return false;
    for (int i = 0; i < NANO_DIGITS; i++)
        moment->nanos = moment->nanos * 10 + (at_digit(text) ? *text->start++ - '0' : 0);
    while (take(text, '0'))
        continue;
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
        (!take_number(text, 2, 59, &second) || (take(text, '.') && !take_fraction(text, moment))))
        return false;
    moment->seconds = (hour * 60 + minute) * 60 + second;
    return true;
}

static bool take_zone(struct ctd_chars *text, struct moment *moment)
{
    moment->has_zone = text->start < text->end;
    (void)take(text, ' ');
    if (!moment->has_zone || take(text, 'Z'))
        return true;
    if (take(text, 'U'))
        return take(text, 'T') && take(text, 'C');
    const bool is_west = take(text, '-');
    int hours;
    int minutes = 0;
    if (!(is_west || take(text, '+')) || !take_number(text, 2, 23, &hours) ||
        ((take(text, ':') || at_digit(text)) && !take_number(text, 2, 59, &minutes)))
        return false;
    moment->seconds += (int64_t)(hours * 60 + minutes) * (is_west ? 60 : -60);
    return true;
}

static bool scan_moment(const struct ctd_cell_type *type, struct ctd_chars text,
                        struct moment *moment)
{
    if (type->date_format ? !take_formatted_date(&text, type->date_format, moment)
                          : !take_date(&text, moment))
        return false;
    if ((take(&text, 'T') || take(&text, ' ')) &&
        !(take_time(&text, moment) && take_zone(&text, moment)))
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
    if (moment->nanos % nanos_a_unit)
        return "has too many digits after the point";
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
    if (moment.seconds || moment.nanos || moment.has_zone)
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
        return type->date_format
                   ? "is not a date in the given format, and then a time written as HH:MM:SS"
                   : "is not a time written as YYYY-MM-DD HH:MM:SS";
    if (moment.has_zone && !type->is_utc)
        return "has a zone, although the field is a local time";
    return store_moment(type, &moment, value);
}
