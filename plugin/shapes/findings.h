/* The findings of a check, as GCC diagnostics. */
#ifndef CTDC_FINDINGS_H
#define CTDC_FINDINGS_H

#include "plugin/shapes/shapes.h"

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
