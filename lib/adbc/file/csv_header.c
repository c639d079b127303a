/* The header is the first row that names an expected column, if each row above it has fewer cells
 * filled, as a title does. Otherwise it is the first row that is not blank. The delimiter is the
 * one that gives the most expected names, then the most columns. */
#include "adbc/file/csv_header.h"

#include "core/base/utf8.h"

#define HEADER_ROWS 32
#define SAMPLE_ROWS 1000
/* Unless it fills at most half the columns, a row with more cells than this is data. */
#define WIDEST_TITLE 2

struct candidate {
    off_t offset;
    uint32_t count;
    uint32_t known;
};

struct survey {
    uint64_t malformed;
    uint32_t widest;
    bool has_lone_escape;
};

static off_t offset_of(const struct ctd_csv_reader *reader, const char *place)
{
    return ctd_window_offset(reader->window, place);
}

static bool is_followed_by_like(struct ctd_scope *scope, struct ctd_csv_reader *reader)
{
    const uint32_t count = reader->row.count;
    while (ctd_csv_next(scope, reader))
        if (!ctd_csv_is_blank(&reader->row))
            return reader->row.count == count;
    return false;
}

/* With no names to look for, a title is known only by its having one cell, above wider rows. */
static struct candidate candidate_in(struct ctd_scope *scope, struct ctd_csv_reader *reader,
                                     const struct ctd_map *expected, bool may_have_title)
{
    const struct ctd_csv_row *row = &reader->row;
    struct candidate first = {0};
    uint32_t most_filled = 0;
    for (uint32_t seen = 0; seen < HEADER_ROWS && ctd_csv_next(scope, reader);
         seen += !ctd_csv_is_blank(row)) {
        struct candidate candidate = {offset_of(reader, row->text.start),
                                      row->problem ? 1 : row->filled, 0};
        uint32_t filled = row->problem != NULL;
        for (uint32_t i = 0; !row->problem && i < row->filled && i < CTD_MOST_COLUMNS; i++) {
            const struct ctd_chars name = ctd_chars_trim(ctd_csv_value(reader, i));
            filled += name.start < name.end;
            candidate.known += ctd_map_get(expected, name.start, ctd_chars_length(name)) != NULL;
        }
        if (candidate.known && filled > most_filled &&
            (most_filled <= WIDEST_TITLE || 2 * most_filled <= filled))
            return candidate;
        if (may_have_title && first.count == 1 && candidate.count > 1)
            return is_followed_by_like(scope, reader) ? candidate : first;
        if (!first.count)
            first = candidate;
        most_filled = filled > most_filled ? filled : most_filled;
    }
    return first;
}

static struct candidate choose_delimiter(const struct ctd_file *file, struct ctd_csv_header *header,
                                         const struct ArrowSchema *expected)
{
    const ctdc_file *options = file->options;
    const char given[] = {options->delimiter, '\0'};
    const char usual[] = {file->usual_delimiter, ';', file->usual_delimiter == ',' ? '\t' : ',',
                          '|', '\0'};
    struct ctd_map names = {.arena = &file->scope->arena, .ignores_case = true};
    for (int64_t i = 0; options->header != CTDC_NO_HEADER && i < expected->n_children; i++)
        ctd_map_add_name(&names, expected->children[i]->name, expected->children[i]);
    const bool may_have_title =
        !expected->n_children && !options->skip_lines && options->header == CTDC_FIND_HEADER;
    struct ctd_csv_dialect tried = header->dialect;
    struct candidate best = {0};
    for (const char *delimiter = *given ? given : usual; *delimiter; delimiter++) {
        tried.delimiter = *delimiter;
        ctd_csv_start(file->scope, header->reader, tried, header->top);
        const struct candidate candidate =
            candidate_in(file->scope, header->reader, &names, may_have_title);
        /* Where tabs part the cells, a name may have any number of commas. */
        const bool is_settled =
            best.count > 1 && (header->dialect.delimiter == '\t' ||
                               (may_have_title && candidate.offset > best.offset));
        if (candidate.known > best.known ||
            (candidate.known == best.known && candidate.count > best.count && !is_settled)) {
            best = candidate;
            header->dialect = tried;
        }
    }
    return best;
}

/* Of every row from `offset` on. */
static struct survey survey_rows(struct ctd_scope *scope, struct ctd_csv_reader *reader,
                                 struct ctd_csv_dialect dialect, off_t offset)
{
    const struct ctd_csv_row *row = &reader->row;
    struct survey survey = {0};
    uint32_t usual_count = 0;
    for (ctd_csv_start(scope, reader, dialect, offset); ctd_csv_next(scope, reader);) {
        if (ctd_csv_is_blank(row))
            continue;
        usual_count = usual_count || row->problem ? usual_count : row->count;
        survey.malformed += row->problem || row->count != usual_count;
        survey.has_lone_escape |= row->has_lone_escape;
        if (!row->problem && row->count <= usual_count && row->filled > survey.widest)
            survey.widest = row->filled;
    }
    return survey;
}

/* Spark puts a backslash before each quote and each backslash of a quoted cell. A file in which a
 * backslash comes before anything else was not written so, and its backslashes are text. */
static void choose_escape(const struct ctd_file *file, struct ctd_csv_header *header, off_t offset)
{
    struct ctd_csv_dialect other = header->dialect;
    other.escape = '\\';
    if (file->options->escape || file->options->quote || !ctd_file_contains(file, "\\\""))
        return;
    const struct survey with = survey_rows(file->scope, header->reader, other, offset);
    if (!with.has_lone_escape &&
        with.malformed <
            survey_rows(file->scope, header->reader, header->dialect, offset).malformed)
        header->dialect = other;
}

static void read_first_row(const struct ctd_file *file, struct ctd_csv_header *header, off_t offset)
{
    struct ctd_scope *scope = file->scope;
    const struct ctd_csv_row *row = &header->reader->row;
    const bool is_header = file->options->header != CTDC_NO_HEADER;
    ctd_csv_start(scope, header->reader, header->dialect, offset);
    (void)ctd_csv_next(scope, header->reader);
    if (is_header && !ctd_is_utf8(row->text.start, ctd_chars_length(row->text)))
        ctd_scope_fail(scope, CTDC_FAILED, "its header is not UTF-8; " CTD_ENCODING_ADVICE);
    if (row->problem)
        ctd_scope_fail(scope, CTDC_FAILED, "its first row is malformed: %s", row->problem);
    if (row->filled > CTD_MOST_COLUMNS)
        ctd_scope_fail(scope, CTDC_FAILED, "has more than %d columns", CTD_MOST_COLUMNS);
    const uint32_t count = row->count < CTD_MOST_COLUMNS ? row->count : CTD_MOST_COLUMNS;
    header->body = offset_of(header->reader, header->reader->window->at);
    header->width = header->named = row->filled;
    header->most = row->count;
    header->cells = ctd_alloc(&scope->arena, count, sizeof *header->cells);
    header->names = ctd_alloc(&scope->arena, count, sizeof *header->names);
    header->dialect.is_spaced = row->filled > 1;
    for (uint32_t i = 0; i < count; i++) {
        const struct ctd_chars name = ctd_chars_trim(ctd_csv_value(header->reader, i));
        header->dialect.is_spaced &= !i || i >= row->filled || row->cells[i].follows_space;
        header->cells[i] = ctd_copy_text(&scope->arena, name.start, ctd_chars_length(name));
        header->names[i] = is_header && *header->cells[i]
                               ? header->cells[i]
                               : ctd_format(&scope->arena, "column%u", i + 1);
    }
    /* A last column that has no name is only there if it has a value. */
    if (header->named < count) {
        const uint32_t widest = survey_rows(scope, header->reader, header->dialect, offset).widest;
        header->width = widest < count ? widest : count;
    }
}

/* Some writers end each row but the header with a delimiter. One row that has a cell more than the
 * others is malformed even if that is empty, as a delimiter in a value may have shifted it. */
static void sample_rows(struct ctd_scope *scope, struct ctd_csv_header *header)
{
    struct ctd_csv_reader *reader = header->reader;
    const struct ctd_csv_row *row = &reader->row;
    uint32_t fewest = UINT32_MAX;
    header->has_plain_point = ctd_alloc(&scope->arena, CTD_MOST_COLUMNS, sizeof(bool));
    ctd_csv_start(scope, reader, header->dialect, header->body);
    for (uint32_t seen = 0; seen < SAMPLE_ROWS && ctd_csv_next(scope, reader); seen++) {
        if (row->problem || !row->filled || row->count < header->width)
            continue;
        fewest = row->count < fewest ? row->count : fewest;
        for (uint32_t i = 0; i < header->width; i++)
            header->has_plain_point[i] |=
                ctd_has_plain_point(ctd_chars_trim(ctd_csv_value(reader, i)));
    }
    if (fewest != UINT32_MAX && fewest > header->most)
        header->most = fewest;
}

struct ctd_csv_header ctd_csv_find_header(const struct ctd_file *file,
                                          const struct ArrowSchema *expected)
{
    struct ctd_scope *scope = file->scope;
    const ctdc_file *options = file->options;
    const char *quote = options->quote ? options->quote : "\"";
    struct ctd_csv_header header = {
        ctd_csv_reader_new(scope, file->descriptor),
        .dialect = {.quote = *quote, .escape = *(options->escape ? options->escape : quote)}};
    ctd_csv_start(scope, header.reader, (struct ctd_csv_dialect){0}, 0);
    for (unsigned i = 0; i < options->skip_lines && ctd_csv_next(scope, header.reader);)
        i++;
    header.top = offset_of(header.reader, header.reader->window->at);
    const struct candidate best = choose_delimiter(file, &header, expected);
    if (!best.count)
        ctd_scope_fail(scope, CTDC_FAILED, "has no header: it is empty, or starts blank");
    header.known = best.known;
    header.start = best.offset;
    choose_escape(file, &header, best.offset);
    read_first_row(file, &header, best.offset);
    sample_rows(scope, &header);
    return header;
}

/* Semicolons part the cells where commas are decimal, and there a point parts thousands. Tabs and
 * bars say nothing of that, but few writers give a whole number three decimals. */
void ctd_csv_set_style(const struct ctd_file *file, const struct ctd_csv_header *header,
                       uint32_t column, struct ctd_cell_type *type)
{
    const ctdc_file *options = file->options;
    const char delimiter = header->dialect.delimiter;
    type->date_format = options->date_format;
    type->point = options->decimal_comma ? ',' : '.';
    type->doubts_point =
        !options->decimal_comma && !options->decimal_point &&
        (type->parse == ctd_parse_integer
             ? delimiter != ','
             : delimiter == ';' && column < CTD_MOST_COLUMNS && !header->has_plain_point[column]);
}
