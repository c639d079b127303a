/* Readers: a pinned schema, and the memory of the rows last read from it. */
#include "arrow/rows/read/reader.h"

#include "arrow/schema/pin.h"
#include "arrow/rows/read/read_values.h"
#include "runtime/report.h"
#include "runtime/shapes.h"
#include "core/shape/symbols.h"

#include <stdlib.h>

struct ctdc_reader {
    struct ctd_guard plan;
    struct ctd_guard values;
    struct ctd_field root;
    struct ctd_column columns;
    struct ctd_reading reading;
    bool needs_zeroing;
};

struct preparation {
    ctdc_reader *reader;
    const ctdc_pin *pin;
    const struct ArrowSchema *schema;
    const ctdc_shape *written;
};

static void rename_enumerators(struct ctd_field *field, const struct ctd_table *producer,
                               const struct ctd_plan *plan)
{
    const struct ctd_type *type = &producer->types[plan->values[CTD_PRODUCER].slot.type];
    const char **symbols = ctd_enum_symbols(field->enumerators.arena, producer, type);
    field->enumerators = (struct ctd_map){.arena = field->enumerators.arena};
    for (uint32_t i = 0; i < type->count; i++)
        if (plan->enumerators->targets[i] != CTD_NONE)
            ctd_map_add_name(&field->enumerators, symbols[i],
                             (void *)&field->table->members[plan->enumerators->targets[i]]);
}

/* `plan` is of another producer, but of the same contract and rule as `field`. */
static void follow_enumerators(struct ctd_field *field, const struct ctd_table *producer,
                               const struct ctd_plan *plan)
{
    if (!plan || !field->plan)
        return;
    if (plan->enumerators && field->form == CTD_FORM_ENUM)
        rename_enumerators(field, producer, plan);
    if (plan->element && field->form != CTD_FORM_STRUCT && field->child_count)
        follow_enumerators(field->children, producer, plan->element);
    if (!plan->record || field->form != CTD_FORM_STRUCT)
        return;
    struct ctd_field *child = field->children;
    const struct ctd_field *end = child + field->child_count;
    for (uint32_t i = 0; i < plan->record->count; i++) {
        const struct ctd_feed *feed = &plan->record->feeds[i];
        const struct ctd_member *member = &field->table->members[feed->value.steps[0].member];
        while (child < end && child->member < member)
            child++;
        if (child < end && child->member == member)
            follow_enumerators(child, producer, feed->plan);
    }
}

static ctdc_status pair_enumerators(struct ctd_arena *arena, const struct preparation *preparation,
                                    ctdc_report **report)
{
    const ctdc_pin *pin = preparation->pin;
    struct ctd_check check = {
        .shapes[CTD_CONTRACT] = pin->contract, .rule = &pin->rule, .wants_plan = true};
    struct ctd_table table;
    struct ctd_result result;
    const ctdc_status status =
        ctd_open_shape(preparation->written, &table, &check.shapes[CTD_PRODUCER], report);
    if (status)
        return status;
    ctd_compare(arena, &check, &result);
    /* A plan can fail where the compiler's check passed. */
    if (result.report.has_drift && !(pin->rule.flags & CTD_WARN))
        return ctd_tell_findings(arena, report, &result.report, &pin->rule, pin->settings.producer,
                                 &pin->contract);
    follow_enumerators(&preparation->reader->root, &table, result.plan);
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
    struct ctd_shape data;
    const struct ctd_plan *plan;
    ctdc_status status = ctd_require_native(&pin->root, report);
    if (!status)
        status = ctd_pin_plan(arena, pin, preparation->schema, &data, &plan, report);
    if (!status)
        status = ctd_fields_of_plan(arena, &pin->contract, data.table, plan, &reader->root, report);
    if (!status)
        status = ctd_columns_of_plan(arena, &reader->root, preparation->schema, data.table,
                                     &reader->columns, report);
    reader->needs_zeroing = status || !is_overwritten(&reader->root, &reader->columns);
    if (!status && preparation->written)
        status = pair_enumerators(arena, preparation, report);
    return status;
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
    ctd_arena_release(&reader->plan.arena);
    ctd_arena_release(&reader->values.arena);
    free(reader);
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
    char *rows = batch->rows.first + first * size;
    if (reader->needs_zeroing)
        memset(rows, 0, count * size);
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

ctdc_status ctdc_reader_read(ctdc_reader *reader, const struct ArrowArray *batch, void *rows,
                             size_t row_size, ctdc_report **report)
{
    if (!reader || !batch || (!rows && batch->length))
        return ctd_tell_null_argument(report, __func__);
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
