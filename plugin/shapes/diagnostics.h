/* Findings and misuse, as GCC diagnostics. */
#ifndef CTDC_DIAGNOSTICS_H
#define CTDC_DIAGNOSTICS_H

#include "plugin/gcc/gcc-compat.h"

class shapes;

/* -fplugin-arg-ctdc-warn */
extern bool drift_only_warns;

void report_misuse(location_t location, const char *format, ...) CTD_PRINTF(2, 3);
/* Drift with no finding: a call whose argument says nothing of its type. `rule` may hold `warn`. */
void report_unproven(location_t location, const char *rule, const char *message);
void report_unsupported(location_t location, const char *message);

/* Whether GCC has found errors of its own, after which types may be half made. */
bool source_has_errors();

/* Out of <ctdc.h>'s macros, to where the user wrote them. */
location_t user_location(location_t location);

/* How to show the findings of one check. */
struct presentation {
    ctd_subject subject;
    const shapes *producer_shapes;
    const shapes *contract_shapes; /* NULL for a lock */
    location_t check_location;
    bool points_at_check; /* the error is at the check, and the producer's field is a note */
    bool only_faults;
    bool warns;
};

void report_findings(const presentation &how, const ctd_report &report);

#endif
