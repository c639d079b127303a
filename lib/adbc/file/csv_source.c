/* Gives each column of a CSV file its name and its type. */
#include "adbc/file/file_source.h"

#include "core/base/utf8.h"

#include <inttypes.h>

struct csv {
    struct ctd_records records;
    struct ctd_csv_header header;
    const struct ctd_file *file;
    bool skips_empty_rows;
};

static inline bool is_null(const ctdc_file *options, struct ctd_chars cell)
{
    bool found =
        cell.start == cell.end || (options->null_text && ctd_chars_are(cell, options->null_text));
    for (const char *const *text = options->null_texts; text && *text; text++)
        found |= ctd_chars_are(cell, *text);
    return found;
}

static bool is_value_of(const struct ctd_data_column *column, struct ctd_chars text)
{
    uint64_t value[2];
    text = ctd_chars_trim(text);
    return column->kind == CTD_COLUMN_PARSED && text.start < text.end &&
           !column->cell.parse(&column->cell, text, value);
}

/* `typed` counts the values that are no strings. */
static bool suits_column(const struct csv *csv, uint32_t index, struct ctd_chars text,
                         uint32_t *typed)
{
    const struct ctd_data_column *column =
        index < csv->header.width ? ctd_subcolumn(csv->records.root, index) : NULL;
    if (!column || column->kind != CTD_COLUMN_PARSED ||
        is_null(csv->file->options, ctd_chars_trim(text)))
        return true;
    ++*typed;
    return is_value_of(column, text);
}

/* Whether a quoted cell is the end of one row, any whole rows, and the start of another, with each
 * part of its column's type. Prose is not taken for that: it has a space after a comma, or just one
 * comma, as in 1,000. Nor are strings alone, which anything suits. */
static bool holds_rows(const struct csv *csv, uint32_t index)
{
    const struct ctd_csv_reader *reader = csv->header.reader;
    const struct ctd_csv_cell *cell = &reader->row.cells[index];
    uint32_t column = index;
    uint32_t delimiters = 0;
    uint32_t typed = 0;
    for (const char *start = cell->start, *at = start; at < cell->end; at++) {
        if (*at == reader->dialect.delimiter) {
            if (!suits_column(csv, column, (struct ctd_chars){start, at}, &typed) ||
                ++column == reader->row.count || (at[1] == ' ' && !reader->dialect.is_spaced))
                return false;
            delimiters++;
        } else if (*at != '\n' && *at != '\r') {
            continue;
        } else if (column || at > start || start == cell->start) {
            if (column + 1 != reader->row.count ||
                !suits_column(csv, column, (struct ctd_chars){start, at}, &typed))
                return false;
            column = 0;
        }
        start = at + 1;
    }
    return column == index && delimiters > 1 && typed;
}

/* A stray quote that a later line happens to close is valid CSV, and would swallow rows. */
static bool has_swallowed_rows(const struct csv *csv)
{
    const struct ctd_csv_row *row = &csv->header.reader->row;
    const size_t length = ctd_chars_length(row->text);
    if (!csv->records.root ||
        (!memchr(row->text.start, '\n', length) && !memchr(row->text.start, '\r', length)))
        return false;
    for (uint32_t i = 0; i < row->count && i < CTD_MOST_COLUMNS; i++)
        if (row->cells[i].is_quoted && holds_rows(csv, i))
            return true;
    return false;
}

static const char *problem_of(struct ctd_scope *scope, const struct csv *csv)
{
    const struct ctd_csv_header *header = &csv->header;
    const struct ctd_csv_row *row = &header->reader->row;
    const size_t length = ctd_chars_length(row->text);
    const char *problem = row->problem;
    if (problem)
        ;
    else if (row->count < header->named || row->count > header->most)
        problem = ctd_format(&scope->arena, "it has %u cell%s, expected %u", row->count,
                             row->count == 1 ? "" : "s", header->width);
    else if (row->filled > header->width)
        problem = ctd_format(&scope->arena, "it has a value in column %u, which has no name",
                             row->filled);
    else if (!ctd_is_ascii(row->text.start, length) && !ctd_is_utf8(row->text.start, length))
        problem = "it is not UTF-8; " CTD_ENCODING_ADVICE;
    else if (row->has_quotes && csv->file->is_source && !csv->file->options->quote &&
             has_swallowed_rows(csv))
        problem = "a quote that may be stray makes one cell of lines that are like rows; if they "
                  "are one cell, set .quote to '\"'";
    else
        return NULL;
    if (!strncmp(row->text.start, "```", 3))
        problem = "it is the code fence of Markdown";
    return ctd_format(&scope->arena, "is malformed, on line %" PRIu64 ": %s",
                      ctd_window_line(scope, header->reader->window, row->text.start), problem);
}

static bool next_record(struct ctd_scope *scope, struct ctd_records *records,
                        struct ctd_record *record)
{
    const struct csv *csv = (const struct csv *)records;
    struct ctd_csv_reader *reader = csv->header.reader;
    const struct ctd_csv_row *row = &reader->row;
    const uint32_t width = csv->header.width;
    const ctdc_file *options = csv->file->options;
    while (ctd_csv_next(scope, reader)) {
        if (width > 1 && ctd_csv_is_blank(row))
            continue;
        if (csv->skips_empty_rows && ctd_csv_is_empty(row)) {
            records->empty_rows++;
            continue;
        }
        record->text = row->text;
        record->problem = problem_of(scope, csv);
        for (uint32_t i = 0; !record->problem && i < width; i++) {
            const struct ctd_chars null = {0};
            const struct ctd_chars cell = i < row->count ? ctd_csv_value(reader, i) : null;
            record->cells[i] =
                cell.start && !row->cells[i].is_quoted && is_null(options, cell) ? null : cell;
        }
        return true;
    }
    return false;
}

static const struct ArrowSchema **init_columns(const struct ctd_file *file,
                                               struct ctd_data_column *root,
                                               struct ctd_csv_header *header,
                                               const ctdc_request *request)
{
    root->type.n_children = 0;
    for (uint32_t i = 0; i < header->width; i++)
        ctd_column_add(file->scope, root, header->names[i]);
    const struct ArrowSchema **fields = ctd_column_pair(file->scope, root, request);
    /* A note beside the table is a fault of its own row. */
    while (header->width > header->named && ctd_subcolumn(root, header->width - 1)->is_refused)
        root->type.n_children = --header->width;
    for (uint32_t i = 0; i < header->width; i++) {
        struct ctd_data_column *column = ctd_subcolumn(root, i);
        column->kind = CTD_COLUMN_AS_IS;
        if (fields[i])
            ctd_column_init_leaf(file->scope, column, fields[i], "CSV");
        ctd_csv_set_style(file, header, i, &column->cell);
    }
    return fields;
}

static bool pairs_by_position(struct ctd_scope *scope, const ctdc_request *request)
{
    struct ctd_data_column *nameless = ctd_column_add(scope, NULL, "");
    ctd_column_add(scope, nameless, "\n");
    return *ctd_column_pair(scope, nameless, request);
}

/* Where names are not compared, a first row of data would pass for a header. It is data if its
 * cells have the types of their fields, and a header if none has. */
static bool starts_with_data(struct ctd_scope *scope, const struct ctd_data_column *root,
                             const struct ctd_csv_header *header)
{
    uint32_t fitting = 0;
    uint32_t unfitting = 0;
    for (uint32_t i = 0; i < header->width; i++) {
        const struct ctd_data_column *column = ctd_subcolumn(root, i);
        if (column->kind == CTD_COLUMN_PARSED && *header->cells[i])
            ++*(is_value_of(column, ctd_chars_of(header->cells[i])) ? &fitting : &unfitting);
    }
    if (!fitting && 2 * header->known > header->width)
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

/* A row that lies above the header must not vanish as a title does. */
static void check_title(struct ctd_scope *scope, const struct ctd_data_column *root,
                        const struct ctd_csv_header *header)
{
    struct ctd_csv_reader *reader = header->reader;
    const struct ctd_csv_row *row = &reader->row;
    ctd_csv_start(scope, reader, header->dialect, header->top);
    while (ctd_csv_next(scope, reader) &&
           ctd_window_offset(reader->window, row->text.start) < header->start) {
        bool has_value = false;
        for (uint32_t i = 0; !row->problem && i < row->count && i < header->width; i++)
            has_value |= is_value_of(ctd_subcolumn(root, i), ctd_csv_value(reader, i));
        const uint64_t line = ctd_window_line(scope, reader->window, row->text.start);
        if (has_value && row->count >= header->named && row->count <= header->most)
            ctd_scope_fail(
                scope, CTDC_FAILED,
                "line %" PRIu64
                " is like a row, but is above the header; if it is a title, set .skip_lines",
                line);
        if (has_value || row->filled > 1)
            ctd_scope_require(scope,
                              ctdc_report_add(scope->report, CTDC_OK, NULL, 0,
                                              "%s: line %" PRIu64
                                              " was taken for a title; to be sure, set .skip_lines",
                                              scope->subject, line));
    }
}

/* Where each field may go unfed and each column unused, any text would pass for a table. */
static void require_some_column(struct ctd_scope *scope, const struct ctd_data_column *root,
                                const struct ArrowSchema *const *fields,
                                const struct ArrowSchema *record)
{
    for (int64_t i = 0; i < root->type.n_children; i++)
        if (fields[i] || ctd_subcolumn(root, i)->is_refused)
            return;
    for (int64_t i = 0; i < record->n_children; i++)
        if (!(record->children[i]->flags & ARROW_FLAG_NULLABLE) &&
            !ctd_metadata_value(record->children[i], "ctdc.default").start)
            return;
    if (record->n_children)
        ctd_scope_fail(
            scope, CTDC_FAILED,
            "its header names none of the fields; if that line is a title, set .skip_lines");
}

/* Without a header, the columns are the fields in their order. */
static void name_after_fields(const struct ctd_file *file, struct ctd_csv_header *header,
                              const struct ArrowSchema *record)
{
    const uint32_t filled = header->width;
    uint32_t count = 0;
    header->names =
        ctd_alloc(&file->scope->arena, filled + (size_t)record->n_children, sizeof *header->names);
    for (int64_t i = 0; i < record->n_children; i++)
        if (!ctd_file_is_given(file, record->children[i]->name))
            header->names[count++] = record->children[i]->name;
    for (; count < filled; count++)
        header->names[count] = ctd_format(&file->scope->arena, "column %u", count + 1);
    if (count > CTD_MOST_COLUMNS)
        ctd_scope_fail(file->scope, CTDC_FAILED, "has more than %d columns", CTD_MOST_COLUMNS);
    header->width = header->named = count;
    header->most = count > header->most ? count : header->most;
    header->body = header->top;
}

struct ctd_csv_dialect ctd_csv_dialect_of(const struct ctd_records *records)
{
    return ((const struct csv *)records)->header.dialect;
}

struct ctd_records *ctd_csv_records(const struct ctd_file *file,
                                    const struct ctd_csv_header *header,
                                    const struct ctd_data_column *root, bool skips_empty_rows)
{
    struct csv *csv = ctd_alloc(&file->scope->arena, 1, sizeof *csv);
    *csv = (struct csv){{file->scope, root, .next = next_record},
                        *header,
                        file,
                        skips_empty_rows && header->width > 1};
    ctd_csv_start(file->scope, header->reader, header->dialect, header->body);
    return &csv->records;
}

struct ctd_records *ctd_csv_open(const struct ctd_file *file, const ctdc_request *request)
{
    struct ctd_scope *scope = file->scope;
    struct ctd_csv_header header = ctd_csv_find_header(file, request->schema);
    struct ctd_data_column *root = ctd_column_add(scope, NULL, "");
    bool has_header = file->options->header != CTDC_NO_HEADER;
    const struct ArrowSchema **fields = init_columns(file, root, &header, request);
    if (file->options->header == CTDC_FIND_HEADER && pairs_by_position(scope, request))
        has_header = !starts_with_data(scope, root, &header);
    if (!has_header) {
        name_after_fields(file, &header, request->schema);
        fields = init_columns(file, root, &header, request);
    } else if (file->is_source) {
        check_title(scope, root, &header);
        require_some_column(scope, root, fields, request->schema);
    }
    /* An empty row is skipped only where it could not be data. */
    bool has_required = false;
    for (uint32_t i = 0; i < header.width; i++)
        has_required |= fields[i] && !(fields[i]->flags & ARROW_FLAG_NULLABLE);
    return ctd_csv_records(file, &header, root, has_required);
}
