/* Finds the header of a CSV file, and its delimiter.
 *
 * The header is the first row that names an expected column, if each row above it has fewer cells
 * filled, as a title does. Otherwise it is the first row that is not blank. The delimiter is the
 * one that gives the most expected names, then the most columns. */
#include "adbc/file/file.h"

#include <string.h>

#define PREVIEW_ROWS 32
#define MOST_SKIPPED_LINES 128

struct preview {
    struct ctd_grid grid;
    uint32_t width;
};

struct candidate {
    struct ctd_csv_header header;
    uint32_t row;
    uint32_t known; /* how many of its names are expected */
};

/* Up to the last cell that is filled. */
static uint32_t used_width(const char *const *cells, uint32_t width)
{
    while (width && !*cells[width - 1])
        width--;
    return width;
}

/* A space before a name stays, for the pin to refuse: the values under it would have one too. */
static const char *without_trailing_spaces(struct ctd_scope *scope, const char *cell)
{
    const struct ctd_chars text = ctd_chars_trim_end((struct ctd_chars){cell, strchr(cell, '\0')});
    return ctd_copy_text(&scope->arena, text.start, ctd_chars_length(text));
}

static struct preview preview(const struct ctd_file *file, char delimiter, unsigned skipped_lines,
                              uint32_t width)
{
    for (;; width *= 2) {
        const struct ctd_grid grid = ctd_engine_grid(
            file->engine,
            ctd_format(&file->scope->arena,
                       "SELECT * FROM %s, null_padding = true, strict_mode = false, "
                       "parallel = false) LIMIT %d",
                       ctd_csv_call(file, delimiter, skipped_lines, width), PREVIEW_ROWS));
        bool may_be_cut = false;
        for (uint32_t row = 0; row < grid.count; row++) {
            for (uint32_t i = 0; i < width; i++)
                grid.rows[row][i] = without_trailing_spaces(file->scope, grid.rows[row][i]);
            may_be_cut |= used_width(grid.rows[row], width) > width / 2;
        }
        if (!may_be_cut)
            return (struct preview){grid, width};
    }
}

static bool is_expected(const char *name, const struct ArrowSchema *expected)
{
    for (int64_t i = 0; i < expected->n_children; i++)
        if (ctd_equal_ignoring_case(name, expected->children[i]->name))
            return true;
    return false;
}

static struct candidate candidate_in(struct preview rows, const struct ArrowSchema *expected)
{
    struct candidate first = {0};
    uint32_t most_filled = 0;
    for (uint32_t row = 0; row < rows.grid.count; row++) {
        const char **cells = rows.grid.rows[row];
        struct candidate candidate = {{.names = cells, .count = used_width(cells, rows.width)},
                                      .row = row};
        uint32_t filled = 0;
        for (uint32_t i = 0; i < candidate.header.count; i++) {
            filled += *cells[i] != '\0';
            candidate.known += is_expected(cells[i], expected);
        }
        if (candidate.known && filled > most_filled)
            return candidate;
        if (!first.header.count)
            first = candidate;
        most_filled = filled > most_filled ? filled : most_filled;
    }
    return first;
}

static bool starts_at(struct preview rows, const struct ctd_csv_header *header)
{
    if (!rows.grid.count || used_width(rows.grid.rows[0], rows.width) != header->count)
        return false;
    for (uint32_t i = 0; i < header->count; i++)
        if (strcmp(rows.grid.rows[0][i], header->names[i]) != 0)
            return false;
    return true;
}

struct ctd_csv_header ctd_csv_find_header(const struct ctd_file *file,
                                          const struct ArrowSchema *expected)
{
    const ctdc_file *options = file->options;
    const uint32_t width = 2 * (uint32_t)expected->n_children + 16;
    const char given[] = {options->delimiter, '\0'};
    const char usual[] = {file->usual_delimiter, ';', file->usual_delimiter == ',' ? '\t' : ',',
                          '|', '\0'};
    struct candidate best = {0};
    for (const char *delimiter = *given ? given : usual; *delimiter; delimiter++) {
        struct candidate candidate =
            candidate_in(preview(file, *delimiter, options->skip_lines, width), expected);
        candidate.header.delimiter = *delimiter;
        if (candidate.known > best.known ||
            (candidate.known == best.known && candidate.header.count > best.header.count))
            best = candidate;
        if (best.known && best.known >= expected->n_children)
            break;
    }
    if (!best.header.count)
        ctd_scope_fail(file->scope, CTDC_FAILED, "has no header: it is empty, or starts blank");

    /* An empty line is not a row, so there may be more lines above the header than rows. */
    struct ctd_csv_header header = best.header;
    header.skipped_lines = options->skip_lines + best.row;
    while (best.row && header.skipped_lines < options->skip_lines + MOST_SKIPPED_LINES &&
           !starts_at(preview(file, header.delimiter, header.skipped_lines, width), &header))
        header.skipped_lines++;
    return header;
}
