/* Gives each column of a CSV file its name and its type. */
#include "adbc/file/csv_source.h"

#include "adbc/base/sql.h"
#include "adbc/file/csv_header.h"
#include "adbc/file/csv_mending.h"
#include "adbc/text/row_text.h"

#include <string.h>

struct csv {
    struct ctd_records records;
    struct ctd_csv_dialect dialect;
    const char *cells;
    const char *filter;
};

static const char *select_cells(const struct ctd_csv_dialect *dialect)
{
    struct ctd_text cells = {.arena = &dialect->file->scope->arena};
    for (uint32_t i = 0; i < dialect->width; i++) {
        if (i && dialect->is_spaced && !dialect->delimits_spaces)
            ctd_sql_list_add(&cells, "if(c%u ^@ ' ', c%u[2:], c%u) AS c%u", i, i, i, i);
        else
            ctd_sql_list_add(&cells, "c%u", i);
    }
    return ctd_text_string(&cells);
}

/* A spreadsheet saves a blank row as `,,`. It is left out only where it could not be data. */
static const char *blank_row_filter(struct ctd_scope *scope, const struct ArrowSchema **fields,
                                    uint32_t count)
{
    struct ctd_text cells = {.arena = &scope->arena};
    bool has_required = false;
    for (uint32_t i = 0; i < count; i++) {
        has_required |= fields[i] && !(fields[i]->flags & ARROW_FLAG_NULLABLE);
        ctd_sql_list_add(&cells, "c%u", i);
    }
    return has_required && count > 1
               ? ctd_format(&scope->arena, " WHERE coalesce(%s) IS NOT NULL", cells.bytes)
               : "";
}

static const char *mend(const struct ctd_records *records)
{
    const struct csv *csv = (const struct csv *)records;
    return ctd_csv_mended(csv->dialect, csv->cells, csv->filter);
}

static const struct ArrowArray *cells_of_batch(struct ctd_scope *scope,
                                               const struct ctd_records *records,
                                               const struct ArrowArray *batch, uint64_t first_row)
{
    const uint32_t width = ((const struct csv *)records)->dialect.width;
    for (int64_t i = 0; batch->n_children > width && i < batch->length; i++) {
        const struct ctd_chars problem = ctd_text_at(batch->children[width], i);
        if (problem.start < problem.end)
            ctd_scope_refuse_at(scope, CTDC_FAILED, NULL, first_row + (uint64_t)i, "%.*s",
                                (int)ctd_chars_length(problem), problem.start);
    }
    return batch;
}

static const char *row_text(struct ctd_scope *scope, const struct ctd_records *records,
                            const struct ArrowArray *batch, int64_t index)
{
    const uint32_t width = ((const struct csv *)records)->dialect.width;
    return batch->n_children > width && !ctd_is_null_at(batch->children[width], index)
               ? ctd_line_text(scope, ctd_text_at(batch->children[width + 1], index))
               : NULL;
}

static const struct ArrowSchema **init_columns(const struct ctd_file *file,
                                               struct ctd_text_column *root,
                                               const char *const *names, uint32_t count,
                                               const ctdc_request *request)
{
    ctd_column_init_struct(file->scope, root, names, count);
    const struct ArrowSchema **fields = ctd_column_pair(file->scope, root, request);
    for (uint32_t i = 0; i < count; i++) {
        struct ctd_text_column *column = &root->children[i];
        column->kind = CTD_COLUMN_AS_IS;
        if (fields[i])
            ctd_column_init_leaf(file->scope, column, fields[i], "CSV");
        if (file->options->decimal_comma)
            column->cell.point = ',';
        column->cell.date_format = file->options->date_format;
    }
    return fields;
}

static bool pairs_by_position(struct ctd_scope *scope, const ctdc_request *request)
{
    struct ctd_text_column nameless = {0};
    ctd_column_init_struct(scope, &nameless, (const char *[]){"\n"}, 1);
    return *ctd_column_pair(scope, &nameless, request);
}

/* Where names are not compared, a first row of data would pass for a header. It is data if its
 * cells have the types of their fields, and a header if none has. */
static bool starts_with_data(struct ctd_scope *scope, const struct ctd_text_column *root,
                             const struct ctd_csv_header *header)
{
    uint32_t fitting = 0;
    uint32_t unfitting = 0;
    for (const struct ctd_text_column *c = root->children; c < root->children + root->count; c++) {
        uint64_t value[2];
        if (c->kind == CTD_COLUMN_PARSED && *header->cells[c - root->children])
            ++*(c->cell.parse(&c->cell, ctd_chars_of(c->name), value) ? &unfitting : &fitting);
    }
    if (!fitting && 2 * header->known > root->count)
        return false;
    if (!fitting == !unfitting)
        ctd_scope_fail(scope, CTDC_INVALID,
                       "its first row could be a header or data; to say which, set .header");
    if (!fitting)
        ctd_scope_require(scope, ctdc_report_add(scope->report, CTDC_OK, NULL, 0,
                                                 "%s: its first row was taken for a header; to be "
                                                 "sure, set .header",
                                                 scope->subject));
    return fitting;
}

/* Without a header, the columns are the fields in their order. */
static void name_after_fields(struct ctd_csv_header *header, const struct ArrowSchema *record)
{
    const struct ctd_file *file = header->dialect.file;
    const uint32_t filled = header->dialect.width;
    const uint32_t most = filled + (uint32_t)record->n_children;
    uint32_t count = 0;
    header->names = ctd_alloc(&file->scope->arena, most, sizeof *header->names);
    for (int64_t i = 0; i < record->n_children; i++)
        if (!ctd_file_is_given(file, record->children[i]->name))
            header->names[count++] = record->children[i]->name;
    for (; count < filled; count++)
        header->names[count] = ctd_format(&file->scope->arena, "column %u", count + 1);
    header->dialect.width = count;
}

const struct ctd_csv_dialect *ctd_csv_dialect_of(const struct ctd_result_plan *plan)
{
    return &((const struct csv *)plan->records)->dialect;
}

struct ctd_result_plan ctd_csv_plan(const struct ctd_file *file, const ctdc_request *request)
{
    struct ctd_scope *scope = file->scope;
    struct ctd_csv_header header = ctd_csv_find_header(file, request->schema);
    struct ctd_text_column *root = ctd_alloc(&scope->arena, 1, sizeof *root);
    bool has_header = file->options->header != CTDC_NO_HEADER;
    const struct ArrowSchema **fields =
        init_columns(file, root, header.names, header.dialect.width, request);
    if (file->options->header == CTDC_FIND_HEADER && pairs_by_position(scope, request))
        has_header = !starts_with_data(scope, root, &header);
    if (!has_header) {
        name_after_fields(&header, request->schema);
        header.dialect.skipped_lines = file->options->skip_lines;
        fields = init_columns(file, root, header.names, header.dialect.width, request);
    }
    ctd_csv_choose_escape(&header.dialect);

    struct csv *csv = ctd_alloc(&scope->arena, 1, sizeof *csv);
    *csv = (struct csv){{cells_of_batch, row_text, mend},
                        header.dialect,
                        select_cells(&header.dialect),
                        blank_row_filter(scope, fields, root->count)};
    const char *sql = ctd_format(&scope->arena, "SELECT %s FROM %s%s", csv->cells,
                                 ctd_csv_call(&csv->dialect, ""), csv->filter);
    return (struct ctd_result_plan){file->engine, sql, root, has_header ? header.cells : NULL,
                                    .records = &csv->records};
}
