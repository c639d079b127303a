/* Writers: rows to batches of a pin's derived schema. */
#include "arrow/rows/write/writer.h"

#include "arrow/schema/pin.h"
#include "arrow/rows/rules/checker.h"
#include "runtime/report.h"

#include <stdlib.h>

struct ctdc_writer {
    const struct ctd_field *root;
    struct ctd_movement movement;
    struct ctd_checker checker;
};

ctdc_status ctd_writer_new(const ctdc_pin *pin, bool checks_rules, ctdc_writer **writer,
                           ctdc_report **report)
{
    ctdc_status status = ctd_require_native(&pin->root, report);
    if (status)
        return status;
    *writer = calloc(1, sizeof **writer);
    if (!*writer)
        return ctd_tell_no_memory(report);
    (*writer)->root = &pin->root;
    (*writer)->movement.checker = &(*writer)->checker;
    status = checks_rules ? ctd_checker_open(&(*writer)->checker, pin->rules,
                                             pin->settings.temporary_folder, report)
                          : CTDC_OK;
    if (status) {
        ctdc_writer_free(*writer);
        *writer = NULL;
    }
    return status;
}

ctdc_status ctdc_writer_new(const ctdc_pin *pin, ctdc_writer **writer, ctdc_report **report)
{
    if (writer)
        *writer = NULL;
    if (!pin || !writer)
        return ctd_tell_null_argument(report, __func__);
    /* Else a misspelt ignore(password) would write the password. */
    if (pin->stray_path)
        return ctdc_report_add(report, CTDC_INVALID, NULL, 0,
                               "in the rule, '%s' names no field of the rows that its option suits",
                               pin->stray_path);
    return ctd_writer_new(pin, true, writer, report);
}

void ctdc_writer_free(ctdc_writer *writer)
{
    if (writer)
        ctd_checker_close(&writer->checker);
    free(writer);
}

struct batch_writing {
    ctdc_writer *writer;
    struct ArrowArray *batch;
    struct ctd_sources rows;
};

static bool write_block(void *context, size_t first, size_t count)
{
    const struct batch_writing *writing = context;
    const size_t size = writing->rows.stride;
    return ctd_write_values(&writing->writer->movement, writing->writer->root, writing->batch,
                            (struct ctd_sources){writing->rows.first + first * size, size, count});
}

/* So that no block has to copy the ones before it. */
static bool reserve_rows(struct ArrowArray *array, const struct ctd_field *field, size_t count)
{
    for (uint32_t i = 0; field->form == CTD_FORM_STRUCT && i < field->child_count; i++)
        if (!reserve_rows(array->children[i], &field->children[i], count))
            return false;
    return ctd_array_reserve(array, field, count);
}

ctdc_status ctdc_writer_write(ctdc_writer *writer, const void *rows, size_t count, size_t row_size,
                              struct ArrowArray *batch, ctdc_report **report)
{
    if (batch)
        batch->release = NULL;
    if (!writer || !batch || (!rows && count))
        return ctd_tell_null_argument(report, __func__);
    struct batch_writing writing = {writer, batch, {rows, row_size, count}};
    ctdc_status status = ctd_require_row_size(writer->root, row_size, report);
    if (status)
        return status;
    if (ctd_array_start(batch, writer->root) && reserve_rows(batch, writer->root, count))
        status = ctd_move_rows(&writer->movement, write_block, &writing, count, row_size, report);
    else
        status = ctd_tell_no_memory(report);
    if (status && batch->release)
        batch->release(batch);
    return status;
}

ctdc_status ctd_writer_sift(ctdc_writer *writer, const void *rows, size_t count,
                            const uint64_t *numbers, bool *good, struct ArrowArray *batch,
                            ctdc_report **report)
{
    writer->movement.numbers = numbers;
    writer->movement.good = good;
    const ctdc_status status =
        ctdc_writer_write(writer, rows, count, (size_t)writer->root->type->size, batch, report);
    writer->movement.numbers = NULL;
    writer->movement.good = NULL;
    return status;
}

/* With no checker, which would now take each unique value for a repeat. */
ctdc_status ctd_writer_write_sifted(const ctdc_writer *writer, const void *rows, size_t count,
                                    struct ArrowArray *batch, ctdc_report **report)
{
    ctdc_writer plain = {.root = writer->root, .movement.checker = &plain.checker};
    return ctdc_writer_write(&plain, rows, count, (size_t)writer->root->type->size, batch, report);
}
