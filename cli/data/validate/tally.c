/* Text is printed file by file, and JSON at the end. Neither keeps more findings than it lists. */
#include "cli/data/validate/tally.h"

#include "adbc/engine/result.h"
#include "cli/base/program.h"
#include "cli/base/style.h"
#include "cli/data/jobs.h"
#include "core/base/map.h"
#include "core/base/utf8.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdio.h>
#include <string.h>

#define ROWS_SHOWN 3

/* The findings of one kind in one column of a file. */
struct group {
    const char *kind;
    bool is_warning;
    uint64_t count;
    struct words shown;
    struct group *next;
};

struct column {
    const char *path;
    struct group *groups;
    struct column *next;
};

static struct {
    const char *label;
    const char *printable_label;
    struct ctd_map by_path;
    struct column *columns;
    struct column **end_of_columns;
    bool has_failed;
} file;

static struct {
    uint64_t room; /* for more findings to be listed */
    uint64_t unlisted;
    uint64_t faults;
    struct row_counts rows;
    uint32_t file_count;
    uint32_t failed_count;
    json_t *findings;
    json_t *counts;
    json_t *files;
    json_t *conditions;
} run;

static const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

/* JSON holds only UTF-8, and a name need not be. */
static const char *as_json(const char *text)
{
    return ctd_is_utf8(text, strlen(text)) ? text : ctd_printable(program_arena, text);
}

static void append(json_t *list, json_t *item)
{
    if (json_array_append_new(list, item))
        fail("cannot print the result as JSON");
}

void start_tally(uint64_t max_findings)
{
    run.room = max_findings;
    run.findings = json_array();
    run.counts = json_array();
    run.files = json_array();
    run.conditions = json_array();
}

void start_file(const char *label)
{
    memset(&file, 0, sizeof file);
    file.label = label;
    file.printable_label = ctd_printable(program_arena, label);
    file.end_of_columns = &file.columns;
    file.by_path.arena = program_arena;
}

const char *bare_message(const char *message)
{
    const size_t length = strlen(file.printable_label);
    if (!strncmp(message, file.printable_label, length) && !strncmp(message + length, ": ", 2))
        message += length + 2;
    const char *lead = strstr(message, "'data' breaks contract '");
    const char *rest = lead && strncmp(message, "row ", 4) != 0 ? strstr(lead, "): ") : NULL;
    return rest ? rest + strlen("): ") : message;
}

static struct group *group_of(const ctdc_finding *finding)
{
    struct column *column = ctd_map_get_name(&file.by_path, finding->path);
    if (!column) {
        column = ctd_alloc(program_arena, 1, sizeof *column);
        column->path = formatted("%s", finding->path);
        ctd_map_add_name(&file.by_path, column->path, column);
        *file.end_of_columns = column;
        file.end_of_columns = &column->next;
    }
    struct group **place = &column->groups;
    while (*place && strcmp((*place)->kind, finding->kind) != 0)
        place = &(*place)->next;
    if (!*place) {
        *place = ctd_alloc(program_arena, 1, sizeof **place);
        **place = (struct group){finding->kind, .is_warning = !finding->status};
    }
    return *place;
}

static void list_finding(struct group *group, const ctdc_finding *finding)
{
    const char *message = in_command_terms(bare_message(finding->message));
    if (!prints_json) {
        add_word(&group->shown, formatted("%s", message));
        return;
    }
    const char *tag = strrchr(message, '[');
    append(run.findings,
           json_pack("{s:s, s:s, s:s, s:o, s:s, s:s%}", "severity",
                     group->is_warning ? "warning" : "error", "kind", finding->kind, "file",
                     as_json(file.label), "row",
                     finding->row ? json_integer((json_int_t)finding->row) : json_null(), "path",
                     as_json(finding->path), "message", message,
                     tag && tag > message ? (size_t)(tag - message - 1) : strlen(message)));
}

void count_findings(const ctdc_report *report)
{
    const ctdc_finding *finding;
    for (size_t i = 0; (finding = ctdc_report_finding(report, i)); i++) {
        if (!strcmp(finding->kind, CTD_EMPTY_ROWS)) {
            if (!prints_json)
                (void)fprintf(stderr, "ctdc: note: %s\n", finding->message);
            continue;
        }
        struct group *group = group_of(finding);
        const bool is_failure = finding->status > CTDC_BAD_VALUE;
        file.has_failed |= is_failure;
        run.faults += finding->status && !is_failure;
        group->count++;
        /* Why a file could not be checked is always listed. */
        if (is_failure || (run.room && (prints_json || group->count <= ROWS_SHOWN))) {
            run.room -= !is_failure;
            list_finding(group, finding);
        } else {
            run.unlisted++;
        }
    }
}

void note_unchecked(void)
{
    file.has_failed = true;
}

void note_condition(const char *path, const char *words)
{
    const char *text = path ? formatted("%s, in field '%s'", words, path) : words;
    append(run.conditions, json_string(ctd_printable(program_arena, text)));
}

bool was_all_checked(void)
{
    return !run.failed_count;
}

static void print_column(const struct column *column)
{
    uint64_t counts[2] = {0, 0};
    for (const struct group *group = column->groups; group; group = group->next)
        counts[group->is_warning] += group->count;
    const uint64_t count = counts[!counts[0]];
    printf("  %s%s:%s %" PRIu64 " %s%s\n", style(counts[0] ? STYLE_ERROR : STYLE_WARNING),
           *column->path ? ctd_printable(program_arena, column->path) : "(no column)",
           style(STYLE_PLAIN), count, counts[0] ? "fault" : "warning", plural(count));
    for (const struct group *group = column->groups; group; group = group->next) {
        FOR_EACH (message, group->shown)
            printf("    %s\n", message);
        if (group->count > group->shown.count)
            printf("    %" PRIu64 " %s [ctdc-%s]\n", group->count - group->shown.count,
                   group->shown.count ? "more" : "not listed", group->kind);
    }
}

static void print_file(struct row_counts rows)
{
    printf("%s%s:%s ", style(STYLE_BOLD), file.printable_label, style(STYLE_PLAIN));
    if (rows.read || !file.has_failed)
        printf("%" PRIu64 " of %" PRIu64 " row%s bad%s", rows.bad, rows.read, plural(rows.read),
               file.has_failed ? ", and the rest " : "");
    puts(file.has_failed ? "could not be checked" : "");
    for (const struct column *column = file.columns; column; column = column->next)
        print_column(column);
    (void)fflush(stdout);
}

static void keep_file(struct row_counts rows)
{
    const char *label = as_json(file.label);
    append(run.files, json_pack("{s:s, s:b, s:I, s:I, s:I}", "file", label, "checked",
                                !file.has_failed, "rows", (json_int_t)rows.read, "bad_rows",
                                (json_int_t)rows.bad, "empty_rows", (json_int_t)rows.empty));
    for (const struct column *column = file.columns; column; column = column->next)
        for (const struct group *group = column->groups; group; group = group->next)
            append(run.counts,
                   json_pack("{s:s, s:s, s:s, s:I}", "file", label, "path", as_json(column->path),
                             "kind", group->kind, "count", (json_int_t)group->count));
}

void end_file(struct row_counts rows)
{
    run.rows.read += rows.read;
    run.rows.bad += rows.bad;
    run.file_count++;
    run.failed_count += file.has_failed;
    if (prints_json)
        keep_file(rows);
    else if (file.columns)
        print_file(rows);
}

static void print_summary(void)
{
    const bool has_checked = run.rows.read || run.failed_count < run.file_count;
    for (size_t i = 0; i < json_array_size(run.conditions); i++)
        printf("Not checked: %s.\n", json_string_value(json_array_get(run.conditions, i)));
    if (has_checked) {
        fputs(run.faults         ? formatted("%" PRIu64 " fault%s", run.faults, plural(run.faults))
              : run.failed_count ? "no bad rows"
                                 : "no faults",
              stdout);
        printf(" in %" PRIu64 " row%s of %" PRIu32 " file%s", run.rows.read, plural(run.rows.read),
               run.file_count, plural(run.file_count));
    }
    if (run.rows.bad)
        printf(": %" PRIu64 " good, %" PRIu64 " bad", run.rows.read - run.rows.bad, run.rows.bad);
    if (run.failed_count)
        printf("%s%" PRIu32 " file%s could not be checked", has_checked ? "; " : "",
               run.failed_count, plural(run.failed_count));
    putchar('\n');
}

int end_tally(void)
{
    static const char *const statuses[] = {"conforms", "drift", "error"};
    const enum exit_code code = run.failed_count ? EXIT_CANNOT_CHECK
                                : run.faults     ? EXIT_DRIFT
                                                 : EXIT_CONFORMS;
    json_t *result =
        json_pack("{s:s, s:I, s:I, s:o, s:I, s:o, s:o, s:o}", "status", statuses[code], "rows",
                  (json_int_t)run.rows.read, "bad_rows", (json_int_t)run.rows.bad, "findings",
                  run.findings, "unlisted", (json_int_t)run.unlisted, "counts", run.counts, "files",
                  run.files, "unchecked", run.conditions);
    if (!prints_json)
        print_summary();
    else if (json_dumpf(result, stdout, JSON_INDENT(2) | JSON_ENSURE_ASCII) || putchar('\n') < 0)
        fail("cannot print the result as JSON");
    json_decref(result);
    return finish(code);
}
