/* The core words findings; this file places them in the source. */
#include "plugin/shapes/shapes.h"

#include "plugin/shapes/diagnostics.h"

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
    if (location != UNKNOWN_LOCATION)
        inform(location, "the %s%s is declared here", side,
               place.member == CTD_NONE ? "" : "'s member");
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
    if (!emit_diagnostic_text(is_at_check ? check : producer, is_error,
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
