/* Readers: a pinned schema, and the memory of the rows last read from it. */
#include "arrow/rows/read/reader.h"

#include "arrow/schema/pin.h"
#include "arrow/rows/rules/checker.h"
#include "core/shape/blob.h"
#include "runtime/report.h"
#include "runtime/shapes.h"

#include <ctdc/connector.h>

#include <stdlib.h>

struct ctdc_reader {
    struct ctd_guard plan;
    struct ctd_guard values;
    struct ctd_field root;
    struct ctd_column columns;
    struct ctd_reading reading;
    struct ctd_checker checker;
    bool needs_zeroing;
    bool keeps_no_rows;
};

struct preparation {
    ctdc_reader *reader;
    const ctdc_pin *pin;
    const struct ArrowSchema *schema;
    const ctdc_shape *written;
};

/* A plan can fail where the compiler's check passed. Rows that were written as the contract itself
 * have been held to its value rules already. */
static ctdc_status compare_written(struct ctd_arena *arena, const struct preparation *preparation,
                                   bool *is_held, ctdc_report **report)
{
    const ctdc_pin *pin = preparation->pin;
    struct ctd_check check = {
        .shapes[CTD_CONTRACT] = pin->contract, .rule = &pin->rule, .wants_plan = true};
    struct ctd_table table;
    struct ctd_result result;
    const ctdc_status status =
        ctd_open_shape(arena, preparation->written, &table, &check.shapes[CTD_PRODUCER], report);
    if (status)
        return status;
    ctd_compare(arena, &check, &result);
    if (result.report.has_drift && !(pin->rule.flags & CTD_WARN))
        return ctd_pin_tell(arena, pin, &result, report);
    const struct ctd_blob written = ctd_blob_encode(arena, &check.shapes[CTD_PRODUCER], false);
    const struct ctd_blob own = ctd_blob_encode(arena, &pin->contract, false);
    *is_held = !pin->rule.path_count && written.size == own.size &&
               !memcmp(written.bytes, own.bytes, own.size);
    for (uint32_t i = 0; i < preparation->reader->root.child_count; i++)
        *is_held &= preparation->reader->root.children[i].plan != NULL;
    return CTDC_OK;
}

/* Whether reading writes to every member, whatever the values are. */
static bool is_overwritten(const struct ctd_field *field, const struct ctd_column *column)
{
    if (field->hop_count || field->form != CTD_FORM_STRUCT)
        return !field->hop_count && column->is_verbatim;
    bool is_all = column->route == CTD_DIRECT && field->child_count == field->type->count;
    for (uint32_t i = 0; is_all && i < field->child_count; i++)
        is_all = is_overwritten(&field->children[i], &column->children[i]);
    return is_all;
}

static ctdc_status prepare(struct ctd_arena *arena, void *context, ctdc_report **report)
{
    const struct preparation *preparation = context;
    ctdc_reader *reader = preparation->reader;
    const ctdc_pin *pin = preparation->pin;
    struct ctd_check check = {.wants_plan = true};
    struct ctd_result result;
    struct ctd_rule_list rules = {0};
    bool is_held = false;
    ctdc_status status = ctd_require_native(&pin->root, report);
    if (!status)
        status = ctd_pin_compare(arena, pin, preparation->schema, &check, &result, report);
    if (!status)
        status = ctd_pin_tell(arena, pin, &result, report);
    const struct ctd_table *data = check.shapes[CTD_PRODUCER].table;
    if (!status)
        status =
            ctd_fields_of_plan(arena, &pin->contract, data, result.plan, &reader->root, report);
    if (!status)
        status = ctd_columns_of_plan(arena, &reader->root, preparation->schema, data,
                                     &reader->columns, report);
    reader->needs_zeroing = status || !is_overwritten(&reader->root, &reader->columns);
    if (!status)
        ctd_pair_symbols(&reader->root, data, &pin->rule, preparation->written);
    if (!status && preparation->written)
        status = compare_written(arena, preparation, &is_held, report);
    if (!status && !is_held)
        status = ctd_attach_rules(arena, &reader->root, &rules, report);
    return status
               ? status
               : ctd_checker_open(&reader->checker, rules, pin->settings.temporary_folder, report);
}

ctdc_status ctd_reader_new(const ctdc_pin *pin, const struct ArrowSchema *schema,
                           const ctdc_shape *written, ctdc_reader **result, ctdc_report **report)
{
    ctdc_reader *reader = calloc(1, sizeof *reader);
    if (!reader)
        return ctd_tell_no_memory(report);
    ctd_guard_init(&reader->plan);
    ctd_guard_init(&reader->values);
    reader->reading.arena = &reader->values.arena;
    reader->reading.movement.checker = &reader->checker;
    const ctdc_status status = ctd_guard_run(
        &reader->plan, prepare, &(struct preparation){reader, pin, schema, written}, report);
    if (status)
        ctdc_reader_free(reader);
    else
        *result = reader;
    return status;
}

ctdc_status ctdc_reader_new(const ctdc_pin *pin, const struct ArrowSchema *schema,
                            ctdc_reader **reader, ctdc_report **report)
{
    if (reader)
        *reader = NULL;
    if (!pin || !schema || !reader)
        return ctd_tell_null_argument(report, __func__);
    return ctd_reader_new(pin, schema, NULL, reader, report);
}

void ctdc_reader_free(ctdc_reader *reader)
{
    if (!reader)
        return;
    ctd_checker_close(&reader->checker);
    ctd_arena_release(&reader->plan.arena);
    ctd_arena_release(&reader->values.arena);
    free(reader);
}

void ctd_reader_skip_rules(ctdc_reader *reader)
{
    ctd_checker_close(&reader->checker);
}

void ctdc_reader_use_keys(ctdc_reader *reader, ctdc_keys *keys)
{
    if (reader)
        reader->checker.keys = keys;
}

/* Whether it is read with the help of an earlier field. */
static bool leans_on_another(const struct ctd_field *field)
{
    bool found = field->shares_count;
    for (uint32_t i = 0; i < field->hop_count; i++)
        found |= field->hops[i].is_shared;
    return found;
}

bool ctdc_reader_narrow_(ctdc_reader *reader, unsigned part, unsigned parts)
{
    struct ctd_field *root = &reader->root;
    reader->keeps_no_rows = true;
    for (uint32_t i = 0; i < root->child_count; i++)
        if (leans_on_another(&root->children[i]))
            return !part;
    const uint32_t first = (uint32_t)((uint64_t)root->child_count * part / parts);
    root->child_count = (uint32_t)((uint64_t)root->child_count * (part + 1) / parts) - first;
    root->children += first;
    reader->columns.children += first;
    return root->child_count;
}

struct batch_reading {
    ctdc_reader *reader;
    struct ctd_targets rows;
};

static bool read_block(void *context, size_t first, size_t count)
{
    const struct batch_reading *batch = context;
    ctdc_reader *reader = batch->reader;
    const size_t size = batch->rows.stride;
    char *rows;
    if (reader->keeps_no_rows) {
        /* Each block gets the memory of the last, which is still in the cache. */
        ctd_arena_release(reader->reading.arena);
        rows = ctd_alloc_aligned(reader->reading.arena, count, size, reader->root.type->align);
    } else {
        rows = batch->rows.first + first * size;
        if (reader->needs_zeroing)
            memset(rows, 0, count * size);
    }
    return ctd_read_values(&reader->reading, &reader->root, &reader->columns, (int64_t)first,
                           (struct ctd_targets){rows, size, count});
}

static ctdc_status read_batch(struct ctd_arena *arena, void *context, ctdc_report **report)
{
    const struct batch_reading *batch = context;
    ctd_arena_release(arena);
    return ctd_move_rows(&batch->reader->reading.movement, read_block, context, batch->rows.count,
                         batch->rows.stride, report);
}

static ctdc_status read_rows(ctdc_reader *reader, const struct ArrowArray *batch, void *rows,
                             size_t row_size, bool *good, ctdc_report **report)
{
    reader->reading.movement.good = good;
    if (!batch->release)
        return ctdc_report_add(report, CTDC_INVALID, NULL, 0, "the batch has been released");
    ctdc_status status = ctd_require_row_size(&reader->root, row_size, report);
    if (!status)
        status = ctd_column_bind(&reader->columns, &reader->root, batch, 0, report);
    if (status)
        return status;
    return ctd_guard_run(&reader->values, read_batch,
                         &(struct batch_reading){reader, {rows, row_size, (size_t)batch->length}},
                         report);
}

ctdc_status ctdc_reader_read(ctdc_reader *reader, const struct ArrowArray *batch, void *rows,
                             size_t row_size, ctdc_report **report)
{
    if (!reader || !batch || (!rows && batch->length))
        return ctd_tell_null_argument(report, __func__);
    return read_rows(reader, batch, rows, row_size, NULL, report);
}

ctdc_status ctdc_reader_sift(ctdc_reader *reader, const struct ArrowArray *batch, void *rows,
                             size_t row_size, bool *good, ctdc_report **report)
{
    if (!reader || !batch || ((!(rows || reader->keeps_no_rows) || !good) && batch->length))
        return ctd_tell_null_argument(report, __func__);
    return read_rows(reader, batch, rows, row_size, good, report);
}
