/* Flows, of which a pipeline is made. A flow pins a stream, reads it into rows, may transform them,
 * and offers them as a stream of their derived schema. */
#ifndef CTD_FLOW_H
#define CTD_FLOW_H

#include "runtime/guard.h"

#include <ctdc/pipeline.h>

/* What the stages of one run share. */
struct ctd_run {
    ctdc_report **report;
    ctdc_status status; /* of the first failure, whatever a connector then makes of it */
    const char *message;
    size_t findings_seen;
    const ctdc_run_options *options;
    ctdc_quarantine *quarantine; /* NULL if the first bad value ends the run */
};

/* Notes how a piece of work ended, and returns whether the run is still well. */
bool ctd_run_note(struct ctd_run *run, ctdc_status status);

/* The same for a connector's callback. If it failed without a word, this names `connector`. */
bool ctd_run_note_callback(struct ctd_run *run, ctdc_status status, const char *connector);

/* CTDC_TRANSFORM has checked the function's real type, whose pointers are passed alike. */
typedef ctdc_action ctd_transform_fn(const void *in, void *out, ctdc_call *call);

struct ctdc_call {
    struct ctd_guard memory;
    void *context;
    ctdc_report **report;
    uint64_t row;
    ctdc_status status;
};

struct ctd_flow_plan {
    struct ArrowArrayStream *input;
    const char *origin; /* "source" or "step", for when the input fails */
    const ctdc_pin *input_pin;
    const ctdc_shape *written; /* see ctd_reader_new */
    const ctdc_pin *output_pin;
    ctd_transform_fn *transform; /* if NULL, both pins are of one shape */
    void *context;
};

struct ctd_rows {
    char *first;
    size_t size; /* of each */
};

/* Starts zeroed, and must not move once it is open. */
struct ctd_flow {
    struct ArrowArrayStream output;
    uint64_t rows_written;
    bool has_ended;

    struct ctd_flow_plan plan;
    struct ctd_run *run;
    struct ArrowSchema schema; /* of the input */
    ctdc_reader *reader;
    ctdc_writer *writer;
    struct ArrowArray batch;
    int64_t batch_used;
    struct ctd_guard buffers;
    struct ctd_rows input_rows;
    struct ctd_rows output_rows;
    size_t most_rows;
    ctdc_call call;
    struct ArrowArray slice; /* of the batch, that is being moved */
    size_t count;            /* of its rows that are left */

    /* Only with a quarantine. */
    uint64_t rows_before; /* in earlier slices */
    uint64_t *numbers;    /* of each row that is left */
    bool *good;
};

bool ctd_flow_open(struct ctd_flow *flow, struct ctd_run *run, const struct ctd_flow_plan *plan);

/* Also of a flow that failed to open, or was never opened. It leaves the input alone. */
void ctd_flow_close(struct ctd_flow *flow);

/* Calls the transform, if there is one, on the rows that are left. Frees the memory of the last. */
ctdc_status ctd_transform_rows(struct ctd_flow *flow);

/* Moves the good rows of the slice, and hands the bad ones to the quarantine as they were in it.
 * Leaves `out` released if no row is left. */
ctdc_status ctd_sift_slice(struct ctd_flow *flow, struct ArrowArray *out);

#endif
