/* libctdc: how a source, a step or a sink plugs into a pipeline.
 *
 * Each is a struct of callbacks that a pipeline borrows while it runs, and never frees. Set `size`
 * to the struct's sizeof and leave unused members zero, so that the struct can grow. Requests are
 * the library's, and later versions may add members at their end.
 *
 * A callback that fails says why with ctdc_report_add, and leaves nothing to clean up. A request,
 * what it points to, and `report` all stay valid until the run ends. So a stream's get_next may add
 * a finding before it returns an error, and the run then ends with that finding's status;
 * otherwise the run quotes get_last_error. Any thread may use the streams, but one at a time.
 *
 * SPDX-License-Identifier: MIT */
#ifndef CTDC_CONNECTOR_H_
#define CTDC_CONNECTOR_H_

#include <ctdc/arrow.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Takes the bad rows of a run that goes on past them. */
typedef struct ctdc_quarantine ctdc_quarantine;

/* For a row that a source or a step leaves out of its stream because it cannot parse it. `origin`
 * says where the row was, such as a file's name, and may be NULL. `values` is the row as it was
 * read, best as a JSON object. Its reasons are the findings in `reasons` that are about `row`.
 * Unless this returns CTDC_OK, the run's report says why, and the stream must fail. */
CTDC_API_ CTDC_MUST_USE_ ctdc_status ctdc_quarantine_add(ctdc_quarantine *quarantine,
                                                         const char *origin, uint64_t row,
                                                         const char *values,
                                                         const ctdc_report *reasons);

/* What a source or a step is asked for. */
typedef struct ctdc_request {
    const ctdc_pin *pin;              /* that its stream must pass; see ctdc_pin_pair */
    const struct ArrowSchema *schema; /* derived from the declared row type */
    ctdc_quarantine *quarantine;      /* NULL if the first bad value ends the run */
} ctdc_request;

/* `open` fills in `output`, which the pipeline pins and later releases. Its schema should have the
 * data's real column names, not those of the request. */
typedef struct ctdc_source {
    size_t size;
    void *context;
    ctdc_status (*open)(void *context, const ctdc_request *request, struct ArrowArrayStream *output,
                        ctdc_report **report);
    unsigned pin_flags; /* for the pin of `output`: CTDC_PIN_LOOSE_NULLS, or 0 */
} ctdc_source;

/* The same, from another stream. `input` has the derived schema of the previous stage's row type.
 * The step may move or release it, and may use it until `output` is released. */
typedef struct ctdc_step {
    size_t size;
    void *context;
    ctdc_status (*open)(void *context, const ctdc_request *request, struct ArrowArrayStream *input,
                        struct ArrowArrayStream *output, ctdc_report **report);
    unsigned pin_flags;
} ctdc_step;

typedef enum ctdc_mode {
    CTDC_CREATE = 1,    /* the destination must not exist */
    CTDC_OVERWRITE = 2, /* replace it, or create it */
    CTDC_APPEND = 3     /* add to it, or create it */
} ctdc_mode;

typedef struct ctdc_sink_request {
    const ctdc_shape *contract; /* to pin a destination that exists */
    ctdc_mode mode;
} ctdc_sink_request;

/* A sink writes in two phases, so that a failed run leaves the destination as it was.
 *
 * `write` is called once every pin has passed. It reads `input`, which has the contract's derived
 * schema, to its end, into a place that no one else sees, and may keep its state in `*pending`. It
 * may move or release `input`. If it returns CTDC_OK, exactly one of the other two follows, and
 * frees that state: `publish` if no stage failed and the end was reached, else `discard`. So an
 * engine that swallows a stream's error cannot publish half of the rows.
 *
 * `rows` is how many the sink was given. If `publish` fails, it leaves the destination as it was.
 */
typedef struct ctdc_sink {
    size_t size;
    void *context;
    ctdc_status (*write)(void *context, const ctdc_sink_request *request,
                         struct ArrowArrayStream *input, void **pending, ctdc_report **report);
    ctdc_status (*publish)(void *context, void *pending, uint64_t rows, ctdc_report **report);
    void (*discard)(void *context, void *pending);
} ctdc_sink;

/* ---- Private, for libctdc-adbc and the Python modules ---- */

/* The name of a schema that is the request's own, because the source has paired its columns with
 * the fields already. The rule does not pair them again. */
#define CTDC_PAIRED_SCHEMA_ "ctdc: paired"

/* In the metadata of a field, its id. */
#define CTDC_FIELD_ID_KEY_ "PARQUET:field_id"

/* As ctdc_pin_pair, for the children of `inner`, a struct at any depth of `schema`. A child that
 * feeds nothing, and is drift for that, gets CTDC_REFUSED_. */
#define CTDC_REFUSED_ (-2)
CTDC_API_ ctdc_status ctdc_pin_pair_inside_(const ctdc_pin *pin, const struct ArrowSchema *schema,
                                            const struct ArrowSchema *inner, int64_t *fields,
                                            ctdc_report **report);

/* A pin for a check that reports every fault. If `drift` is not NULL, it has the findings of such a
 * pin about some columns, and the new one checks only the others; it is NULL if none can be. */
CTDC_API_ ctdc_status ctdc_pin_for_data_(const ctdc_shape *contract, const char *rule,
                                         const ctdc_report *drift, ctdc_pin **pin,
                                         ctdc_report **report);

/* Tells of each CTDC_UNCHECKED. The path is NULL for the struct as a whole. */
CTDC_API_ ctdc_status ctdc_pin_unchecked_(const ctdc_pin *pin,
                                          void (*tell)(const char *path, const char *words),
                                          ctdc_report **report);

/* Makes a new reader read only one part of the fields, so that several can check a batch at once.
 * It keeps no rows, so they may be NULL. False if that part has no field. */
CTDC_API_ bool ctdc_reader_narrow_(ctdc_reader *reader, unsigned part, unsigned parts);

CTDC_API_ size_t ctdc_pin_row_size_(const ctdc_pin *pin, size_t *align);

/* For rows that a reader has held to their value rules already. */
CTDC_API_ ctdc_status ctdc_writer_new_unchecked_(const ctdc_pin *pin, ctdc_writer **writer,
                                                 ctdc_report **report);

/* Adds a copy of a finding, with its own kind and message. */
CTDC_API_ ctdc_status ctdc_report_keep_(ctdc_report **report, const ctdc_finding *finding);

#ifdef __cplusplus
}
#endif

#endif
