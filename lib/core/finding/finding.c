/* The list of findings, and the sentence around each. */
#include "core/finding/finding.h"

#include "core/base/utf8.h"

#include <inttypes.h>

static const char *const tags[CTD_FINDING_KIND_COUNT] = {
    [CTD_FINDING_MISSING] = "missing",   [CTD_FINDING_EXTRA] = "extra",
    [CTD_FINDING_TYPE] = "type",         [CTD_FINDING_OPTIONAL] = "optional",
    [CTD_FINDING_ORDER] = "order",       [CTD_FINDING_DUPLICATE] = "duplicate",
    [CTD_FINDING_CAPACITY] = "capacity", [CTD_FINDING_ENUM] = "enum",
    [CTD_FINDING_RENAME] = "rename",     [CTD_FINDING_OFFSET] = "offset",
    [CTD_FINDING_SIZE] = "size",         [CTD_FINDING_ALIGN] = "align",
    [CTD_FINDING_PADDING] = "padding",   [CTD_FINDING_UNSUPPORTED] = "unsupported",
    [CTD_FINDING_USAGE] = "usage",       [CTD_FINDING_RANGE] = "range",
    [CTD_FINDING_LENGTH] = "length",     [CTD_FINDING_PATTERN] = "pattern",
    [CTD_FINDING_UNIQUE] = "unique",     [CTD_FINDING_CONSTANT] = "constant",
    [CTD_FINDING_SYMBOL] = "symbol",     [CTD_FINDING_PASSING] = "passing",
    [CTD_FINDING_SLOT] = "slot",         [CTD_FINDING_ACCESS] = "access",
    [CTD_FINDING_BODY] = "body",         [CTD_FINDING_MEANING] = "meaning",
    [CTD_FINDING_VERSION] = "version",
};

const char *ctd_finding_tag(enum ctd_finding_kind kind)
{
    return tags[kind];
}

struct ctd_finding *ctd_report_add(struct ctd_arena *arena, struct ctd_report *report,
                                   enum ctd_finding_kind kind)
{
    const bool is_drift = !ctd_is_fault(kind) && ctd_is_error(kind, false);
    /* The first finding that fails the check is always listed, so that its cause is named. */
    const bool is_first =
        ctd_is_fault(kind) ? !report->has_fault : is_drift && ctd_report_passes(report);
    report->has_fault |= ctd_is_fault(kind);
    report->has_drift |= is_drift;
    if (ctd_report_is_full(report)) {
        report->unlisted += report->unlisted < UINT64_MAX;
        if (!is_first)
            return NULL;
        report->count--;
    }
    const struct ctd_place nowhere = {CTD_NONE, CTD_NONE};
    const struct ctd_finding blank = {
        .kind = kind, .path = "", .places = {nowhere, nowhere}, .hint_member = CTD_NONE};
    CTD_PUSH(arena, report->findings, report->count, report->capacity, blank);
    return &report->findings[report->count - 1];
}

const char *ctd_finding_text(struct ctd_arena *arena, const struct ctd_subject *subject,
                             const struct ctd_finding *finding)
{
    struct ctd_text text = {.arena = arena};
    const bool is_fault = ctd_is_fault(finding->kind);
    const char *verb = finding->kind == CTD_FINDING_RENAME ? "may break" : "breaks";
    const char *against =
        subject->contract ? ctd_format(arena, "contract '%s'", subject->contract) : "its lock";
    if (subject->is_conversion)
        ctd_text_printf(&text, "%s '%s' to '%s'",
                        finding->kind == CTD_FINDING_RENAME ? "converting" : "cannot convert",
                        subject->producer, subject->contract);
    else if (is_fault)
        ctd_text_printf(&text, "cannot check '%s' against %s", subject->producer, against);
    else
        ctd_text_printf(&text, "'%s' %s %s", subject->producer, verb, against);
    if (subject->policy)
        ctd_text_printf(&text, " (%s)", subject->policy);
    ctd_text_printf(&text, ": %s [ctdc-%s]", finding->message, tags[finding->kind]);
    return ctd_printable(arena, text.bytes);
}

const char *ctd_unlisted_text(struct ctd_arena *arena, const struct ctd_report *report)
{
    return ctd_format(arena, "%s%" PRIu64 " more finding%s not shown",
                      report->unlisted == UINT64_MAX ? "at least " : "", report->unlisted,
                      report->unlisted == 1 ? " is" : "s are");
}
