/* Values as text: see spelled.h. */
#include "adbc/text/spelled.h"

#include "adbc/text/new_arrays.h"
#include "core/base/moment.h"
#include "core/base/number.h"
#include "core/base/plain.h"

#include <inttypes.h>
#include <math.h>

static void spell_decimal(struct ctd_text *text, const struct ctd_cell_type *cell,
                          const char *value)
{
    __extension__ unsigned __int128 bits;
    memcpy(&bits, value, sizeof bits);
    const struct ctd_int128 number = {(uint64_t)bits, (uint64_t)(bits >> 64)};
    ctd_text_puts(text, ctd_scaled_text(text->arena, number, cell->scale));
}

static void spell_real(struct ctd_text *text, const struct ctd_cell_type *cell, const char *value)
{
    const double real =
        cell->width == sizeof(float) ? *(const float *)value : *(const double *)value;
    ctd_text_puts(text, isnan(real) ? "nan" : ctd_real_text(text->arena, real));
}

/* As ISO 8601. False if it has no such spelling. */
static bool spell_moment(struct ctd_text *text, const struct ctd_cell_type *cell, const char *value)
{
    const int64_t units = cell->width == 4 ? *(const int32_t *)value : *(const int64_t *)value;
    const struct ctd_moment_kind kind = {cell->parse != ctd_parse_time,
                                         cell->parse != ctd_parse_date, cell->is_utc, cell->scale};
    return ctd_add_moment(text, kind, units);
}

static void spell_integer(struct ctd_text *text, const struct ctd_cell_type *cell,
                          const char *value)
{
    const uint64_t bits = ctd_load_plain(value, cell->width);
    const uint64_t sign = (uint64_t)1 << (cell->width * 8 - 1);
    if (cell->is_signed && bits & sign)
        ctd_text_printf(text, "-%" PRIu64, sign - (bits ^ sign));
    else
        ctd_text_printf(text, "%" PRIu64, bits);
}

const char *ctd_value_at(const struct ArrowArray *values, const struct ctd_cell_type *cell,
                         int64_t index)
{
    return (const char *)values->buffers[1] + (values->offset + index) * cell->width;
}

const char *ctd_spell_value(struct ctd_text *text, const void *cell_type,
                            const struct ArrowArray *values, int64_t index)
{
    const struct ctd_cell_type *cell = cell_type;
    if (!strcmp(cell->format, "b")) {
        ctd_text_puts(text,
                      ctd_bit_at(values->buffers[1], values->offset + index) ? "true" : "false");
        return NULL;
    }
    const char *value = ctd_value_at(values, cell, index);
    if (cell->parse == ctd_parse_integer)
        spell_integer(text, cell, value);
    else if (cell->parse == ctd_parse_real)
        spell_real(text, cell, value);
    else if (cell->parse == ctd_parse_decimal)
        spell_decimal(text, cell, value);
    else if (!spell_moment(text, cell, value))
        return CTD_NO_ISO_TEXT;
    return NULL;
}

struct ArrowArray ctd_spelled_column(struct ctd_scope *scope, const char *name,
                                     const struct ArrowArray *values, uint64_t first_row,
                                     ctd_spell_fn *spell, const void *type)
{
    struct ctd_strings strings = ctd_strings_start(scope, values->length);
    for (int64_t i = 0; i < values->length; i++) {
        const bool is_null = ctd_is_null_at(values, i);
        const char *problem = is_null ? NULL : spell(&strings.bytes, type, values, i);
        if (strings.bytes.length > INT32_MAX)
            problem = "makes the text of its batch longer than 2 GB";
        if (problem)
            ctd_scope_fail_at(scope, CTDC_BAD_VALUE, name, first_row + (uint64_t)i, "%s", problem);
        ctd_strings_add(&strings, is_null ? (struct ctd_chars){0} : ctd_chars_of(""));
    }
    return *ctd_strings_finish(scope, &strings);
}
