/* Makes values fit for SQLite: spells those it has no type for, and refuses those it would lose. */
#include "adbc/table/sqlite_values.h"

#include "adbc/table/spelled.h"

#include <math.h>
#include <string.h>

static bool is_spelled(const char *format)
{
    return format[0] == 't' || format[0] == 'd';
}

const char *ctd_sqlite_format(const char *format)
{
    return is_spelled(format) ? "u" : format;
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
        return ctd_spelled_column(scope, field->name, values, first_row, ctd_spell_value, &cell);
    for (int64_t i = 0; i < values->length; i++) {
        const char *loss =
            ctd_is_null_at(values, i) ? NULL : loss_of(&cell, ctd_value_at(values, &cell, i));
        if (loss)
            ctd_scope_fail_at(scope, CTDC_BAD_VALUE, field->name, first_row + (uint64_t)i, "%s",
                              loss);
    }
    return *values;
}
