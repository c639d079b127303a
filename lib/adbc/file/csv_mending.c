/* A strict pass lists the lines that DuckDB rejects, and so shows what may be passed over. */
#include "adbc/file/csv_mending.h"

#include "adbc/engine/duckdb.h"
#include "adbc/engine/engine_message.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define MOST_FAULTS 1000000
#define LONGEST_KEPT_LINE 9999 /* DuckDB cuts a longer one */

#define REJECTS                                                                                    \
    "(SELECT line, min(line_byte_position) AS byte, min(error_type)::VARCHAR AS type, "            \
    "trim(any_value(csv_line), e'\\r\\n') AS text, min(error_message) AS message, "                \
    "row_number() OVER (ORDER BY line) AS rank FROM reject_errors GROUP BY line)"
#define IS_FILLED "trim(text, e' \\t') <> ''"

enum {
    LINE,
    BYTE,
    RANK,
    TYPE,
    TEXT,
    MESSAGE
};

struct survey {
    struct ctd_csv_dialect dialect;
    int descriptor;
    bool is_copy;
    struct ctd_grid malformed;
};

static void list_malformed(struct ctd_scope *scope, void *argument)
{
    struct survey *survey = argument;
    struct ctd_engine *engine = survey->dialect.file->engine;
    const char *more =
        ctd_format(&scope->arena, ", store_rejects = true, rejects_limit = %d", MOST_FAULTS);
    ctd_engine_execute(engine, "DROP TABLE IF EXISTS reject_errors");
    ctd_engine_execute(engine, "DROP TABLE IF EXISTS reject_scans");
    ctd_engine_grid(engine, ctd_format(&scope->arena, "SELECT max(COLUMNS(*)) FROM %s",
                                       ctd_csv_call(&survey->dialect, more)));
    survey->malformed = ctd_engine_grid(
        engine, "SELECT line::VARCHAR, byte::VARCHAR, rank::VARCHAR, type, text, message "
                "FROM " REJECTS " AS r WHERE " IS_FILLED " ORDER BY r.line");
}

static int copy_with_line_feeds(const struct ctd_file *file)
{
    const int copy = ctd_temporary_file(file->scope);
    char *block = ctd_alloc_raw(&file->scope->arena, CTD_PEEKED_BYTES, 1);
    char last = '\0';
    size_t length;
    for (off_t at = 0; (length = ctd_read_block(file->scope, file->descriptor, block, at));
         at += (off_t)length) {
        size_t kept = 0;
        for (size_t i = 0; i < length; i++) {
            const char c = block[i];
            if (c != '\n' || last != '\r')
                block[kept++] = (char)(c == '\r' ? '\n' : c);
            last = c;
        }
        ctd_write_block(file->scope, copy, block, kept);
    }
    return copy;
}

/* The strict reader gives up on mixed line endings, so it is then given a copy without them. */
static struct survey survey_file(struct ctd_csv_dialect dialect)
{
    const struct ctd_file *file = dialect.file;
    struct survey survey = {dialect, .descriptor = file->descriptor};
    if (ctd_scope_try(file->scope, list_malformed, &survey))
        return survey;
    if (!ctd_equal_ignoring_case(file->encoding, "utf-16")) {
        survey.is_copy = true;
        survey.descriptor = copy_with_line_feeds(file);
        survey.dialect.sql_path = ctd_duckdb_file(file->scope, survey.descriptor);
    }
    list_malformed(file->scope, &survey);
    return survey;
}

void ctd_csv_choose_escape(struct ctd_csv_dialect *dialect)
{
    struct ctd_csv_dialect other = *dialect;
    other.escape = "\\";
    if (dialect->escape || dialect->file->options->quote ||
        !ctd_file_contains(dialect->file, "\\\""))
        return;
    const uint32_t malformed = survey_file(*dialect).malformed.count;
    if (malformed && survey_file(other).malformed.count < malformed)
        *dialect = other;
}

/* Whether it is one row, whose text is known in full. */
static bool can_be_set_aside(const char *const *line)
{
    return strlen(line[TEXT]) < LONGEST_KEPT_LINE &&
           (strstr(line[TYPE], "COLUMNS") ||
            (strstr(line[TYPE], "UNQUOTED") && !strpbrk(line[TEXT], "\r\n")));
}

static void require_tolerable(const struct survey *survey)
{
    const struct ctd_file *file = survey->dialect.file;
    struct ctd_scope *scope = file->scope;
    for (uint32_t i = 0; i < survey->malformed.count; i++) {
        const char *const *line = survey->malformed.rows[i];
        const bool may_escape = !file->options->escape && strstr(line[TEXT], "\\\"");
        if (!scope->faults || !can_be_set_aside(line))
            ctd_engine_fail(
                scope,
                ctd_format(&scope->arena, "CSV Error on Line: %s\n%s%s", line[LINE], line[MESSAGE],
                           may_escape ? " If \\\" stands for a quote, set .escape" : ""));
    }
    if (ctd_engine_count(file->engine, "reject_errors") >= MOST_FAULTS)
        ctd_scope_fail(scope, CTDC_FAILED,
                       "has too many malformed lines to list; is the delimiter "
                       "right? To name it, set .delimiter");
}

/* For each rejected line, how many rows the reader gives before it. DuckDB's line numbers count
 * empty lines as well, which are no rows unless there is one column. */
static const char *rows_before(const struct survey *survey)
{
    struct ctd_scope *scope = survey->dialect.file->scope;
    struct ctd_text list = {.arena = &scope->arena};
    char *block = ctd_alloc_raw(&scope->arena, CTD_PEEKED_BYTES, 1);
    size_t length = 0;
    int64_t lines = 0;
    int64_t empty = 0;
    int64_t at = 0;
    char last = '\n';
    for (uint32_t i = 0; i < survey->malformed.count; i++) {
        const char *const *line = survey->malformed.rows[i];
        for (const int64_t start = strtoll(line[BYTE], NULL, 10); at < start || last == '\n';
             at++) {
            if (at % CTD_PEEKED_BYTES == 0)
                length = ctd_read_block(scope, survey->descriptor, block, at);
            if ((size_t)(at % CTD_PEEKED_BYTES) >= length)
                break;
            const char c = block[at % CTD_PEEKED_BYTES];
            lines += c == '\n';
            empty += c == '\n' && last == '\n' && lines > survey->dialect.skipped_lines &&
                     survey->dialect.width > 1;
            last = (char)(c == '\r' ? last : c);
        }
        ctd_text_printf(&list, "%s%" PRId64, i ? "," : "",
                        (int64_t)(strtoll(line[LINE], NULL, 10) - strtoll(line[RANK], NULL, 10)) -
                            survey->dialect.skipped_lines - empty);
    }
    return ctd_text_string(&list);
}

const char *ctd_csv_mended(struct ctd_csv_dialect dialect, const char *cells, const char *filter)
{
    struct ctd_arena *arena = &dialect.file->scope->arena;
    const struct survey survey = survey_file(dialect);
    require_tolerable(&survey);
    /* The file itself is read, so that a line break in a quoted cell stays as it is. */
    if (!survey.malformed.count)
        return ctd_format(arena, "SELECT %s FROM %s%s", cells,
                          ctd_csv_call(&dialect, survey.is_copy
                                                     ? ", ignore_errors = true, strict_mode = false"
                                                     : ", ignore_errors = true"),
                          filter);
    /* With only ignore_errors, DuckDB would drop the rows that follow a stray quote. The limit
     * makes the sort spill to disk. */
    ctd_engine_execute(dialect.file->engine, "SET memory_limit = '1GB'");
    return ctd_format(
        arena,
        "SELECT * EXCLUDE (n, line) FROM (SELECT %s, n FROM (SELECT *, row_number() OVER () AS n "
        "FROM %s)%s UNION ALL BY NAME SELECT 'is malformed, on line ' || line || ': ' || "
        "rtrim(message, '.') AS problem, text, line, n FROM (FROM " REJECTS " WHERE " IS_FILLED
        " ORDER BY line) POSITIONAL JOIN (SELECT unnest(string_split('%s', ','))::BIGINT AS n)) "
        "ORDER BY n, line NULLS FIRST",
        cells,
        ctd_csv_call(&survey.dialect, ", store_rejects = true, rejects_table = 'again', "
                                      "rejects_scan = 'again_scans', rejects_limit = 1"),
        filter, rows_before(&survey));
}
