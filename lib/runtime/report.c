/* Reports: findings that outlive the call that made them, and that survive a lack of memory. */
#include "runtime/report.h"

#include "core/base/utf8.h"
#include "core/shape/spelling.h"
#include "runtime/guard.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define NO_MEMORY_MESSAGE "out of memory [ctdc-memory]"
#define NO_MEMORY_LINE NO_MEMORY_MESSAGE "\n"

struct ctdc_report {
    ctdc_finding **findings; /* each in one block with its strings, so that none ever moves */
    size_t count;
    char *text; /* always with room for NO_MEMORY_LINE after `length` */
    size_t length;
    bool lacked_memory;
};

static const ctdc_finding no_memory_finding = {CTDC_NO_MEMORY, "memory", "", 0, NO_MEMORY_MESSAGE};

/* For when there is no memory even for a report. It is never written to. */
static const ctdc_report no_memory_report = {.lacked_memory = true};

void ctdc_report_free(ctdc_report *report)
{
    if (!report || report == &no_memory_report)
        return;
    for (size_t i = 0; i < report->count; i++)
        free(report->findings[i]);
    free((void *)report->findings);
    free(report->text);
    free(report);
}

size_t ctd_findings_kept(const ctdc_report *report)
{
    return report ? report->count : 0;
}

const ctdc_finding *ctdc_report_finding(const ctdc_report *report, size_t index)
{
    if (index < ctd_findings_kept(report))
        return report->findings[index];
    return report && index == report->count && report->lacked_memory ? &no_memory_finding : NULL;
}

const char *ctdc_report_text(const ctdc_report *report)
{
    if (report && report->text)
        return report->text;
    return report && report->lacked_memory ? NO_MEMORY_LINE : "";
}

static void end_text(ctdc_report *report)
{
    const char *end = report->lacked_memory ? NO_MEMORY_LINE : "";
    if (report->text)
        memcpy(report->text + report->length, end, strlen(end) + 1);
}

ctdc_status ctd_tell_no_memory(ctdc_report **report)
{
    if (report && !*report) {
        *report = (ctdc_report *)&no_memory_report;
    } else if (report && !(*report)->lacked_memory) {
        (*report)->lacked_memory = true;
        end_text(*report);
    }
    return CTDC_NO_MEMORY;
}

static bool make_room(ctdc_report *report, size_t message_size)
{
    char *text = realloc(report->text, report->length + message_size + sizeof NO_MEMORY_LINE);
    if (!text)
        return false;
    report->text = text;
    end_text(report);
    void *findings = realloc((void *)report->findings, (report->count + 1) * sizeof(void *));
    if (findings)
        report->findings = (ctdc_finding **)findings;
    return findings;
}

ctdc_status ctd_keep_finding(ctdc_report **handle, const ctdc_finding *finding)
{
    if (!handle)
        return finding->status;
    if (!*handle)
        *handle = calloc(1, sizeof **handle);
    ctdc_report *report = *handle;
    const size_t path_size = strlen(finding->path) + 1;
    const size_t message_size = strlen(finding->message) + 1;
    ctdc_finding *kept = report && report != &no_memory_report && make_room(report, message_size)
                             ? malloc(sizeof *kept + path_size + message_size)
                             : NULL;
    if (!kept)
        return ctd_tell_no_memory(handle);
    char *strings = (char *)(kept + 1);
    *kept = *finding;
    kept->path = memcpy(strings, finding->path, path_size);
    kept->message = memcpy(strings + path_size, finding->message, message_size);
    report->findings[report->count++] = kept;
    memcpy(report->text + report->length, kept->message, message_size);
    report->length += message_size;
    report->text[report->length - 1] = '\n';
    end_text(report);
    return finding->status;
}

struct telling {
    const ctdc_finding *about;
    const char *format;
    va_list arguments;
};

static ctdc_status word_and_keep(struct ctd_arena *arena, void *context, ctdc_report **report)
{
    struct telling *telling = context;
    ctdc_finding finding = *telling->about;
    struct ctd_text text = {.arena = arena};
    if (finding.row)
        ctd_text_printf(&text, "row %" PRIu64 ": ", finding.row);
    if (finding.path)
        ctd_text_printf(&text, "field '%s' ", finding.path);
    ctd_text_vprintf(&text, telling->format, telling->arguments);
    ctd_text_printf(&text, " [ctdc-%s]", finding.kind);
    finding.path = finding.path ? finding.path : "";
    finding.message = ctd_printable(arena, text.bytes);
    return ctd_keep_finding(report, &finding);
}

ctdc_status ctd_vtell(ctdc_report **report, const ctdc_finding *about, const char *format,
                      va_list arguments)
{
    struct telling telling = {.about = about, .format = format};
    uint64_t buffer[512]; /* small, as the caller may have its own on the stack */
    va_copy(telling.arguments, arguments);
    const ctdc_status status =
        ctd_with_buffer(buffer, sizeof buffer, word_and_keep, &telling, report);
    va_end(telling.arguments);
    return status;
}

ctdc_status ctd_tell(ctdc_report **report, ctdc_status status, const char *kind, const char *path,
                     const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    status = ctd_vtell(report, &(ctdc_finding){status, kind, path, 0, NULL}, format, arguments);
    va_end(arguments);
    return status;
}

const char *ctd_status_kind(ctdc_status status)
{
    static const char *const kinds[] = {
        [CTDC_OK] = "warning",    [CTDC_DRIFT] = "drift",   [CTDC_BAD_VALUE] = "value",
        [CTDC_INVALID] = "usage", [CTDC_FAILED] = "failed", [CTDC_NO_MEMORY] = "memory",
    };
    return kinds[(size_t)status < CTD_COUNT_OF(kinds) ? status : CTDC_FAILED];
}

ctdc_status ctdc_report_add(ctdc_report **report, ctdc_status status, const char *path,
                            uint64_t row, const char *format, ...)
{
    const ctdc_finding about = {status, ctd_status_kind(status), path, row, NULL};
    va_list arguments;
    va_start(arguments, format);
    status = ctd_vtell(report, &about, format, arguments);
    va_end(arguments);
    return status;
}

ctdc_status ctd_tell_null_argument(ctdc_report **report, const char *function)
{
    return ctdc_report_add(report, CTDC_INVALID, NULL, 0, "%s was given a null argument", function);
}

ctdc_status ctd_tell_findings(struct ctd_arena *arena, ctdc_report **report,
                              const struct ctd_report *found, const struct ctd_rule *rule,
                              const char *producer, const struct ctd_shape *contract)
{
    const ctdc_status drift = rule->flags & CTD_WARN ? CTDC_OK : CTDC_DRIFT;
    const ctdc_status verdict = found->has_fault   ? CTDC_INVALID
                                : found->has_drift ? drift
                                                   : CTDC_OK;
    if (!report || !found->count)
        return verdict;
    const struct ctd_subject subject = {
        producer, ctd_type_name(arena, contract->table, contract->type), rule->policy, false};
    for (uint32_t i = 0; i < found->count; i++) {
        struct ctd_finding finding = found->findings[i];
        const bool is_warning = finding.kind == CTD_FINDING_RENAME;
        const ctdc_status status = ctd_is_fault(finding.kind) ? CTDC_INVALID
                                   : is_warning               ? CTDC_OK
                                                              : drift;
        if (finding.hint && !is_warning)
            finding.message = ctd_format(arena, "%s; %s", finding.message, finding.hint);
        if (ctd_keep_finding(
                report, &(ctdc_finding){status, ctd_finding_tag(finding.kind), finding.path, 0,
                                        ctd_finding_text(arena, &subject, &finding)}) != status)
            return CTDC_NO_MEMORY;
    }
    if (found->unlisted)
        return ctd_tell(report, verdict, "more", NULL, "%s", ctd_unlisted_text(arena, found));
    return verdict;
}
