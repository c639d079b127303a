/* The quarantine: the bad rows of a run that goes on past them. They wait in a temporary file until
 * the good rows are written, since a run can feed only one sink at a time. */
#ifndef CTD_QUARANTINE_H
#define CTD_QUARANTINE_H

#include "runtime/guard.h"

#include <ctdc/pipeline.h>
#include <stdio.h>

/* Starts zeroed, and must not move once it is open. */
struct ctdc_quarantine {
    const ctdc_run_options *options;
    ctdc_report **report; /* the run's, for failures */
    uint64_t rows;
    /* Kept apart until the end, or the run would take one for the cause of a later failure. */
    ctdc_report *findings;
    uint64_t unlisted;

    /* Only if the rows go to a sink. */
    ctdc_shape *shape;
    ctdc_pin *pin;
    ctdc_writer *writer;
    FILE *file;
    uint64_t rows_read;
    struct ArrowArrayStream stream; /* of the rows, once all have been added */
};

/* Close it even if this fails. */
ctdc_status ctd_quarantine_open(ctdc_quarantine *quarantine, const ctdc_run_options *options,
                                ctdc_report **report);
void ctd_quarantine_close(ctdc_quarantine *quarantine);

/* As ctdc_quarantine_add, with the findings from `*next` on that are of this row. */
ctdc_status ctd_quarantine_add_next(ctdc_quarantine *quarantine, const char *origin, uint64_t row,
                                    const char *values, const ctdc_report *reasons, size_t *next);

/* Moves the findings to the run's report. CTDC_BAD_VALUE if there are bad rows and no sink. */
ctdc_status ctd_quarantine_tell(const ctdc_quarantine *quarantine);

#endif
