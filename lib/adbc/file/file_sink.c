/* The file sink. It writes a draft, which is renamed once every row is in it. To append is to
 * write a draft that starts with what the file had. */
#include "adbc/engine/duckdb.h"
#include "adbc/file/file_source.h"
#include "adbc/file/writing.h"
#include "adbc/parquet/parquet.h"

struct writing {
    struct ctd_scope *scope;
    const struct ctd_write_call *call;
    struct ctd_file *file;
    const struct ArrowSchema *schema;
    struct ctd_csv_style style;
};

/* Refuses what CSV could not give back. */
static void check_csv_columns(const struct writing *writing)
{
    for (int64_t i = 0; i < writing->schema->n_children; i++)
        ctd_column_init_leaf(writing->scope, &(struct ctd_data_column){0},
                             writing->schema->children[i], "CSV");
}

/* The old file must pass as a source of the contract's rows would. */
static struct ctd_records *check_text_file(struct writing *writing)
{
    struct ctd_scope *scope = writing->scope;
    const ctdc_pin *pin = ctd_destination_pin(scope, writing->call->request);
    const ctdc_request request = {.pin = pin, .schema = writing->schema};
    const bool is_csv = writing->file->format == CTDC_CSV;
    struct ctd_records *records = (is_csv ? ctd_csv_open : ctd_json_open)(writing->file, &request);
    const struct ArrowSchema *existing = &records->root->type;
    ctd_destination_check(scope, pin, existing);
    if (is_csv)
        writing->style.order = ctd_destination_order(scope, existing, writing->schema);
    /* After a quote that is never closed, say, the new rows could not be read. */
    struct ctd_record record = {
        .cells = ctd_alloc(&scope->arena, (size_t)existing->n_children + 1, sizeof *record.cells)};
    for (uint64_t row = 1; records->next(scope, records, &record); row++)
        if (record.problem)
            ctd_scope_refuse_at(scope, CTDC_FAILED, NULL, row, "%s", record.problem);
    return records;
}

static uint64_t append_csv(struct writing *writing, struct ctd_draft *draft,
                           struct ctd_csv_dialect dialect)
{
    struct ctd_scope *scope = writing->scope;
    if (dialect.is_spaced || dialect.escape != dialect.quote)
        ctd_scope_fail(scope, CTDC_INVALID, "has %s, which the new rows would lack",
                       dialect.is_spaced ? "a space after each delimiter"
                                         : "a backslash before each quote in a cell");
    writing->style.delimiter = dialect.delimiter;
    writing->style.has_header = false;
    const struct ctd_draft *new_rows =
        ctd_draft_new(scope, draft->file.destination, CTDC_OVERWRITE);
    const uint64_t rows =
        ctd_write_csv(new_rows, writing->schema, writing->call->input, &writing->style);
    ctd_copy_file(scope, new_rows->file.descriptor, draft->file.descriptor, "write it");
    return rows;
}

/* The old bytes stay as they are, and the new rows follow their columns, delimiter and newline. */
static uint64_t append_text(struct writing *writing, struct ctd_draft *draft)
{
    const struct ctd_file *file = writing->file;
    const char *start = ctd_file_peek(file, 0);
    const char *line_end = start + strcspn(start, "\r\n");
    const char *newline = *line_end != '\r' ? "\n" : line_end[1] == '\n' ? "\r\n" : "\r";
    const struct ctd_records *old = check_text_file(writing);
    if (file->format == CTDC_JSON && ctd_json_was_array(old))
        ctd_scope_fail(writing->scope, CTDC_INVALID,
                       "is one JSON array; only a file of one object a line can be appended to");
    ctd_copy_file(writing->scope, file->descriptor, draft->file.descriptor, "write it");
    if (!strpbrk(ctd_file_peek(file, draft->file.old.st_size - 1), "\r\n"))
        ctd_draft_add(draft, newline, strlen(newline));
    writing->style.newline = newline;
    return file->format == CTDC_CSV ? append_csv(writing, draft, ctd_csv_dialect_of(old))
                                    : ctd_write_json(draft, writing->schema, writing->call->input);
}

static void write_file(struct ctd_scope *scope, void *argument)
{
    const struct ctd_write_call *call = argument;
    struct ctd_file *file = ctd_file_new(scope, call->options);
    const ctdc_file *options = file->options;
    if (ctd_has_csv_reading_option(options))
        ctd_scope_fail(scope, CTDC_INVALID,
                       "the options of CSV, but for .delimiter, are only for reading");
    struct writing writing = {.scope = scope,
                              .call = call,
                              .file = file,
                              .schema = ctd_upstream_schema(scope, call->input),
                              .style = {.delimiter = file->usual_delimiter, .has_header = true}};
    if (options->delimiter)
        writing.style.delimiter = options->delimiter;
    if (file->format == CTDC_CSV)
        check_csv_columns(&writing);

    struct ctd_draft *draft = ctd_draft_new(scope, options->path, call->request->mode);
    const struct ctd_parquet_writing parquet = {scope, call, writing.schema,
                                                draft->file.descriptor};
    uint64_t rows;
    if (draft->mode == CTDC_APPEND && draft->file.exists && draft->file.old.st_size) {
        ctd_file_open(file);
        rows = file->format == CTDC_PARQUET
                   ? ctd_parquet_append(&parquet, ctd_duckdb_open(scope, ""), file->descriptor)
                   : append_text(&writing, draft);
    } else {
        rows = file->format == CTDC_PARQUET ? ctd_parquet_write(&parquet)
               : file->format == CTDC_JSON
                   ? ctd_write_json(draft, writing.schema, call->input)
                   : ctd_write_csv(draft, writing.schema, call->input, &writing.style);
    }
    ctd_pending_set(call, (struct ctd_pending){scope, rows, ctd_draft_publish, draft});
}

ctdc_status ctdc_file_write_(void *file, const ctdc_sink_request *request,
                             struct ArrowArrayStream *input, void **pending, ctdc_report **report)
{
    return ctd_scope_open(report, write_file,
                          &(struct ctd_write_call){file, request, input, pending});
}
