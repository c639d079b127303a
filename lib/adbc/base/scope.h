/* Scopes: memory and handles that are released together, and failures that unwind to their owner.
 *
 * A failure never unwinds through an engine: each callback that one calls runs its own scope. */
#ifndef CTD_ADBC_SCOPE_H
#define CTD_ADBC_SCOPE_H

#include "core/base/text.h"
#include "runtime/guard.h"

#include <ctdc/connector.h>

struct ctd_scope {
    union {
        struct ctd_guard guard;
        struct ctd_arena arena; /* the guard's */
    };
    ctdc_report **report;
    const char *subject;  /* the file or table that messages are about */
    ctdc_report **faults; /* if set, the scope goes on past a bad row, and reports it here */
    bool reads_all;       /* a source also reads the columns that feed no field */
    bool drops_values;    /* they are checked, and then go nowhere */
    struct ctd_cleanup *cleanups;
};

typedef void ctd_scope_body_fn(struct ctd_scope *scope, void *argument);

/* Runs `body` in a new scope. If it succeeds, the scope lives on in what `body` made. */
ctdc_status ctd_scope_open(ctdc_report **report, ctd_scope_body_fn *body, void *argument);

/* The same, but the scope is freed in any case. */
ctdc_status ctd_scope_once(ctdc_report **report, ctd_scope_body_fn *body, void *argument);

/* The same as the first, for a part of the work of `outer`, such as one batch. The new scope has
 * its subject and its settings, and if it fails, so does `outer`. */
void ctd_scope_branch(struct ctd_scope *outer, ctd_scope_body_fn *body, void *argument);

ctdc_status ctd_scope_run(struct ctd_scope *scope, ctd_scope_body_fn *body, void *argument);
void ctd_scope_free(struct ctd_scope *scope);

/* An arena that goes with the scope, and may be released any number of times before that. */
struct ctd_arena *ctd_scope_scratch(struct ctd_scope *scope);

/* A zeroed object that is given to `release` when the scope is freed, the newest first. */
void *ctd_scope_own(struct ctd_scope *scope, size_t size, void (*release)(void *object));

/* Each is blank, and is released with the scope if it has been filled in. */
struct ArrowSchema *ctd_scope_schema(struct ctd_scope *scope);
struct ArrowArray *ctd_scope_array(struct ctd_scope *scope);
struct ArrowArrayStream *ctd_scope_stream(struct ctd_scope *scope);
ctdc_report **ctd_scope_report(struct ctd_scope *scope);
int *ctd_scope_descriptor(struct ctd_scope *scope); /* blank is -1 */

/* Fails with "SUBJECT: TEXT". */
_Noreturn void ctd_scope_fail(struct ctd_scope *scope, ctdc_status status, const char *format, ...)
    CTD_PRINTF(3, 4);

/* Fails with "row ROW: field 'PATH' of SUBJECT TEXT". */
_Noreturn void ctd_scope_fail_at(struct ctd_scope *scope, ctdc_status status, const char *path,
                                 uint64_t row, const char *format, ...) CTD_PRINTF(5, 6);

/* The same for a bad row, where `path` may be NULL. If the scope goes on, it is reported as a bad
 * value, and this returns. */
void ctd_scope_refuse_at(struct ctd_scope *scope, ctdc_status status, const char *path,
                         uint64_t row, const char *format, ...) CTD_PRINTF(5, 6);

/* Fails with "SUBJECT: cannot ACTION: " and the text of errno. */
_Noreturn void ctd_scope_fail_errno(struct ctd_scope *scope, const char *action);

/* Fails unless `status`, which has been reported already, is CTDC_OK. */
void ctd_scope_require(struct ctd_scope *scope, ctdc_status status);

/* Adds a finding to `report`, and fails only if memory runs out. */
void ctd_scope_keep(struct ctd_scope *scope, ctdc_report **report, const ctdc_finding *finding);

/* A copy of the user's struct `given`, which begins with its size, as `size` bytes. In its first
 * release it had `first_size`. */
void *ctd_scope_options(struct ctd_scope *scope, const void *given, size_t first_size, size_t size,
                        const char *type);

#endif
