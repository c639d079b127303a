/* Values as text: see spelled.h. */
#include "adbc/table/spelled.h"

#include "core/base/moment.h"
#include "core/base/number.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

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
    const uint64_t bits = cell->width == 1   ? *(const uint8_t *)value
                          : cell->width == 2 ? *(const uint16_t *)value
                          : cell->width == 4 ? *(const uint32_t *)value
                                             : *(const uint64_t *)value;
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
        const int64_t bit = values->offset + index;
        const uint8_t *bits = values->buffers[1];
        ctd_text_puts(text, bits[bit >> 3] >> (bit & 7) & 1 ? "true" : "false");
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
        return "is out of the range that ISO 8601 text can hold";
    return NULL;
}

struct ArrowArray ctd_spelled_column(struct ctd_scope *scope, const char *name,
                                     const struct ArrowArray *values, uint64_t first_row,
                                     ctd_spell_fn *spell, const void *type)
{
    /* The validity is shared, and so is the offset into it. */
    int32_t *offsets =
        ctd_alloc(&scope->arena, (size_t)(values->offset + values->length) + 1, sizeof *offsets);
    struct ctd_text text = {.arena = &scope->arena};
    for (int64_t i = 0; i < values->length; i++) {
        const char *problem = ctd_is_null_at(values, i) ? NULL : spell(&text, type, values, i);
        if (text.length > INT32_MAX)
            problem = "makes the text of its batch longer than 2 GB";
        if (problem)
            ctd_scope_fail_at(scope, CTDC_BAD_VALUE, name, first_row + (uint64_t)i, "%s", problem);
        offsets[values->offset + i + 1] = (int32_t)text.length;
    }
    struct ArrowArray strings = *values;
    strings.n_children = 0;
    strings.n_buffers = 3;
    strings.buffers = ctd_alloc(&scope->arena, 3, sizeof *strings.buffers);
    strings.buffers[0] = values->buffers[0];
    strings.buffers[1] = offsets;
    strings.buffers[2] = ctd_text_string(&text);
    return strings;
}
