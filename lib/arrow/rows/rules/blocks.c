/* Moves a batch in blocks, and a block that fails again a row at a time. */
#include "arrow/rows/rules/checker.h"
#include "arrow/rows/rules/keys.h"
#include "runtime/report.h"

enum {
    FEWEST_BLOCK_ROWS = 8 /* and a multiple of it, so that blocks fill whole bytes of a bitmap */
};

/* Returns whether to go on to the next block. */
static bool move_block(struct ctd_movement *movement, ctd_move_fn *move, void *context,
                       size_t first, size_t count, uint64_t rows_before)
{
    ctdc_keys *keys = movement->checker->keys;
    const struct ctd_keys_mark mark = ctd_keys_mark(keys);
    if (move(context, first, count))
        return true;
    ctd_keys_take_back(keys, mark);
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
    ctdc_keys *keys = movement->checker->keys;
    movement->status = keys ? ctd_keys_settle(keys, report) : CTDC_OK;
    if (movement->status)
        return movement->status;
    const struct ctd_keys_mark mark = ctd_keys_mark(keys);
    movement->report = report;
    movement->rows_before += count;
    movement->row = 0;
    if (movement->good)
        memset(movement->good, true, count);
    for (size_t first = 0; first < count; first += block)
        if (!move_block(movement, move, context, first,
                        count - first < block ? count - first : block, rows_before))
            break;
    if (movement->status && !(movement->status == CTDC_BAD_VALUE && movement->good))
        ctd_keys_take_back(keys, mark);
    return movement->status == CTDC_NO_MEMORY ? ctd_tell_no_memory(report) : movement->status;
}
