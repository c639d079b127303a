/* Reports the value at which rows stop moving. */
#include "arrow/rows/movement.h"

#include "runtime/report.h"

#include <inttypes.h>

bool ctd_refuse_value(struct ctd_movement *movement, const struct ctd_field *field,
                      const char *format, ...)
{
    const ctdc_finding about = {CTDC_BAD_VALUE, ctd_status_kind(CTDC_BAD_VALUE), field->path,
                                movement->row, NULL};
    va_list arguments;
    va_start(arguments, format);
    movement->status =
        movement->row ? ctd_vtell(movement->report, &about, format, arguments) : about.status;
    va_end(arguments);
    return false;
}

bool ctd_fail_value(struct ctd_movement *movement, ctdc_status status,
                    const struct ctd_field *field, const char *text)
{
    movement->status = movement->row ? ctdc_report_add(movement->report, status, field->path,
                                                       movement->row, "%s", text)
                                     : status;
    return false;
}

ctdc_status ctd_require_row_size(const struct ctd_field *root, size_t row_size,
                                 ctdc_report **report)
{
    if (row_size == root->type->size)
        return CTDC_OK;
    return ctdc_report_add(report, CTDC_INVALID, NULL, 0,
                           "the rows are of %zu bytes, but the shape is of %" PRIu64, row_size,
                           root->type->size);
}

bool ctd_require_limit(struct ctd_movement *movement, const struct ctd_field *field,
                       struct ctd_int128 value)
{
    if (ctd_is_decimal(&field->format))
        return ctd_is_within(value, field->limit) ||
               ctd_refuse_value(movement, field, "has more than the %u digits of its decimal",
                                CTD_DECIMAL_PRECISION(field->type));
    return !field->limit.low || value.low < field->limit.low ||
           ctd_refuse_value(movement, field, "is %" PRId64 ", which is no time of day",
                            (int64_t)value.low);
}
