/* Makes values fit for SQLite: spells those it has no type for, and refuses those it would lose. */
#include "adbc/table/sqlite.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <time.h>

#define SECONDS_A_DAY 86400

static bool is_spelled(const char *format)
{
    return format[0] == 't' || format[0] == 'd';
}

const char *ctd_sqlite_format(const char *format)
{
    return is_spelled(format) ? "u" : format;
}

static void spell_decimal(struct ctd_text *text, const struct ctd_cell_type *cell,
                          const char *value)
{
    __extension__ __int128 number;
    memcpy(&number, value, sizeof number);
    char spelling[sizeof "-0." + 40];
    char *const end = spelling + sizeof spelling;
    char *at = end;
    const bool negative = number < 0;
    for (unsigned place = 0; number || place <= cell->scale; place++, number /= 10) {
        if (place && place == cell->scale)
            *--at = '.';
        *--at = (char)('0' + (negative ? -(number % 10) : number % 10));
    }
    if (negative)
        *--at = '-';
    ctd_text_add(text, at, (size_t)(end - at));
}

/* As ISO 8601, which SQLite's functions read. False if it has no such spelling. */
static bool spell_moment(struct ctd_text *text, const struct ctd_cell_type *cell, const char *value)
{
    const int64_t units = cell->width == 4 ? *(const int32_t *)value : *(const int64_t *)value;
    int64_t units_a_second = 1;
    for (unsigned i = 0; i < cell->scale; i++)
        units_a_second *= 10;
    const int64_t remainder = units % units_a_second;
    const time_t seconds = cell->parse == ctd_parse_date ? units * SECONDS_A_DAY
                                                         : units / units_a_second - (remainder < 0);
    struct tm civil;
    if (!gmtime_r(&seconds, &civil) || civil.tm_year < 1 - 1900 || civil.tm_year > 9999 - 1900)
        return false;
    if (cell->parse != ctd_parse_time)
        ctd_text_printf(text, "%04d-%02d-%02d", civil.tm_year + 1900, civil.tm_mon + 1,
                        civil.tm_mday);
    if (cell->parse != ctd_parse_date)
        ctd_text_printf(
            text, "%s%02d:%02d:%02d.%0*" PRId64 "%s", cell->parse == ctd_parse_time ? "" : "T",
            civil.tm_hour, civil.tm_min, civil.tm_sec, (int)cell->scale,
            remainder < 0 ? remainder + units_a_second : remainder, cell->is_utc ? "Z" : "");
    return cell->parse != ctd_parse_time || (seconds >= 0 && seconds < SECONDS_A_DAY);
}

static const char *value_at(const struct ArrowArray *values, const struct ctd_cell_type *cell,
                            int64_t index)
{
    return (const char *)values->buffers[1] + (values->offset + index) * cell->width;
}

static struct ArrowArray spelled(struct ctd_scope *scope, const struct ArrowSchema *field,
                                 const struct ctd_cell_type *cell, const struct ArrowArray *values,
                                 uint64_t first_row)
{
    /* The validity is shared, and so is the offset into it. */
    int32_t *offsets =
        ctd_alloc(&scope->arena, (size_t)(values->offset + values->length) + 1, sizeof *offsets);
    struct ctd_text text = {.arena = &scope->arena};
    for (int64_t i = 0; i < values->length; i++) {
        const bool is_set = !ctd_is_null_at(values, i);
        if (is_set && cell->precision)
            spell_decimal(&text, cell, value_at(values, cell, i));
        else if (is_set && !spell_moment(&text, cell, value_at(values, cell, i)))
            ctd_scope_fail_at(scope, CTDC_BAD_VALUE, field->name, first_row + (uint64_t)i,
                              "is out of the range that ISO 8601 text can hold");
        offsets[values->offset + i + 1] = (int32_t)text.length;
    }
    struct ArrowArray strings = *values;
    strings.n_buffers = 3;
    strings.buffers = ctd_alloc(&scope->arena, 3, sizeof *strings.buffers);
    strings.buffers[0] = values->buffers[0];
    strings.buffers[1] = offsets;
    strings.buffers[2] = ctd_text_string(&text);
    return strings;
}

static const char *loss_of(const struct ctd_cell_type *cell, const char *value)
{
    if (cell->parse == ctd_parse_real &&
        isnan(cell->width == sizeof(float) ? *(const float *)value : *(const double *)value))
        return "is NaN, which SQLite would store as NULL";
    if (cell->parse == ctd_parse_integer && !cell->is_signed && cell->width == sizeof(uint64_t) &&
        *(const uint64_t *)value > INT64_MAX)
        return "is too large for SQLite, whose integers are int64";
    return NULL;
}

struct ArrowArray ctd_sqlite_adapt(struct ctd_scope *scope, const struct ArrowSchema *field,
                                   const struct ArrowArray *values, uint64_t first_row)
{
    struct ctd_cell_type cell;
    if (!ctd_cell_type_of(field->format, &cell) || !strcmp(field->format, "b"))
        return *values;
    if (is_spelled(field->format))
        return spelled(scope, field, &cell, values, first_row);
    for (int64_t i = 0; i < values->length; i++) {
        const char *loss =
            ctd_is_null_at(values, i) ? NULL : loss_of(&cell, value_at(values, &cell, i));
        if (loss)
            ctd_scope_fail_at(scope, CTDC_BAD_VALUE, field->name, first_row + (uint64_t)i, "%s",
                              loss);
    }
    return *values;
}
