/* The header is the first row that names an expected column, if each row above it has fewer cells
 * filled, as a title does. Otherwise it is the first row that is not blank. The delimiter is the
 * one that gives the most expected names, then the most columns. */
#include "adbc/file/csv_header.h"

#include <string.h>

#define PREVIEW_ROWS 32
/* Unless it fills at most half the columns, a row with more cells than this is data. */
#define WIDEST_TITLE 2
#define MOST_SKIPPED_LINES 128
/* DuckDB takes some 40 KB for each column, even of one row. */
#define MOST_COLUMNS 10000

struct preview {
    struct ctd_grid grid;
    uint32_t width;
};

struct candidate {
    const char **cells;
    uint32_t count;
    uint32_t row;
    uint32_t known;
};

static const char *trimmed(struct ctd_scope *scope, const char *cell)
{
    const struct ctd_chars text = ctd_chars_trim(ctd_chars_of(cell));
    return ctd_copy_text(&scope->arena, text.start, ctd_chars_length(text));
}

static bool is_filled(const char *cell)
{
    return cell[strspn(cell, " \t\r\n")];
}

/* Up to the last cell that is filled. */
static uint32_t used_width(const char *const *cells, uint32_t width)
{
    while (width && !is_filled(cells[width - 1]))
        width--;
    return width;
}

static struct preview preview(struct ctd_csv_dialect dialect)
{
    struct ctd_scope *scope = dialect.file->scope;
    for (;;
         dialect.width = dialect.width < MOST_COLUMNS / 4 ? 4 * dialect.width : MOST_COLUMNS + 1) {
        const char *call =
            ctd_csv_call(&dialect, ", null_padding = true, strict_mode = false, parallel = false");
        const struct ctd_grid grid =
            ctd_engine_grid(dialect.file->engine,
                            ctd_format(&scope->arena, "FROM %s LIMIT %d", call, PREVIEW_ROWS));
        uint32_t widest = 0;
        for (uint32_t row = 0; row < grid.count; row++) {
            const uint32_t used = used_width(grid.rows[row], dialect.width);
            widest = used > widest ? used : widest;
        }
        if (widest > MOST_COLUMNS)
            ctd_scope_fail(scope, CTDC_FAILED, "has more than %d columns", MOST_COLUMNS);
        if (widest <= dialect.width / 2 || dialect.width > MOST_COLUMNS)
            return (struct preview){grid, dialect.width};
    }
}

static struct candidate candidate_in(const struct ctd_file *file, struct preview rows,
                                     const struct ctd_map *expected)
{
    struct candidate first = {0};
    uint32_t most_filled = 0;
    for (uint32_t row = 0; row < rows.grid.count; row++) {
        const char **cells = rows.grid.rows[row];
        struct candidate candidate = {cells, used_width(cells, rows.width), .row = row};
        uint32_t filled = 0;
        for (uint32_t i = 0; i < candidate.count; i++) {
            filled += is_filled(cells[i]);
            candidate.known += ctd_map_get_name(expected, trimmed(file->scope, cells[i])) != NULL;
        }
        if (candidate.known && filled > most_filled &&
            (most_filled <= WIDEST_TITLE || 2 * most_filled <= filled))
            return candidate;
        if (!first.count)
            first = candidate;
        most_filled = filled > most_filled ? filled : most_filled;
    }
    return first;
}

static bool starts_at(struct preview rows, const struct candidate *header)
{
    if (!rows.grid.count || used_width(rows.grid.rows[0], rows.width) != header->count)
        return false;
    for (uint32_t i = 0; i < header->count; i++)
        if (strcmp(rows.grid.rows[0][i], header->cells[i]) != 0)
            return false;
    return true;
}

static struct candidate choose_delimiter(struct ctd_csv_dialect *dialect,
                                         const struct ArrowSchema *expected)
{
    const struct ctd_file *file = dialect->file;
    const char given[] = {file->options->delimiter, '\0'};
    const char usual[] = {file->usual_delimiter, ';', file->usual_delimiter == ',' ? '\t' : ',',
                          '|', '\0'};
    struct ctd_map names = {.arena = &file->scope->arena, .ignores_case = true};
    uint32_t wanted = 0;
    for (int64_t i = 0; file->options->header != CTDC_NO_HEADER && i < expected->n_children; i++) {
        ctd_map_add_name(&names, expected->children[i]->name, expected->children[i]);
        wanted += !ctd_file_is_given(file, expected->children[i]->name);
    }
    struct ctd_csv_dialect tried = *dialect;
    struct candidate best = {0};
    for (const char *delimiter = *given ? given : usual; *delimiter; delimiter++) {
        tried.delimiter = *delimiter;
        const struct candidate candidate = candidate_in(file, preview(tried), &names);
        if (candidate.known > best.known ||
            (candidate.known == best.known && candidate.count > best.count)) {
            best = candidate;
            dialect->delimiter = *delimiter;
        }
        if (best.known && best.known >= wanted)
            break;
    }
    return best;
}

struct ctd_csv_header ctd_csv_find_header(const struct ctd_file *file,
                                          const struct ArrowSchema *expected)
{
    const ctdc_file *options = file->options;
    struct ctd_csv_dialect dialect = {file, file->sql_path, .escape = options->escape,
                                      .skipped_lines = options->skip_lines,
                                      .width = 2 * (uint32_t)expected->n_children + 16};
    const struct candidate best = choose_delimiter(&dialect, expected);
    if (!best.count)
        ctd_scope_fail(file->scope, CTDC_FAILED, "has no header: it is empty, or starts blank");

    /* An empty line is not a row, so there may be more lines above the header than rows. */
    dialect.skipped_lines += best.row;
    while (best.row && dialect.skipped_lines < options->skip_lines + MOST_SKIPPED_LINES &&
           !starts_at(preview(dialect), &best))
        dialect.skipped_lines++;

    dialect.width = best.count;
    dialect.is_spaced = best.count > 1;
    const char **names = ctd_alloc(&file->scope->arena, best.count, sizeof *names);
    for (uint32_t i = 0; i < best.count; i++) {
        dialect.is_spaced &= !i || *best.cells[i] == ' ';
        best.cells[i] = trimmed(file->scope, best.cells[i]);
        names[i] =
            *best.cells[i] ? best.cells[i] : ctd_format(&file->scope->arena, "column%u", i + 1);
    }
    /* Otherwise the query would take a space from inside the quotes. */
    dialect.delimits_spaces =
        dialect.is_spaced && ctd_file_contains(file, (char[]){dialect.delimiter, ' ', '"', ' ', 0});
    return (struct ctd_csv_header){dialect, best.cells, names, best.known};
}
