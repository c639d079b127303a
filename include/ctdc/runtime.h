/* libctdc: reports, checks of one shape against another, and shapes as text.
 *
 * The library has no global state, and never prints or exits. Threads may share anything that a
 * function takes as const. Names that end in an underscore are not for use.
 *
 * SPDX-License-Identifier: MIT */
#ifndef CTDC_RUNTIME_H_
#define CTDC_RUNTIME_H_

#include <ctdc.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __GNUC__
#define CTDC_API_ __attribute__((__visibility__("default")))
#define CTDC_MUST_USE_ __attribute__((__warn_unused_result__))
#define CTDC_PRINTF_(format, first) __attribute__((__format__(__printf__, format, first)))
#else
#define CTDC_API_
#define CTDC_MUST_USE_
#define CTDC_PRINTF_(format, first)
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef enum ctdc_status {
    CTDC_OK = 0,
    /* Verdicts: the check was made, and the answer is no. */
    CTDC_DRIFT = 1,     /* a shape or a schema breaks the contract */
    CTDC_BAD_VALUE = 2, /* a value does not fit its field */
    /* Failures: there is no verdict. */
    CTDC_INVALID = 3, /* a wrong rule or argument, damaged input, or an unsupported type */
    CTDC_FAILED = 4,  /* a source, transform, step or sink failed */
    CTDC_NO_MEMORY = 5
} ctdc_status;

/* ---- Reports ----
 *
 * A function that can fail takes `ctdc_report **report` last. Start with a null `ctdc_report *` and
 * pass its address: a report is made when there is something to say, and later calls add to it.
 * Warnings may come with CTDC_OK, so always free it. Pass NULL to learn only the status. */
typedef struct ctdc_report ctdc_report;

/* Owned by its report. Later versions may add members at the end. */
typedef struct ctdc_finding {
    ctdc_status status;  /* CTDC_OK for a warning */
    const char *kind;    /* the KIND of `[ctdc-KIND]`: "missing", "type", "value"... */
    const char *path;    /* "items[].price"; empty if it is about no one field */
    uint64_t row;        /* counted from 1; 0 if it is about no one row */
    const char *message; /* stands on its own, and ends in the tag */
} ctdc_finding;

/* These three take NULL as an empty report. */
CTDC_API_ void ctdc_report_free(ctdc_report *report);

/* The finding at `index`, or NULL past the last. */
CTDC_API_ const ctdc_finding *ctdc_report_finding(const ctdc_report *report, size_t index);

/* Every message, each on a line that ends in a newline. Valid until the report next changes. */
CTDC_API_ const char *ctdc_report_text(const ctdc_report *report);

/* Adds a finding, for those who write a source, step or sink, and returns `status`, or
 * CTDC_NO_MEMORY if it cannot. The message is "row ROW: field 'PATH' TEXT [ctdc-KIND]", less the
 * row if it is 0 and the field if `path` is NULL. The kind follows from the status: warning, drift,
 * value, usage, failed or memory. */
CTDC_API_ ctdc_status ctdc_report_add(ctdc_report **report, ctdc_status status, const char *path,
                                      uint64_t row, const char *format, ...) CTDC_PRINTF_(5, 6);

/* ---- Shapes, which come from CTDC_DESCRIBE or from text ---- */

/* Checks as the compiler would, under any rule: "layout_prefix", "backward, rename(a=b)". */
CTDC_API_ CTDC_MUST_USE_ ctdc_status ctdc_check(const ctdc_shape *producer,
                                                const ctdc_shape *contract, const char *rule,
                                                ctdc_report **report);

/* The shape, with every type that it reaches, as lock text. Release `*text` with free(). */
CTDC_API_ CTDC_MUST_USE_ ctdc_status ctdc_shape_to_text(const ctdc_shape *shape, char **text,
                                                        ctdc_report **report);

/* Reads such text, which need not be trusted. Release `*shape` with ctdc_shape_free. */
CTDC_API_ CTDC_MUST_USE_ ctdc_status ctdc_shape_from_text(const char *text, ctdc_shape **shape,
                                                          ctdc_report **report);
CTDC_API_ void ctdc_shape_free(ctdc_shape *shape);

#ifdef __cplusplus
}
#endif

#endif
