/* Results, as text or JSON, on standard output. */
#include "cli/report/output.h"

#include "core/base/utf8.h"

#include <inttypes.h>
#include <string.h>

static json_t *findings;
static json_t *changes;
static uint64_t unlisted;

static void append(json_t **list, json_t *item)
{
    *list = *list ? *list : json_array();
    if (json_array_append_new(*list, item))
        fail("cannot print the result as JSON");
}

/* JSON holds only UTF-8, and a file's name need not be. */
static const char *as_json(const char *text)
{
    return text && !ctd_is_utf8(text, strlen(text)) ? ctd_printable(program_arena, text) : text;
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
           place.file ? ctd_printable(program_arena, place.file) : "ctdc");
    if (place.line)
        printf(":%" PRIu32, place.line);
    if (place.column)
        printf(":%" PRIu32, place.column);
    printf(": %s%s:%s %s\n", style(severity),
           severity == STYLE_ERROR     ? "error"
           : severity == STYLE_WARNING ? "warning"
                                       : "note",
           style(STYLE_PLAIN), ctd_printable(program_arena, text));
}

void print_note(struct source_place place, const char *text)
{
    if (!prints_json)
        print_line(place, STYLE_NOTE, text);
}

static json_t *place_json(struct source_place place)
{
    if (!place.file)
        return json_null();
    return json_pack("{s:s, s:i, s:o}", "file", as_json(place.file), "line", (int)place.line,
                     "column", place.column ? json_integer(place.column) : json_null());
}

static void print_finding(const struct ctd_subject *subject, const struct origin origins[2],
                          const struct ctd_finding *finding, bool is_error)
{
    const struct source_place producer = place_in(&origins[0], finding->places[CTD_PRODUCER]);
    const struct source_place contract = place_in(&origins[1], finding->places[CTD_CONTRACT]);
    if (prints_json) {
        json_t *entry = json_pack(
            "{s:s, s:s, s:s, s:s?, s:s?, s:s, s:s, s:s?, s:o, s:o}", "severity",
            is_error ? "error" : "warning", "kind", ctd_finding_tag(finding->kind), "producer",
            subject->producer, "contract", subject->contract, "policy", subject->policy, "path",
            finding->path, "message", finding->message, "hint", finding->hint, "producer_location",
            place_json(producer), "contract_location", place_json(contract));
        append(&findings, entry);
        return;
    }
    print_line(producer.file ? producer : contract, is_error ? STYLE_ERROR : STYLE_WARNING,
               ctd_finding_text(program_arena, subject, finding));
    if (finding->hint)
        print_line(place_in(&origins[0], (struct ctd_place){CTD_NONE, finding->hint_member}),
                   STYLE_NOTE, finding->hint);
    if (producer.file && contract.file)
        print_line(contract, STYLE_NOTE,
                   subject->contract ? "the contract is here" : "locked here");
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
        append(&changes,
               json_pack("{s:s, s:s, s:s}", "change", change, "type", type, "target", target));
    else
        printf("%s: %s (%s)\n", change, type, target);
}

void print_json(json_t *value)
{
    if (!value || json_dumpf(value, stdout, JSON_INDENT(2)))
        fail("cannot print the result as JSON");
    putchar('\n');
    json_decref(value);
}

int conclude(enum exit_code code, const char *summary)
{
    static const char *const statuses[] = {"conforms", "drift", "error"};
    if (prints_json)
        print_json(json_pack("{s:s, s:o, s:I, s:o}", "status", statuses[code], "findings",
                             findings ? findings : json_array(), "unlisted", (json_int_t)unlisted,
                             "changes", changes ? changes : json_array()));
    else if (summary)
        puts(summary);
    return finish(code);
}

enum exit_code exit_code_of(const struct ctd_report *report, bool warns)
{
    if (report->has_fault)
        return EXIT_CANNOT_CHECK;
    return report->has_drift && !warns ? EXIT_DRIFT : EXIT_CONFORMS;
}
