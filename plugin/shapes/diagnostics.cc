/* Findings and misuse, as GCC diagnostics. The core words them; this file places them. */
#include "plugin/shapes/diagnostics.h"

#include "plugin/gcc/scratch.h"
#include "plugin/shapes/shapes.h"

extern "C" {
#include "core/base/utf8.h"
}

bool drift_only_warns;

static int own_error_count;

bool source_has_errors()
{
    return errorcount > own_error_count || sorrycount;
}

location_t user_location(location_t location)
{
    return expansion_point_location_if_in_system_header(location);
}

static bool emit(location_t location, bool is_error, const char *text)
{
    scratch arena;
    text = ctd_printable(arena, text);
    if (is_error) {
        own_error_count++;
        error_at(location, "%s", text);
        return true;
    }
    const bool saved = warns_in_system_headers();
    warns_in_system_headers() = true;
    const bool was_shown = warning_at(location, 0, "%s", text);
    warns_in_system_headers() = saved;
    return was_shown;
}

void report_misuse(location_t location, const char *format, ...)
{
    scratch arena;
    ctd_text text = {arena, nullptr, 0, 0};
    va_list arguments;
    va_start(arguments, format);
    ctd_text_vprintf(&text, format, arguments);
    va_end(arguments);
    ctd_text_puts(&text, " [ctdc-usage]");
    emit(user_location(location), true, text.bytes);
}

void report_unsupported(location_t location, const char *message)
{
    scratch arena;
    emit(user_location(location), true, ctd_format(arena, "%s [ctdc-unsupported]", message));
}

void report_unproven(location_t location, const char *rule_text, const char *message)
{
    scratch arena;
    ctd_rule rule;
    ctd_rule_parse(arena, rule_text, &rule);
    emit(user_location(location), !drift_only_warns && !(rule.flags & CTD_WARN),
         ctd_format(arena, "%s [ctdc-type]", message));
}

static location_t place_location(const shapes *side, const ctd_place &place)
{
    return side ? user_location(side->location(place)) : UNKNOWN_LOCATION;
}

static void note_hint(const presentation &how, const ctd_finding &finding)
{
    rich_location location(line_table,
                           place_location(how.producer_shapes, {CTD_NONE, finding.hint_member}));
    if (finding.hint_name)
        location.add_fixit_replace(finding.hint_name);
    scratch arena;
    inform(&location, "%s", ctd_printable(arena, finding.hint));
}

static void note_place(const char *side, const ctd_place &place, location_t location)
{
    if (location == UNKNOWN_LOCATION)
        return;
    scratch arena;
    inform(location, "%s",
           ctd_format(arena, "the %s%s is declared here", side,
                      place.member == CTD_NONE ? "" : "'s member"));
}

static bool report_finding(const presentation &how, const ctd_finding &finding)
{
    scratch arena;
    const ctd_place *places = finding.places;
    const location_t producer = place_location(how.producer_shapes, places[CTD_PRODUCER]);
    const location_t contract = place_location(how.contract_shapes, places[CTD_CONTRACT]);
    const location_t check = user_location(how.check_location);
    const bool is_at_check = how.points_at_check || producer == UNKNOWN_LOCATION;
    const bool is_error = ctd_is_error(finding.kind, how.warns);

    auto_diagnostic_group group;
    if (!emit(is_at_check ? check : producer, is_error,
              ctd_finding_text(arena, &how.subject, &finding)))
        return false;
    if (finding.hint)
        note_hint(how, finding);
    if (is_at_check)
        note_place(how.subject.is_conversion ? "source" : "producer", places[CTD_PRODUCER],
                   producer);
    note_place(how.subject.is_conversion ? "destination" : "contract", places[CTD_CONTRACT],
               contract);
    if (!is_at_check && check != producer)
        inform(check, how.contract_shapes ? "checked here" : "locked here");
    return true;
}

void report_findings(const presentation &how, const ctd_report &report)
{
    bool was_shown = false;
    for (uint32_t i = 0; i < report.count; i++)
        if (!how.only_faults || ctd_is_fault(report.findings[i].kind))
            was_shown |= report_finding(how, report.findings[i]);
    if (was_shown && report.unlisted && !how.only_faults) {
        scratch arena;
        inform(user_location(how.check_location), "%s", ctd_unlisted_text(arena, &report));
    }
}
