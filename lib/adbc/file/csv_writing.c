/* DuckDB writes CSV. Left to itself, it cuts UTC nanoseconds, and spells dates outside the years 1
 * to 9999 in ways that no one else reads. */
#include "adbc/file/writing.h"

#include "adbc/engine/duckdb.h"
#include "adbc/text/spelled.h"

/* The years 1 to 9999, in days since 1970. */
#define FIRST_DAY INT64_C(-719162)
#define END_DAY INT64_C(2932897)
#define MILLIS_A_DAY INT64_C(86400000)

/* To DuckDB, the ends of the range of nanoseconds are infinities. */
static bool is_writable_moment(const char *format, const void *values, int64_t index)
{
    const bool is_date = format[1] == 'd';
    const int64_t count =
        is_date ? ((const int32_t *)values)[index] : ((const int64_t *)values)[index];
    if (format[2] == 'n')
        return count > -INT64_MAX && count < INT64_MAX;
    const int64_t a_day = is_date ? 1 : format[2] == 'm' ? MILLIS_A_DAY : MILLIS_A_DAY * 1000;
    return count >= FIRST_DAY * a_day && count < END_DAY * a_day;
}

static void check_moments(struct ctd_scope *scope, const struct ArrowSchema *field,
                          const struct ArrowArray *values, uint64_t first_row)
{
    const bool is_moment = !strncmp(field->format, "td", 2) || !strncmp(field->format, "ts", 2);
    for (int64_t i = 0; is_moment && i < values->length; i++)
        if (!ctd_is_null_at(values, i) &&
            !is_writable_moment(field->format, values->buffers[1], values->offset + i))
            ctd_scope_fail_at(scope, CTDC_BAD_VALUE, field->name, first_row + (uint64_t)i,
                              CTD_NO_ISO_TEXT);
}

uint64_t ctd_write_csv(const struct ctd_draft *draft, const struct ArrowSchema *schema,
                       struct ArrowArrayStream *input, const struct ctd_csv_style *style)
{
    struct ctd_scope *scope = draft->scope;
    struct ArrowSchema *shown = ctd_schema_copy(&scope->arena, schema);
    struct ctd_text columns = {.arena = &scope->arena};
    for (int64_t i = 0; i < schema->n_children; i++) {
        const int64_t index = style->order ? style->order[i] : i;
        struct ArrowSchema *field = shown->children[index];
        const bool is_cut = ctd_is_utc_nanos(field->format);
        ctd_sql_list_add(&columns, is_cut ? "CAST(%s AS VARCHAR) || '+00' AS %s" : "%s AS %s",
                         ctd_copy_column(scope, index), ctd_sql_name(scope, field->name));
        field->format = is_cut ? "tsn:" : field->format;
    }
    const char *sql = ctd_format(
        &scope->arena,
        "COPY (SELECT %s FROM " CTD_COPY_INPUT
        ") TO %s (FORMAT csv, HEADER %s, DELIMITER %s, NEW_LINE '%s', USE_TMP_FILE false)",
        ctd_text_string(&columns), ctd_duckdb_file(scope, draft->file.descriptor),
        style->has_header ? "true" : "false",
        ctd_sql_string(scope, (char[]){style->delimiter, '\0'}),
        style->newline ? style->newline : "\n");
    return ctd_copy_stream(scope, sql, shown, input, check_moments);
}
