/* A quote that is not closed in the right place spoils the row up to the end of the line on which
 * it opens. The lines after that are rows again. */
#include "adbc/split/csv_rows.h"

struct ctd_csv_reader *ctd_csv_reader_new(struct ctd_scope *scope, int descriptor)
{
    struct ctd_csv_reader *reader = ctd_alloc(&scope->arena, 1, sizeof *reader);
    reader->window = ctd_window_new(scope, descriptor);
    reader->row.cells =
        ctd_alloc_raw(&scope->arena, CTD_MOST_COLUMNS + 1, sizeof *reader->row.cells);
    return reader;
}

void ctd_csv_start(struct ctd_scope *scope, struct ctd_csv_reader *reader,
                   struct ctd_csv_dialect dialect, off_t offset)
{
    reader->dialect = dialect;
    for (unsigned c = 0; c <= UINT8_MAX; c++)
        reader->ends_cell[c] = !c || c == '\n' || c == '\r' || (char)c == dialect.delimiter;
    ctd_window_seek(scope, reader->window, offset);
}

/* Or else the end of the window. */
static char *closing_quote(struct ctd_csv_reader *reader, char *at, bool *has_escape)
{
    const char quote = reader->dialect.quote;
    const char escape = reader->dialect.escape;
    for (const char *end = reader->window->end; at < end; at++) {
        if (escape && *at == escape && (at[1] == quote || at[1] == escape)) {
            *has_escape = true;
            at++;
        } else if (*at == quote) {
            break;
        } else if (escape && *at == escape) {
            reader->row.has_lone_escape = true;
        }
    }
    return at;
}

static char *past_spaces(const struct ctd_csv_reader *reader, char *at)
{
    while (*at == ' ' && reader->dialect.delimiter != ' ')
        at++;
    return at;
}

static bool is_cell_end(const struct ctd_csv_reader *reader, const char *at)
{
    return reader->ends_cell[(uint8_t)*at] && (*at || at == reader->window->end);
}

/* Returns how far it looked. */
static char *scan_quoted(struct ctd_csv_reader *reader, char *quote, struct ctd_csv_cell *cell)
{
    struct ctd_csv_row *row = &reader->row;
    cell->is_quoted = row->has_quotes = true;
    cell->start = quote + 1;
    cell->end = closing_quote(reader, cell->start, &cell->has_escape);
    const bool is_closed = cell->end < reader->window->end;
    char *after = is_closed ? past_spaces(reader, cell->end + 1) : cell->end;
    if (is_closed && is_cell_end(reader, after))
        return after;
    row->text.end = ctd_window_line_end(reader->window, quote);
    row->problem = cell->end >= row->text.end ? "a quote is not closed"
                   : cell->end[-1] == '\\'
                       ? "a cell goes on after its closing quote; if \\\" stands for a quote, "
                         "set .escape"
                       : "a cell goes on after its closing quote";
    return after > row->text.end ? after : after + (row->text.end - after);
}

/* Returns how far it looked. */
static char *scan_row(struct ctd_csv_reader *reader)
{
    const struct ctd_csv_dialect dialect = reader->dialect;
    struct ctd_csv_row *row = &reader->row;
    char *at = reader->window->at;
    *row = (struct ctd_csv_row){.text.start = at, .cells = row->cells};
    for (;; at++) {
        struct ctd_csv_cell cell = {at, .follows_space = *at == ' '};
        cell.start += dialect.is_spaced && row->count && cell.follows_space;
        at = past_spaces(reader, at);
        if (*at == dialect.quote && *at) {
            at = scan_quoted(reader, at, &cell);
            if (row->problem)
                return at;
        } else {
            while (!is_cell_end(reader, at))
                at++;
            cell.end = at;
        }
        row->cells[row->count < CTD_MOST_COLUMNS ? row->count : CTD_MOST_COLUMNS] = cell;
        row->count++;
        if (ctd_chars_trim_end((struct ctd_chars){cell.start, cell.end}).end > cell.start)
            row->filled = row->count;
        if (*at != dialect.delimiter || !*at)
            break;
    }
    row->text.end = at;
    return at;
}

/* Tells a stray quote from a cell that is too long for the window, by what closes it. */
static bool has_stray_quote(struct ctd_scope *scope, struct ctd_csv_reader *reader)
{
    struct ctd_window *window = reader->window;
    if (!reader->row.problem || !ctd_window_covers(window, reader->row.text.end))
        return false;
    const off_t start = ctd_window_offset(window, window->at);
    window->at += reader->row.text.end - window->at;
    while (
        !ctd_window_covers(window, window->at = closing_quote(reader, window->at, &(bool){false})))
        ctd_window_widen(scope, window);
    const bool is_stray = window->at == window->end || !is_cell_end(reader, window->at + 1);
    ctd_window_seek(scope, window, start);
    (void)scan_row(reader);
    return is_stray;
}

bool ctd_csv_next(struct ctd_scope *scope, struct ctd_csv_reader *reader)
{
    struct ctd_window *window = reader->window;
    while (!ctd_window_covers(window, scan_row(reader)) &&
           !(ctd_window_is_full(window) && has_stray_quote(scope, reader)))
        ctd_window_widen(scope, window);
    if (window->at == window->end)
        return false;
    const char *end = reader->row.text.end;
    window->at += end - window->at + (end < window->end) + (end[0] == '\r' && end[1] == '\n');
    return true;
}

struct ctd_chars ctd_csv_value(const struct ctd_csv_reader *reader, uint32_t index)
{
    struct ctd_csv_cell *cell = &reader->row.cells[index];
    if (cell->has_escape) {
        const char escape = reader->dialect.escape;
        char *to = cell->start;
        for (const char *at = to; at < cell->end; *to++ = *at++)
            at += *at == escape && (at[1] == escape || at[1] == reader->dialect.quote);
        cell->end = to;
        cell->has_escape = false;
    }
    return (struct ctd_chars){cell->start, cell->end};
}

bool ctd_csv_is_empty(const struct ctd_csv_row *row)
{
    if (row->problem || row->filled || row->count > CTD_MOST_COLUMNS)
        return false;
    for (uint32_t i = 0; i < row->count; i++)
        if (row->cells[i].is_quoted || row->cells[i].start < row->cells[i].end)
            return false;
    return true;
}
