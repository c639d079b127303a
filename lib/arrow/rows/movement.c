/* Moves rows in blocks, and reports the value at which they stop. */
#include "arrow/rows/movement.h"

#include "runtime/report.h"

#include <inttypes.h>

enum {
    FEWEST_BLOCK_ROWS = 8 /* and a multiple of it, so that blocks fill whole bytes of a bitmap */
};

/* Moves the rows of a block that failed, and returns whether to go on to the next block. */
static bool move_singly(struct ctd_movement *movement, ctd_move_fn *move, void *context,
                        size_t first, size_t count, uint64_t rows_before)
{
    if (movement->status == CTDC_NO_MEMORY || movement->status == CTDC_FAILED)
        return false;
    for (size_t row = first; row < first + count; row++) {
        movement->row = movement->numbers ? movement->numbers[row] : rows_before + row + 1;
        if (move(context, row, 1))
            continue;
        if (!ctd_goes_on(movement))
            return false;
        movement->good[row] = false;
    }
    movement->row = 0;
    return movement->good && movement->status == CTDC_BAD_VALUE;
}

ctdc_status ctd_move_rows(struct ctd_movement *movement, ctd_move_fn *move, void *context,
                          size_t count, size_t row_size, ctdc_report **report)
{
    const size_t block =
        (CTD_BLOCK_BYTES / (row_size + 1) / FEWEST_BLOCK_ROWS + 1) * FEWEST_BLOCK_ROWS;
    const uint64_t rows_before = movement->rows_before;
    movement->report = report;
    movement->rows_before += count;
    movement->row = 0;
    movement->status = CTDC_OK;
    for (size_t row = 0; movement->good && row < count; row++)
        movement->good[row] = true;
    for (size_t first = 0; first < count; first += block) {
        const size_t size = count - first < block ? count - first : block;
        if (!move(context, first, size) &&
            !move_singly(movement, move, context, first, size, rows_before))
            break;
    }
    return movement->status == CTDC_NO_MEMORY ? ctd_tell_no_memory(report) : movement->status;
}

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
