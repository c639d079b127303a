/* The calendar is the C library's. */
#undef _POSIX_C_SOURCE
#define _POSIX_C_SOURCE 200809L /* NOLINT(*-reserved-identifier,cert-dcl*): for gmtime_r */

#include "core/base/moment.h"

#include "core/base/number.h"

#include <inttypes.h>
#include <time.h>

#define SECONDS_A_DAY 86400

bool ctd_add_moment(struct ctd_text *text, struct ctd_moment_kind kind, int64_t units)
{
    const int64_t units_a_second = (int64_t)ctd_power_of_ten(kind.digits).low;
    const int64_t remainder = units % units_a_second;
    const int64_t seconds =
        kind.has_time ? units / units_a_second - (remainder < 0) : units * SECONDS_A_DAY;
    const time_t instant = (time_t)seconds;
    struct tm civil;
    if (instant != seconds || !gmtime_r(&instant, &civil) || civil.tm_year < 1 - 1900 ||
        civil.tm_year > 9999 - 1900 || (!kind.has_date && (uint64_t)seconds >= SECONDS_A_DAY))
        return false;
    if (kind.has_date)
        ctd_text_printf(text, "%04d-%02d-%02d", civil.tm_year + 1900, civil.tm_mon + 1,
                        civil.tm_mday);
    if (kind.has_time)
        ctd_text_printf(text, "%s%02d:%02d:%02d.%0*" PRId64 "%s", kind.has_date ? "T" : "",
                        civil.tm_hour, civil.tm_min, civil.tm_sec, (int)kind.digits,
                        remainder < 0 ? remainder + units_a_second : remainder,
                        kind.is_utc ? "Z" : "");
    return true;
}
