/* Results, as text or JSON, on standard output. */
#include "cli/report/output.h"

#include "core/base/utf8.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool has_color;
static json_t *findings;
static json_t *changes;
static uint64_t unlisted;

void choose_output(const char *format, const char *color)
{
    const char *terminal = getenv("TERM");
    const char *no_color = getenv("NO_COLOR");
    prints_json = !strcmp(format, "json");
    if (!prints_json && strcmp(format, "text") != 0)
        fail("--format must be 'text' or 'json', not '%s'", format);
    if (!strcmp(color, "auto"))
        has_color = isatty(STDOUT_FILENO) && !(no_color && *no_color) &&
                    !(terminal && !strcmp(terminal, "dumb"));
    else if (!strcmp(color, "always"))
        has_color = true;
    else if (strcmp(color, "never") != 0)
        fail("--color must be 'always', 'never' or 'auto', not '%s'", color);
    findings = json_array();
    changes = json_array();
}

const char *style(enum style which)
{
    static const char *const sequences[] = {"\033[0m", "\033[1m", "\033[1;31m", "\033[1;35m",
                                            "\033[1;36m"};
    return has_color ? sequences[which] : "";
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

static json_t *place_json(struct source_place place)
{
    if (!place.file)
        return json_null();
    return json_pack("{s:s, s:i, s:o}", "file", place.file, "line", (int)place.line, "column",
                     place.column ? json_integer(place.column) : json_null());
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
        if (json_array_append_new(findings, entry))
            fail("a name or path is not UTF-8, so it cannot be printed as JSON");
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
    if (report->unlisted && !prints_json)
        print_line((struct source_place){0}, STYLE_NOTE, ctd_unlisted_text(program_arena, report));
}

void print_change(const char *change, const char *type, const char *target)
{
    if (prints_json)
        json_array_append_new(changes, json_pack("{s:s, s:s, s:s}", "change", change, "type", type,
                                                 "target", target));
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
        print_json(json_pack("{s:s, s:O, s:I, s:O}", "status", statuses[code], "findings", findings,
                             "unlisted", (json_int_t)unlisted, "changes", changes));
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
