/* Results on standard output. Text and annotations come at once, and documents at the end. */
#include "cli/report/output.h"

#include "cli/report/remark.h"
#include "core/base/utf8.h"

#include <inttypes.h>
#include <string.h>

static json_t *findings;
static json_t *changes;
static json_t *results;
static struct words closing_lines;
static struct words unchecked;
static uint64_t unlisted;

static void append(json_t **list, json_t *item)
{
    *list = *list ? *list : json_array();
    if (json_array_append_new(*list, item))
        fail("cannot print the result as JSON");
}

json_t *text_json(const char *text)
{
    if (!text)
        return json_null();
    return json_string(ctd_is_utf8(text, strlen(text)) ? text : ctd_printable(program_arena, text));
}

json_t *words_json(const struct words *words)
{
    json_t *list = json_array();
    FOR_EACH (word, *words)
        json_array_append_new(list, text_json(word));
    return list;
}

static const char *file_of(struct source_place place)
{
    return place.revision ? formatted("%s:%s", place.revision, place.file) : place.file;
}

static struct source_place place_in(const struct origin *origin, struct ctd_place place)
{
    const struct source_place found =
        origin->unit ? locate(origin->unit, place) : (struct source_place){0};
    return found.file ? found : origin->place;
}

static void print_line(struct source_place place, enum style severity, const char *text)
{
    printf("%s%s", style(STYLE_BOLD),
           place.file ? ctd_printable(program_arena, file_of(place)) : "ctdc");
    if (place.line)
        printf(":%" PRIu32, place.line);
    if (place.column)
        printf(":%" PRIu32, place.column);
    printf(": %s%s:%s %s\n", style(severity), severity_word(severity), style(STYLE_PLAIN),
           ctd_printable(program_arena, text));
}

void print_note(struct source_place place, const char *text)
{
    if (output_format == FORMAT_TEXT)
        print_line(place, STYLE_NOTE, text);
}

json_t *place_json(struct source_place place)
{
    if (!place.file)
        return json_null();
    return json_pack("{s:o, s:i, s:o}", "file", text_json(file_of(place)), "line", (int)place.line,
                     "column", place.column ? json_integer(place.column) : json_null());
}

void print_remark(const struct remark *remark, json_t *details)
{
    switch (output_format) {
    case FORMAT_TEXT:
        print_line(remark->place, remark->severity, remark->text);
        for (const struct note *note = remark->notes; note < remark->notes + MOST_NOTES; note++)
            if (note->text)
                print_line(note->place, STYLE_NOTE, note->text);
        break;
    case FORMAT_JSON:
        append(&findings, json_incref(details));
        break;
    case FORMAT_SARIF:
        append(&findings, sarif_result(remark));
        break;
    case FORMAT_GITHUB:
        print_github_annotation(remark);
        break;
    case FORMAT_MARKDOWN:
        add_markdown_item(remark->heading, remark->name, remark->message);
        break;
    }
    json_decref(details);
}

static void print_finding(const struct ctd_subject *subject, const struct origin origins[2],
                          const struct ctd_finding *finding, bool is_error)
{
    const struct source_place producer = place_in(&origins[0], finding->places[CTD_PRODUCER]);
    const struct source_place contract = place_in(&origins[1], finding->places[CTD_CONTRACT]);
    const char *pointer = subject->contract ? "the contract is here" : "locked here";
    const struct remark remark = {
        .severity = is_error ? STYLE_ERROR : STYLE_WARNING,
        .tag = ctd_finding_tag(finding->kind),
        .heading = is_error ? "Breaks" : "Warnings",
        .name = subject->producer,
        .message = finding->message,
        .text = ctd_finding_text(program_arena, subject, finding),
        .place = producer.file ? producer : contract,
        .notes = {{place_in(&origins[0], (struct ctd_place){CTD_NONE, finding->hint_member}),
                   finding->hint},
                  [MOST_NOTES - 1] = {contract, producer.file && contract.file ? pointer : NULL}},
    };
    print_remark(&remark,
                 json_pack("{s:s, s:s, s:s, s:s?, s:s?, s:s, s:s, s:s?, s:o, s:o}", "severity",
                           severity_word(remark.severity), "kind", remark.tag, "producer",
                           subject->producer, "contract", subject->contract, "policy",
                           subject->policy, "path", finding->path, "message", finding->message,
                           "hint", finding->hint, "producer_location", place_json(producer),
                           "contract_location", place_json(contract)));
}

void print_report(const struct ctd_subject *subject, const struct origin origins[2],
                  const struct ctd_report *report, bool warns)
{
    for (uint32_t i = 0; i < report->count; i++)
        print_finding(subject, origins, &report->findings[i],
                      ctd_is_error(report->findings[i].kind, warns));
    unlisted += report->unlisted < INT32_MAX ? report->unlisted : INT32_MAX;
    if (report->unlisted)
        print_note((struct source_place){0}, ctd_unlisted_text(program_arena, report));
}

void print_change(const char *change, const char *type, const char *target)
{
    if (prints_json)
        append(&changes, json_pack("{s:s, s:o, s:s}", "change", change, "type", text_json(type),
                                   "target", target));
    else if (output_format == FORMAT_MARKDOWN)
        add_markdown_item(formatted("%c%s", *change - 'a' + 'A', change + 1), type, NULL);
    else if (output_format != FORMAT_SARIF)
        printf("%s: %s (%s)\n", change, ctd_printable(program_arena, type), target);
}

void add_to_summary(const char *line, const char *key, json_t *value)
{
    if (line)
        add_word(&closing_lines, line);
    if (key)
        json_object_set_new(results = results ? results : json_object(), key, value);
}

void add_unchecked(const char *what)
{
    add_word(&unchecked, formatted("%s", what));
}

void print_json(json_t *value)
{
    if (!value || json_dumpf(value, stdout, JSON_INDENT(2)))
        fail("cannot print the result as JSON");
    putchar('\n');
    json_decref(value);
}

static json_t *whole_json(enum exit_code code)
{
    static const char *const statuses[] = {"conforms", "drift", "error"};
    json_t *whole = json_pack("{s:s, s:o, s:I, s:o, s:o*}", "status", statuses[code], "findings",
                              findings ? findings : json_array(), "unlisted", (json_int_t)unlisted,
                              "changes", changes ? changes : json_array(), "unchecked",
                              unchecked.count ? words_json(&unchecked) : NULL);
    json_object_update(whole, results);
    return whole;
}

int conclude(enum exit_code code, const char *summary)
{
    struct words lines = both_words(WORDS(summary), closing_lines);
    FOR_EACH (what, unchecked)
        add_word(&lines, formatted("Not checked: %s.", what));
    if (output_format == FORMAT_JSON)
        print_json(whole_json(code));
    else if (output_format == FORMAT_SARIF)
        print_json(sarif_log(findings ? findings : json_array(), code != EXIT_CANNOT_CHECK));
    else if (output_format == FORMAT_MARKDOWN)
        print_markdown(&lines);
    else
        FOR_EACH (line, lines)
            puts(ctd_printable(program_arena, line));
    return finish(code);
}

enum exit_code exit_code_of(const struct ctd_report *report, bool warns)
{
    if (report->has_fault)
        return EXIT_CANNOT_CHECK;
    return report->has_drift && !warns ? EXIT_DRIFT : EXIT_CONFORMS;
}
