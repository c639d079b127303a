/* A batch has a column for each cell. Two more hold the problem and the text of a malformed row. */
#include "adbc/text/records.h"

#include "adbc/text/new_arrays.h"

#define MOST_ROWS 2048
#define MOST_CELLS (1 << 18)
#define MOST_BYTES (1 << 19)

struct filling {
    struct ctd_records *records;
    struct ArrowArray *output;
};

static uint32_t width_of(const struct ctd_records *records)
{
    return records->are_objects ? 1 : (uint32_t)records->root->type.n_children;
}

static size_t count_read(const struct ctd_data_column *column)
{
    size_t count = column->kind != CTD_COLUMN_UNREAD;
    for (int64_t i = 0; i < column->type.n_children; i++)
        count += count_read(ctd_subcolumn(column, i));
    return count;
}

static void fill_batch(struct ctd_scope *scope, void *argument)
{
    const struct filling *filling = argument;
    struct ctd_records *records = filling->records;
    const uint32_t width = width_of(records);
    const size_t affordable = MOST_CELLS / count_read(records->root) + 1;
    const int64_t most = affordable < MOST_ROWS ? (int64_t)affordable : MOST_ROWS;
    struct ctd_strings *columns = ctd_alloc(&scope->arena, width + 2, sizeof *columns);
    struct ctd_record record = {.cells = ctd_alloc(&scope->arena, width, sizeof *record.cells)};
    struct ArrowArray *batch = ctd_new_array(scope, 0, 1, width + 2);
    scope->subject = records->scope->subject;
    for (uint32_t i = 0; i < width + 2; i++) {
        columns[i] = ctd_strings_start(scope, most);
        struct ctd_text *bytes = &columns[i].bytes;
        const size_t room = (size_t)records->sizes[i] + records->sizes[i] / 8;
        bytes->bytes = ctd_grow(&scope->arena, NULL, 1, 0, room, &bytes->capacity);
    }
    const struct ctd_chars null = {0};
    for (size_t bytes = 0;
         batch->length < most && bytes < MOST_BYTES && records->next(scope, records, &record);
         bytes += ctd_chars_length(record.text), batch->length++) {
        for (uint32_t i = 0; i < width; i++)
            ctd_strings_add(&columns[i], record.problem ? null : record.cells[i]);
        ctd_strings_add(&columns[width], record.problem ? ctd_chars_of(record.problem) : null);
        ctd_strings_add(&columns[width + 1], record.problem ? record.text : null);
    }
    for (uint32_t i = 0; i < width + 2; i++) {
        batch->children[i] = ctd_strings_finish(scope, &columns[i]);
        records->sizes[i] = columns[i].bytes.length;
    }
    ctd_hand_over_array(scope, batch, filling->output);
}

ctdc_status ctd_records_fetch(struct ctd_records *records, struct ArrowArray *batch)
{
    const ctdc_status status =
        ctd_scope_open(records->failure, fill_batch, &(struct filling){records, batch});
    if (!status && !batch->length)
        batch->release(batch);
    return status;
}

void ctd_records_prepare(struct ctd_records *records)
{
    records->sizes =
        ctd_alloc(&records->scope->arena, width_of(records) + 2, sizeof *records->sizes);
    records->failure = ctd_scope_report(records->scope);
}

const struct ArrowArray *ctd_records_cells(struct ctd_scope *scope,
                                           const struct ctd_records *records,
                                           const struct ArrowArray *batch, uint64_t first_row)
{
    const struct ArrowArray *problems = batch->children[width_of(records)];
    for (int64_t i = 0; problems->null_count < batch->length && i < batch->length; i++) {
        const struct ctd_chars problem = ctd_text_at(problems, i);
        if (problem.start < problem.end)
            ctd_scope_refuse_at(scope, CTDC_FAILED, NULL, first_row + (uint64_t)i, "%.*s",
                                (int)ctd_chars_length(problem), problem.start);
    }
    if (!records->are_objects)
        return batch;
    struct ctd_chars *objects = ctd_alloc(&scope->arena, (size_t)batch->length, sizeof *objects);
    for (int64_t i = 0; i < batch->length; i++)
        if (ctd_is_null_at(problems, i))
            objects[i] = ctd_text_at(batch->children[0], i);
    return ctd_json_batch(scope, records->root, objects, batch->length, first_row);
}

const char *ctd_records_text(struct ctd_scope *scope, const struct ctd_records *records,
                             const struct ArrowArray *batch, int64_t index)
{
    const struct ArrowArray *lines = batch->children[width_of(records) + 1];
    const struct ArrowSchema line = {"u", "line", .release = ctd_release_schema_view};
    if (!ctd_is_null_at(lines, index))
        return ctd_field_text(scope, line, *lines, index);
    if (!records->are_objects)
        return ctd_cells_text(scope, records->root, batch, index);
    const struct ctd_chars row = ctd_text_at(batch->children[0], index);
    return *row.start == '{' ? ctd_object_text(scope, row)
                             : ctd_field_text(scope, line, *batch->children[0], index);
}
