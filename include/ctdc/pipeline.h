/* libctdc: typed pipelines, for C11 with the plugin. Inside a function:
 *
 *     CTDC_SOURCE(orders, &source, struct order);
 *     CTDC_TRANSFORM(sales, orders, drop_email, NULL, struct sale);
 *     CTDC_SINK(job, sales, &sink, CTDC_CREATE, struct sale_contract, backward);
 *     ctdc_status status = CTDC_RUN(job, &rows_written, &report);
 *
 * Each stage macro declares a variable, whose type records the kind of stage and its row type. It
 * only describes the stage: nothing is opened or allocated until CTDC_RUN, nor left after it.
 *
 * SPDX-License-Identifier: MIT */
#ifndef CTDC_PIPELINE_H_
#define CTDC_PIPELINE_H_

#ifdef __GNUC__
#pragma GCC system_header /* so that a rule may be left out under -pedantic */
#endif

#include <ctdc/connector.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Transforms: ctdc_action f(const struct in *in, struct out *out, ctdc_call *call) ----
 *
 * `*out` starts zeroed. It may point to constants, to what `in` points to, and to memory from
 * ctdc_call_alloc; rows are copied a batch at a time, so not to a buffer that each call reuses. */
typedef struct ctdc_call ctdc_call;

typedef enum ctdc_action {
    CTDC_KEEP = 0, /* pass `*out` on */
    CTDC_SKIP = 1, /* drop this row */
    CTDC_STOP = 2  /* fail the run */
} ctdc_action;

/* The `context` of CTDC_TRANSFORM. */
CTDC_API_ void *ctdc_call_context(const ctdc_call *call);

/* Zeroed memory that lasts until the row has been passed on. If it is NULL, the run will end with
 * CTDC_NO_MEMORY, whatever the transform returns. */
CTDC_API_ void *ctdc_call_alloc(ctdc_call *call, size_t size);

/* Fails the run with this message and the row's number. Returns CTDC_STOP. */
CTDC_API_ ctdc_action ctdc_call_fail(ctdc_call *call, const char *format, ...) CTDC_PRINTF_(2, 3);

/* ---- Stages ---- */

/* CTDC_SOURCE(name, &source, RowType[, rule]); the data is pinned under the rule, or `exact`. */
#define CTDC_SOURCE(name, source, type, ...)                                                       \
    _Static_assert(CTDC_POINTS_TO_(source, ctdc_source),                                           \
                   "CTDC_SOURCE starts a pipeline, and needs a pointer to a ctdc_source");         \
    CTDC_DESCRIBE(ctdc_shape_of_##name##_, type);                                                  \
    CTDC_STAGE_(name, CTDC_SOURCE_, type, NULL, &ctdc_shape_of_##name##_, #__VA_ARGS__, (source),  \
                NULL, NULL, 0)

/* CTDC_TRANSFORM(name, previous, function, context, OutputType); calls `function` on each row. */
#define CTDC_TRANSFORM(name, previous, function, context, type)                                    \
    CTDC_FOLLOWS_A_SOURCE_(previous, "CTDC_TRANSFORM");                                            \
    _Static_assert(                                                                                \
        _Generic((function),                                                                       \
                 ctdc_action(*)(const CTDC_ROW_OF_(previous) *, type *, ctdc_call *) : 1,          \
                 default : 0),                                                                     \
        "a transform must be ctdc_action f(const In *, Out *, ctdc_call *), where In is the row "  \
        "type of the previous stage and Out is the declared type");                                \
    CTDC_DESCRIBE(ctdc_shape_of_##name##_, type);                                                  \
    CTDC_STAGE_(name, CTDC_TRANSFORM_, type, &(previous).stage_, &ctdc_shape_of_##name##_, "",     \
                NULL, (void (*)(void))(function), (context), 0)

/* CTDC_PASS_THROUGH(name, previous); says that the rows are meant to go on unchanged. */
#define CTDC_PASS_THROUGH(name, previous)                                                          \
    CTDC_FOLLOWS_A_SOURCE_(previous, "CTDC_PASS_THROUGH");                                         \
    CTDC_STAGE_(name, CTDC_PASS_THROUGH_, CTDC_ROW_OF_(previous), &(previous).stage_,              \
                (previous).stage_.shape, "", NULL, NULL, NULL, 0)

/* CTDC_STEP(name, previous, &step, OutputType[, rule]); its output is pinned like a source's. */
#define CTDC_STEP(name, previous, step, type, ...)                                                 \
    CTDC_FOLLOWS_A_SOURCE_(previous, "CTDC_STEP");                                                 \
    _Static_assert(CTDC_POINTS_TO_(step, ctdc_step),                                               \
                   "CTDC_STEP needs a pointer to a ctdc_step; a pipeline has only one source");    \
    CTDC_DESCRIBE(ctdc_shape_of_##name##_, type);                                                  \
    CTDC_STAGE_(name, CTDC_STEP_, type, &(previous).stage_, &ctdc_shape_of_##name##_,              \
                #__VA_ARGS__, (step), NULL, NULL, 0)

/* CTDC_SINK(name, previous, &sink, mode, Contract, rule); the compiler checks the previous stage's
 * row type against the contract, and the run pins what arrives under the same rule. */
#define CTDC_SINK(name, previous, sink, mode, contract, ...)                                       \
    CTDC_FOLLOWS_A_SOURCE_(previous, "CTDC_SINK");                                                 \
    _Static_assert(CTDC_KIND_OF_(previous) != CTDC_SOURCE_,                                        \
                   "a sink must follow a transform, a step or CTDC_PASS_THROUGH");                 \
    _Static_assert(CTDC_POINTS_TO_(sink, ctdc_sink), "CTDC_SINK needs a pointer to a ctdc_sink");  \
    CTDC_CHECK_(__ctdc_conforms__((CTDC_ROW_OF_(previous) *)0, (contract *)0, #__VA_ARGS__));      \
    CTDC_DESCRIBE(ctdc_shape_of_##name##_, contract);                                              \
    CTDC_STAGE_(name, CTDC_SINK_, contract, &(previous).stage_, &ctdc_shape_of_##name##_,          \
                #__VA_ARGS__, (sink), NULL, NULL, (mode))

/* Runs the pipeline that ends in the sink stage `job`, and gives a ctdc_status. `rows`, a
 * `uint64_t *` that may be NULL, is set to the number of rows published. */
#define CTDC_RUN(job, rows, report)                                                                \
    (CTDC_IS_A_SINK_(job, "CTDC_RUN"), ctdc_run_(&(job).stage_, (rows), (report)))

/* Set `size` to the struct's sizeof, and leave zero what you do not need. */
typedef struct ctdc_run_options {
    size_t size;
    /* Go on past bad rows, to report them all. The run still fails, and publishes nothing. */
    bool all_faults;
    /* Go on past bad rows, write them to this sink, and publish the good rows without them. Its
     * columns are `origin`, `row`, `reasons` and `values`. */
    const ctdc_sink *rejected;
    ctdc_mode rejected_mode;
    uint64_t *rows_rejected;      /* is set to the number of bad rows */
    size_t max_findings;          /* about bad rows, after which they are counted; 0 means 1,000 */
    const char *temporary_folder; /* for rejected rows and unique values; NULL means /tmp */
} ctdc_run_options;

/* As CTDC_RUN, with a pointer to those options. */
#define CTDC_RUN_WITH(job, options, rows, report)                                                  \
    (CTDC_IS_A_SINK_(job, "CTDC_RUN_WITH"),                                                        \
     ctdc_run_with_(&(job).stage_, (options), (rows), (report)))

/* ---- Private. Programs hold these numbers and this struct, so they may only be added to. ---- */

enum {
    CTDC_SOURCE_ = 1,
    CTDC_TRANSFORM_ = 2,
    CTDC_PASS_THROUGH_ = 3,
    CTDC_STEP_ = 4,
    CTDC_SINK_ = 5
};

struct ctdc_stage_ {
    size_t size;
    int kind;
    const struct ctdc_stage_ *previous;
    const ctdc_shape *shape;
    const char *rule;
    const void *connector;
    void (*function)(void);
    void *context;
    int mode;
};

CTDC_API_ CTDC_MUST_USE_ ctdc_status ctdc_run_(const struct ctdc_stage_ *sink, uint64_t *rows,
                                               ctdc_report **report);

CTDC_API_ CTDC_MUST_USE_ ctdc_status ctdc_run_with_(const struct ctdc_stage_ *sink,
                                                    const ctdc_run_options *options, uint64_t *rows,
                                                    ctdc_report **report);

#define CTDC_STAGE_(name, kind, type, ...)                                                         \
    const struct {                                                                                 \
        struct ctdc_stage_ stage_;                                                                 \
        type *row_of_a_ctdc_stage_;                                                                \
        char (*kind_of_a_ctdc_stage_)[kind];                                                       \
    } name = {{sizeof(struct ctdc_stage_), kind, __VA_ARGS__}, NULL, NULL}

#define CTDC_KIND_OF_(stage) sizeof *(stage).kind_of_a_ctdc_stage_
#define CTDC_ROW_OF_(stage) __typeof__(*(stage).row_of_a_ctdc_stage_)
#define CTDC_POINTS_TO_(pointer, type)                                                             \
    _Generic((pointer), type * : 1, const type * : 1, default : 0)
#define CTDC_IS_A_SINK_(job, macro)                                                                \
    (void)sizeof(struct {                                                                          \
        _Static_assert(CTDC_KIND_OF_(job) == CTDC_SINK_, macro " needs a stage from CTDC_SINK");   \
        char unused_;                                                                              \
    })
#define CTDC_FOLLOWS_A_SOURCE_(previous, macro)                                                    \
    _Static_assert(CTDC_KIND_OF_(previous) != CTDC_SINK_, macro " cannot follow a sink")

#ifdef __cplusplus
}
#endif

#endif
