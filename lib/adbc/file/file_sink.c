/* The file sink. DuckDB writes a draft, which is renamed once every row is in it. To append is to
 * write a draft that starts with what the file had. */
#include "adbc/base/pending.h"
#include "adbc/base/sql.h"
#include "adbc/base/upstream.h"
#include "adbc/engine/copy.h"
#include "adbc/engine/duckdb.h"
#include "adbc/file/csv_source.h"
#include "adbc/file/draft.h"
#include "adbc/file/json_source.h"
#include "adbc/file/text_writing.h"
#include "adbc/parquet/sink.h"

#include <string.h>

struct writing {
    struct ctd_scope *scope;
    const struct ctd_write_call *call;
    struct ctd_file *file;
    const struct ArrowSchema *schema;
    const int64_t *order; /* of the input's columns, or NULL for their own */
    char delimiter;
    const char *newline; /* as DuckDB spells it */
    bool has_header;
};

/* Refuses what the format could not give back. */
static void check_type(const struct writing *writing, const struct ArrowSchema *field,
                       const char *path)
{
    const ctdc_format format = writing->file->format;
    if (format == CTDC_CSV || (format == CTDC_JSON && !field->n_children))
        ctd_column_init_leaf(writing->scope, &(struct ctd_text_column){.path = path}, field,
                             format == CTDC_CSV ? "CSV" : "JSON");
    for (int64_t i = 0; i < field->n_children; i++)
        check_type(writing, field->children[i], path);
}

static void check_text_columns(const struct writing *writing)
{
    for (int64_t i = 0; i < writing->schema->n_children; i++) {
        const struct ArrowSchema *field = writing->schema->children[i];
        check_type(writing, field, field->name);
        if (writing->file->format == CTDC_CSV && strpbrk(field->name, "\r\n"))
            ctd_scope_fail_at(writing->scope, CTDC_INVALID, field->name, 0,
                              "has a line break in its name, which a header of CSV cannot hold");
    }
}

static const char *select_input(const struct writing *writing)
{
    struct ctd_scope *scope = writing->scope;
    struct ctd_text columns = {.arena = &scope->arena};
    for (int64_t i = 0; i < writing->schema->n_children; i++) {
        const int64_t index = writing->order ? writing->order[i] : i;
        const struct ArrowSchema *field = writing->schema->children[index];
        const char *value =
            ctd_written_column(scope, writing->schema, index, writing->file->format == CTDC_JSON);
        ctd_sql_list_add(&columns, "%s AS %s", value, ctd_sql_name(scope, field->name));
    }
    return ctd_format(&scope->arena, "SELECT %s FROM " CTD_COPY_INPUT, ctd_text_string(&columns));
}

static const char *copy_options(const struct writing *writing)
{
    struct ctd_scope *scope = writing->scope;
    const struct ctd_file *file = writing->file;
    if (file->format == CTDC_JSON)
        return "FORMAT json";
    return ctd_format(&scope->arena, "FORMAT csv, HEADER %s, DELIMITER %s%s",
                      writing->has_header ? "true" : "false",
                      ctd_sql_string(scope, (char[]){writing->delimiter, '\0'}), writing->newline);
}

static uint64_t copy_to(const struct writing *writing, const struct ctd_draft *draft,
                        const char *query)
{
    struct ctd_scope *scope = writing->scope;
    const char *sql =
        ctd_format(&scope->arena, "COPY (%s) TO %s (%s, USE_TMP_FILE false)", query,
                   ctd_duckdb_file(scope, draft->file.descriptor), copy_options(writing));
    return ctd_write_text(scope, sql, writing->schema, writing->call->input);
}

static void follow_dialect(struct writing *writing, const struct ctd_csv_dialect *dialect)
{
    if (dialect->is_spaced || dialect->escape)
        ctd_scope_fail(writing->scope, CTDC_INVALID, "has %s, which the new rows would lack",
                       dialect->escape ? "a backslash before each quote in a cell"
                                       : "a space after each delimiter");
    writing->delimiter = dialect->delimiter;
}

/* The old file must pass as a source of the contract's rows would. */
static const struct ArrowSchema *check_text_file(struct writing *writing)
{
    struct ctd_scope *scope = writing->scope;
    const ctdc_pin *pin = ctd_destination_pin(scope, writing->call->request);
    const ctdc_request request = {.pin = pin, .schema = writing->schema};
    const struct ctd_result_plan plan = writing->file->format == CTDC_CSV
                                            ? ctd_csv_plan(writing->file, &request)
                                            : ctd_json_plan(writing->file, &request);
    struct ArrowSchema *existing = ctd_scope_schema(scope);
    ctd_scope_require(scope, ctd_column_export(plan.columns, existing, scope->report));
    ctd_destination_check(scope, pin, existing);
    /* After a quote that is never closed, say, the new rows could not be read. */
    (void)ctd_engine_count(plan.engine, ctd_format(&scope->arena, "(%s)", plan.sql));
    if (writing->file->format == CTDC_CSV)
        follow_dialect(writing, ctd_csv_dialect_of(&plan));
    return existing;
}

/* The old bytes stay as they are, and the new rows follow their columns, delimiter and newline. */
static uint64_t append_text(struct writing *writing, struct ctd_draft *draft)
{
    struct ctd_scope *scope = writing->scope;
    const struct ctd_file *file = writing->file;
    const char *start = ctd_file_peek(file, 0);
    const char *line_end = start + strcspn(start, "\r\n");
    const char *newline = *line_end != '\r' ? "\n" : line_end[1] == '\n' ? "\r\n" : "\r";
    const struct ArrowSchema *existing = check_text_file(writing);
    if (file->format == CTDC_CSV) {
        writing->order = ctd_destination_order(scope, existing, writing->schema);
        writing->newline = ctd_format(&scope->arena, ", NEW_LINE '%s'", newline);
        writing->has_header = false;
    } else if (ctd_json_is_array(file)) {
        ctd_scope_fail(scope, CTDC_INVALID,
                       "is one JSON array; only a file of one object a line can be appended to");
    }

    const struct ctd_draft *new_rows =
        ctd_draft_new(scope, draft->file.destination, CTDC_OVERWRITE);
    const uint64_t rows = copy_to(writing, new_rows, select_input(writing));
    ctd_draft_add_file(draft, file->descriptor);
    if (!strpbrk(ctd_file_peek(file, draft->file.old.st_size - 1), "\r\n"))
        ctd_draft_add(draft, newline, strlen(newline));
    ctd_draft_add_file(draft, new_rows->file.descriptor);
    return rows;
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
                              .delimiter = file->usual_delimiter,
                              .newline = "",
                              .has_header = true};
    if (options->delimiter)
        writing.delimiter = options->delimiter;
    if (file->format != CTDC_PARQUET)
        check_text_columns(&writing);

    struct ctd_draft *draft = ctd_draft_new(scope, options->path, call->request->mode);
    const struct ctd_parquet_writing parquet = {scope, call, writing.schema,
                                                draft->file.descriptor};
    uint64_t rows;
    if (draft->mode == CTDC_APPEND && draft->file.exists && draft->file.old.st_size) {
        ctd_file_open(file);
        rows = file->format == CTDC_PARQUET
                   ? ctd_parquet_append(&parquet, file->engine, file->descriptor)
                   : append_text(&writing, draft);
    } else {
        rows = file->format == CTDC_PARQUET ? ctd_parquet_write(&parquet)
                                            : copy_to(&writing, draft, select_input(&writing));
    }
    ctd_pending_set(call, (struct ctd_pending){scope, rows, ctd_draft_publish, draft});
}

ctdc_status ctdc_file_write_(void *file, const ctdc_sink_request *request,
                             struct ArrowArrayStream *input, void **pending, ctdc_report **report)
{
    return ctd_scope_open(report, write_file,
                          &(struct ctd_write_call){file, request, input, pending});
}
