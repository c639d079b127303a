/* Reads CSV as text, under the names of its real header. DuckDB's own detection stays off: it takes
 * every line above a malformed one for a title, and renames duplicate columns. */
#include "adbc/file/file.h"

#include "adbc/base/sql.h"

const char *ctd_csv_call(const struct ctd_file *file, char delimiter, unsigned skipped_lines,
                         uint32_t count)
{
    struct ctd_scope *scope = file->scope;
    const ctdc_file *options = file->options;
    struct ctd_text columns = {.arena = &scope->arena};
    for (uint32_t i = 0; i < count; i++)
        ctd_sql_list_add(&columns, "c%u: 'VARCHAR'", i);
    /* DuckDB reads an empty line of one column once for each '' among these. */
    const char *nulls =
        options->null_text && *options->null_text
            ? ctd_format(&scope->arena, "'', %s", ctd_sql_string(scope, options->null_text))
            : "''";
    /* It stays parallel: otherwise DuckDB drops, in silence, all that follows an unclosed quote. */
    return ctd_format(&scope->arena,
                      "read_csv(%s, encoding = %s, delim = %s, skip = %u, "
                      "nullstr = [%s], columns = {%s}, auto_detect = false, header = false, "
                      "quote = '\"', escape = '\"', comment = '', allow_quoted_nulls = false, "
                      "max_line_size = 4000000, buffer_size = 4194304",
                      file->sql_path,
                      ctd_sql_string(scope, options->encoding ? options->encoding : "utf-8"),
                      ctd_sql_string(scope, (char[]){delimiter, '\0'}), skipped_lines, nulls,
                      ctd_text_string(&columns));
}

/* A spreadsheet saves a blank row as `,,`. It is left out only where it could not be data. */
static const char *blank_row_filter(struct ctd_scope *scope, const struct ArrowSchema **fields,
                                    uint32_t count)
{
    struct ctd_text cells = {.arena = &scope->arena};
    bool has_required = false;
    for (uint32_t i = 0; i < count; i++) {
        has_required |= fields[i] && !(fields[i]->flags & ARROW_FLAG_NULLABLE);
        ctd_text_printf(&cells, "%sc%u IS NOT NULL", i ? " OR " : " WHERE ", i);
    }
    return has_required && count > 1 ? ctd_text_string(&cells) : "";
}

struct ctd_result_plan ctd_csv_plan(const struct ctd_file *file, const ctdc_request *request)
{
    struct ctd_scope *scope = file->scope;
    const struct ctd_csv_header header = ctd_csv_find_header(file, request->schema);
    struct ctd_text_column *root = ctd_alloc(&scope->arena, 1, sizeof *root);
    ctd_column_init_struct(scope, root, header.names, header.count);
    const struct ArrowSchema **fields = ctd_column_pair(scope, root, request);
    for (uint32_t i = 0; i < header.count; i++) {
        struct ctd_text_column *column = &root->children[i];
        column->kind = CTD_COLUMN_AS_IS;
        if (fields[i])
            ctd_column_init_leaf(scope, column, fields[i], "CSV");
        if (file->options->decimal_comma)
            column->cell.point = ',';
    }
    const char *sql =
        ctd_format(&scope->arena, "SELECT * FROM %s)%s",
                   ctd_csv_call(file, header.delimiter, header.skipped_lines, header.count),
                   blank_row_filter(scope, fields, header.count));
    return (struct ctd_result_plan){file->engine, sql, root, .heading = header.names};
}
