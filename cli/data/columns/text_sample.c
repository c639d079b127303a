/* Reads a file as its source does, but with no struct to pin it to. */
#include "cli/data/columns/text_sample.h"

#include "adbc/base/sql.h"
#include "adbc/file/csv_header.h"
#include "adbc/file/csv_mending.h"
#include "adbc/file/json_source.h"
#include "core/base/utf8.h"

#include <inttypes.h>
#include <stdlib.h>

#define MOST_TITLE_LINES 8
#define MOST_TRAILING_NULLS 64

struct sampling {
    const struct ctd_file *file;
    struct guess *rows;
    struct guess **columns; /* of CSV */
    struct ctd_arena *scratch;
    uint64_t row;
};

static void see_rows(struct sampling *sampling, const char *sql,
                     void (*see)(struct sampling *, const struct ArrowArray *, int64_t))
{
    struct ctd_engine *engine = sampling->file->engine;
    struct ArrowArrayStream *stream = ctd_engine_query(engine, sql);
    struct ArrowArray *batch = ctd_scope_array(engine->scope);
    sampling->scratch = ctd_scope_scratch(engine->scope);
    for (; ctd_engine_fetch(engine, sql, stream, batch); batch->release(batch)) {
        for (int64_t i = 0; i < batch->length; i++, sampling->row++)
            see(sampling, batch, i);
        ctd_arena_release(sampling->scratch);
    }
}

static void see_csv_row(struct sampling *sampling, const struct ArrowArray *batch, int64_t index)
{
    bool is_blank = batch->n_children > 1;
    for (int64_t i = 0; i < batch->n_children; i++)
        is_blank &= ctd_is_null_at(batch->children[i], index);
    if (is_blank || (!sampling->row && sampling->file->options->header != CTDC_NO_HEADER))
        return;
    sampling->rows->objects++;
    for (int64_t i = 0; i < batch->n_children; i++)
        see_cell(sampling->columns[i], ctd_text_at(batch->children[i], index),
                 sampling->file->options);
}

/* With no names to look for, a title is known only by its having one cell. */
static struct ctd_csv_header find_header(const struct ctd_file *file)
{
    const struct ArrowSchema no_fields = {0};
    const struct ctd_csv_header first = ctd_csv_find_header(file, &no_fields);
    const char *rest = ctd_file_peek(file, 0);
    ctdc_file *options = ctd_alloc(&file->scope->arena, 1, sizeof *options);
    struct ctd_file *skipping = ctd_alloc(&file->scope->arena, 1, sizeof *skipping);
    *options = *file->options;
    *skipping = *file;
    skipping->options = options;
    const bool is_told = options->skip_lines || options->header != CTDC_FIND_HEADER;
    while (!is_told && first.dialect.width == 1 && ++options->skip_lines <= MOST_TITLE_LINES) {
        rest += strcspn(rest, "\n");
        if (!rest[strspn(rest, " \t\r\n,;|")])
            break;
        const struct ctd_csv_header below = ctd_csv_find_header(skipping, &no_fields);
        if (below.dialect.width > 1)
            return below;
        rest++;
    }
    return first;
}

/* A first row of data may end in nulls, so it is the widest row that counts. */
static uint32_t widest_row(struct ctd_csv_dialect dialect)
{
    struct ctd_engine *engine = dialect.file->engine;
    struct ctd_text widths = {.arena = &engine->scope->arena};
    const uint32_t least = dialect.width;
    dialect.width += MOST_TRAILING_NULLS;
    for (uint32_t i = least; i < dialect.width; i++)
        ctd_sql_list_add(&widths, "if(count(c%" PRIu32 ") > 0, %" PRIu32 ", %" PRIu32 ")", i, i + 1,
                         least);
    const char *call =
        ctd_csv_call(&dialect, ", null_padding = true, strict_mode = false, parallel = false");
    const struct ctd_grid grid = ctd_engine_grid(
        engine, ctd_format(widths.arena, "SELECT CAST(greatest(%s) AS VARCHAR) FROM %s",
                           widths.bytes, call));
    return (uint32_t)strtoul(grid.rows[0][0], NULL, 10);
}

void sample_csv(const struct ctd_file *file, struct guess *rows)
{
    struct ctd_scope *scope = file->scope;
    struct ctd_csv_header header = find_header(file);
    if (file->options->header == CTDC_NO_HEADER)
        header.dialect.width = widest_row(header.dialect);
    struct sampling sampling = {
        file, rows, (struct guess **)ctd_alloc(&scope->arena, header.dialect.width, sizeof(void *)),
        NULL, 0};
    struct ctd_map names = {.arena = &scope->arena};
    struct ctd_text cells = {.arena = &scope->arena};
    const char *odd_name = NULL;
    for (uint32_t i = 0; i < header.dialect.width; i++) {
        const char *name = file->options->header == CTDC_NO_HEADER
                               ? ctd_format(&scope->arena, "column%" PRIu32, i + 1)
                               : header.names[i];
        if (ctd_map_add_name(&names, name, &names))
            ctd_scope_fail(scope, CTDC_FAILED, "has two columns called '%s'",
                           ctd_excerpt(&scope->arena, name, strlen(name)));
        odd_name = ctd_is_digit(*name) && !odd_name ? name : odd_name;
        sampling.columns[i] = guess_for_key(rows, ctd_chars_of(name));
        ctd_sql_list_add(&cells, "c%" PRIu32, i);
    }
    if (odd_name && file->options->header == CTDC_FIND_HEADER)
        (void)fprintf(stderr,
                      "ctdc: warning: %s: its first row was taken for a header, but has '%s'; to "
                      "say which it is, use --header\n",
                      ctd_printable(&scope->arena, scope->subject),
                      ctd_excerpt(&scope->arena, odd_name, strlen(odd_name)));
    ctd_csv_choose_escape(&header.dialect);
    see_rows(&sampling, ctd_csv_mended(header.dialect, cells.bytes, ""), see_csv_row);
}

static void see_json_row(struct sampling *sampling, const struct ArrowArray *batch, int64_t index)
{
    const struct ctd_chars text = ctd_chars_trim(ctd_text_at(batch->children[0], index));
    if (text.start == text.end || *text.start != '{')
        ctd_scope_fail(sampling->file->scope, CTDC_FAILED, "its row %" PRIu64 " is not an object",
                       sampling->row + 1);
    see_json(sampling->scratch, sampling->rows, text);
}

void sample_json(const struct ctd_file *file, struct guess *rows)
{
    see_rows(&(struct sampling){.file = file, .rows = rows}, ctd_json_rows_query(file),
             see_json_row);
}
