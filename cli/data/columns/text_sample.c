/* Reads a file as its source does, but with no struct to pin it to. */
#include "cli/data/columns/columns.h"

#include "adbc/file/file_source.h"
#include "core/base/utf8.h"

#include <inttypes.h>

/* A sample with a malformed row could give a wrong guess, so that is a failure. */
static bool next_row(struct ctd_records *records, struct ctd_record *record, uint64_t *row)
{
    if (!records->next(records->scope, records, record))
        return false;
    ++*row;
    if (record->problem)
        ctd_scope_refuse_at(records->scope, CTDC_FAILED, NULL, *row, "%s", record->problem);
    return true;
}

static struct guess **name_columns(const struct ctd_file *file, const struct ctd_csv_header *header,
                                   struct guess *rows)
{
    struct ctd_scope *scope = file->scope;
    struct guess **columns =
        (struct guess **)ctd_alloc(&scope->arena, header->width, sizeof(void *));
    struct ctd_map names = {.arena = &scope->arena};
    const char *odd_name = NULL;
    for (uint32_t i = 0; i < header->width; i++) {
        const char *name = header->names[i];
        if (ctd_map_add_name(&names, name, &names))
            ctd_scope_fail(scope, CTDC_FAILED, "has two columns called '%s'",
                           ctd_excerpt(&scope->arena, name, strlen(name)));
        odd_name = ctd_is_digit(*name) && !odd_name ? name : odd_name;
        columns[i] = guess_for_key(rows, ctd_chars_of(name));
    }
    if (odd_name && file->options->header == CTDC_FIND_HEADER)
        (void)fprintf(stderr,
                      "ctdc: warning: %s: its first row was taken for a header, but has '%s'; to "
                      "say which it is, use --header\n",
                      ctd_printable(&scope->arena, scope->subject),
                      ctd_excerpt(&scope->arena, odd_name, strlen(odd_name)));
    return columns;
}

void sample_csv(const struct ctd_file *file, struct guess *rows)
{
    struct ctd_arena *arena = &file->scope->arena;
    struct ctd_csv_header header = ctd_csv_find_header(file, &(struct ArrowSchema){0});
    if (file->options->header == CTDC_NO_HEADER)
        header.body = header.top;
    struct guess **columns = name_columns(file, &header, rows);
    struct ctd_cell_type *styles = ctd_alloc(arena, header.width, sizeof *styles);
    for (uint32_t i = 0; i < header.width; i++)
        ctd_csv_set_style(file, &header, i, &styles[i]);
    struct ctd_records *records = ctd_csv_records(file, &header, NULL, true);
    struct ctd_record record = {.cells = ctd_alloc(arena, header.width, sizeof *record.cells)};
    for (uint64_t row = 0; next_row(records, &record, &row); rows->objects++)
        for (uint32_t i = 0; i < header.width; i++)
            if (record.cells[i].start)
                see_cell(columns[i], record.cells[i], &styles[i]);
}

void sample_json(const struct ctd_file *file, struct guess *rows)
{
    struct ctd_records *records = ctd_json_records(file);
    struct ctd_arena *scratch = ctd_scope_scratch(file->scope);
    struct ctd_record record = {.cells = &(struct ctd_chars){0}};
    for (uint64_t row = 0; next_row(records, &record, &row); ctd_arena_release(scratch)) {
        if (*record.text.start != '{')
            ctd_scope_fail(file->scope, CTDC_FAILED, "its row %" PRIu64 " is not an object", row);
        see_json(scratch, rows, record.text);
    }
}
