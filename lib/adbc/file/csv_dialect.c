/* DuckDB's own detection stays off: it takes every line above a malformed one for a title, and
 * renames duplicate columns. */
#include "adbc/file/csv_dialect.h"

#include "adbc/base/sql.h"

static void add_null(const struct ctd_csv_dialect *dialect, struct ctd_text *nulls,
                     const char *text)
{
    struct ctd_scope *scope = dialect->file->scope;
    /* DuckDB reads an empty line of one column once for each '' among these. */
    if (!text || (!*text && nulls->length))
        return;
    ctd_sql_list_add(nulls, "%s", ctd_sql_string(scope, text));
    if (dialect->is_spaced)
        ctd_sql_list_add(nulls, "%s",
                         ctd_sql_string(scope, ctd_format(&scope->arena, " %s", text)));
}

const char *ctd_csv_call(const struct ctd_csv_dialect *dialect, const char *more)
{
    struct ctd_scope *scope = dialect->file->scope;
    const ctdc_file *options = dialect->file->options;
    const char *quote = options->quote ? options->quote : "\"";
    const char delimiter[] = {dialect->delimiter, dialect->delimits_spaces ? ' ' : '\0', '\0'};
    struct ctd_text columns = {.arena = &scope->arena};
    struct ctd_text nulls = {.arena = &scope->arena};
    for (uint32_t i = 0; i < dialect->width; i++)
        ctd_sql_list_add(&columns, "c%u: 'VARCHAR'", i);
    add_null(dialect, &nulls, "");
    add_null(dialect, &nulls, options->null_text);
    for (const char *const *text = options->null_texts; text && *text; text++)
        add_null(dialect, &nulls, *text);
    /* It stays parallel: otherwise DuckDB drops, in silence, all that follows an unclosed quote. */
    return ctd_format(&scope->arena,
                      "read_csv(%s, encoding = %s, delim = %s, quote = %s, escape = %s, skip = %u, "
                      "nullstr = [%s], columns = {%s}, auto_detect = false, header = false, "
                      "comment = '', allow_quoted_nulls = false, max_line_size = 4000000, "
                      "buffer_size = 4194304%s)",
                      dialect->sql_path, ctd_sql_string(scope, dialect->file->encoding),
                      ctd_sql_string(scope, delimiter), ctd_sql_string(scope, quote),
                      ctd_sql_string(scope, dialect->escape ? dialect->escape : quote),
                      dialect->skipped_lines, ctd_text_string(&nulls), ctd_text_string(&columns),
                      more);
}
