/* How the library fills in a ctdc_report. Each function returns the status that it was given, or
 * CTDC_NO_MEMORY if the words could not be kept. */
#ifndef CTD_REPORT_H
#define CTD_REPORT_H

#include "core/finding/finding.h"
#include "core/rule/rule.h"
#include "core/base/text.h"

#include <ctdc/runtime.h>

/* As ctdc_report_add, with a kind of the caller's choice, which must be a constant. */
ctdc_status ctd_tell(ctdc_report **report, ctdc_status status, const char *kind, const char *path,
                     const char *format, ...) CTD_PRINTF(5, 6);

/* Adds a copy of a finding that has its words already. */
ctdc_status ctd_keep_finding(ctdc_report **handle, const ctdc_finding *finding);

ctdc_status ctd_tell_no_memory(ctdc_report **report);

/* For a public function that was given NULL. */
ctdc_status ctd_tell_null_argument(ctdc_report **report, const char *function);

/* Passes on what the comparer found, and returns its verdict. */
ctdc_status ctd_tell_findings(struct ctd_arena *arena, ctdc_report **report,
                              const struct ctd_report *found, const struct ctd_rule *rule,
                              const char *producer, const struct ctd_shape *contract);

ctdc_status ctd_vtell(ctdc_report **report, const ctdc_finding *about, const char *format,
                      va_list arguments) CTD_PRINTF(3, 0);

/* The kind that ctdc_report_add gives to a status. */
const char *ctd_status_kind(ctdc_status status);

/* Leaves out the note that memory ran out, which stays last whatever is added. */
size_t ctd_findings_kept(const ctdc_report *report);

#endif
