/* A row that has no plain end is taken to be its line, and those after it that are indented more
 * or that close it. A comment or a fence between rows is a malformed row too. */
#include "adbc/split/json_rows.h"

#include <inttypes.h>

/* One bracket, comma or row. It counts only if the window covers it. */
struct step {
    struct ctd_json_scan scan;
    const char *reached;
    enum ctd_json_place place;
    bool is_row;
    bool is_fatal;
};

struct ctd_json_reader ctd_json_start(struct ctd_scope *scope, struct ctd_window *window)
{
    ctd_window_seek(scope, window, 0);
    return (struct ctd_json_reader){.window = window};
}

static void blame(struct step *step, const char *place, const char *problem)
{
    step->scan.problem = problem;
    step->scan.place = place;
}

static void reach(struct step *step, const char *place)
{
    step->reached = place > step->reached ? place : step->reached;
}

static void pass_broken_row(const struct ctd_json_reader *reader, struct step *step)
{
    const struct ctd_window *window = reader->window;
    const char *line = window->at;
    for (int64_t indent = INT64_MAX;
         indent > reader->indent || (indent == reader->indent && *line == '}');) {
        step->scan.at = ctd_window_line_end(window, line);
        line = step->scan.at + strspn(step->scan.at, "\r\n");
        indent = (int64_t)strspn(line, " \t");
        line += indent;
        if (line == window->end || reader->indent < 0)
            break;
    }
    reach(step, line);
    if (step->scan.place > step->scan.at || step->scan.place == window->end)
        blame(step, window->at, "it is cut short");
}

/* Outside an array, only another object may follow one on its line. */
static void check_rest_of_line(const struct ctd_window *window, struct step *step)
{
    const char *rest = step->scan.at + strspn(step->scan.at, " \t");
    reach(step, rest);
    if (rest == window->end || (*rest && strchr("\r\n{", *rest)))
        return;
    step->scan.at = rest;
    if (!step->scan.problem && !ctd_json_scan_comment(&step->scan))
        blame(step, rest, *rest == ',' ? CTD_TRAILING_COMMA : "more text follows it");
    step->scan.at = ctd_window_line_end(window, step->scan.at);
}

static void take_value(const struct ctd_json_reader *reader, struct step *step)
{
    const bool is_element = ctd_json_is_array(reader);
    const bool has_end = ctd_json_scan_value(&step->scan);
    reach(step, step->scan.at);
    step->is_row = true;
    step->place = !is_element ? CTD_JSON_AMONG_VALUES
                  : has_end   ? CTD_JSON_AFTER_ELEMENT
                              : CTD_JSON_BEFORE_ELEMENT;
    step->is_fatal = !has_end && is_element && reader->indent < 0;
    if (!has_end && !step->is_fatal)
        pass_broken_row(reader, step);
    else if (!is_element)
        check_rest_of_line(reader->window, step);
}

/* A line such as "[1, 2]" or "[INFO]" is a bad row, and not the file's array. */
static bool opens_array(struct step *step)
{
    const char *inside = step->scan.at + 1 + strspn(step->scan.at + 1, " \t\r\n");
    reach(step, inside);
    return strchr("{]/#", *inside);
}

static struct step scan_step(const struct ctd_json_reader *reader)
{
    const char *at = reader->window->at;
    const enum ctd_json_place place = reader->place;
    struct step step = {{.at = at, .end = reader->window->end}, at, .place = place};
    if (!strncmp(at, "```", 3)) {
        blame(&step, at, "it is the code fence of Markdown");
        step.scan.at = ctd_window_line_end(reader->window, at);
        step.is_row = true;
    } else if (ctd_json_scan_comment(&step.scan)) {
        step.is_row = true;
    } else if (*at == '[' && place == CTD_JSON_AT_START && opens_array(&step)) {
        step.scan.at++;
        step.place = CTD_JSON_BEFORE_ELEMENT;
    } else if (*at == ']' && place > CTD_JSON_AFTER_ARRAY) {
        step.scan.at++;
        step.place = CTD_JSON_AFTER_ARRAY;
        if ((step.is_row = place == CTD_JSON_AFTER_COMMA))
            blame(&step, at, "the array has a trailing comma, which JSON does not allow");
    } else if (*at == ',' && place == CTD_JSON_AFTER_ELEMENT) {
        step.scan.at++;
        step.place = CTD_JSON_AFTER_COMMA;
    } else if (place == CTD_JSON_AFTER_ELEMENT || place == CTD_JSON_AFTER_ARRAY) {
        step.is_fatal = true;
        blame(&step, at,
              place == CTD_JSON_AFTER_ARRAY ? "more text follows its array"
                                            : "a comma is missing between two rows");
    } else {
        take_value(reader, &step);
    }
    reach(&step, step.scan.at);
    return step;
}

static void skip_space(struct ctd_json_reader *reader)
{
    struct ctd_window *window = reader->window;
    for (; ctd_is_space(*window->at); window->at++)
        reader->indent =
            *window->at == '\n' || *window->at == '\r' ? 0 : reader->indent + (reader->indent >= 0);
}

bool ctd_json_next_row(struct ctd_scope *scope, struct ctd_json_reader *reader)
{
    struct ctd_window *window = reader->window;
    for (;;) {
        skip_space(reader);
        const struct step step = scan_step(reader);
        if (!ctd_window_covers(window, step.reached)) {
            ctd_window_widen(scope, window);
            continue;
        }
        const bool is_cut = window->at == window->end || (step.is_fatal && !*step.scan.at);
        if (is_cut && reader->place > CTD_JSON_AFTER_ARRAY)
            ctd_scope_fail(scope, CTDC_FAILED, "is cut short: its array does not end with ']'");
        if (window->at == window->end)
            return false;
        if (step.is_fatal)
            ctd_scope_fail(scope, CTDC_FAILED, "is malformed, on line %" PRIu64 ": %s",
                           ctd_window_line(scope, window, step.scan.place), step.scan.problem);
        *reader = (struct ctd_json_reader){
            window, step.place, -1, {window->at, step.scan.at}, step.scan.problem, step.scan.place};
        window->at += step.scan.at - window->at;
        if (step.is_row)
            return true;
    }
}
