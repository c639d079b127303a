/* Scopes: see scope.h. */
#include "adbc/base/scope.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct ctd_cleanup {
    struct ctd_cleanup *older;
    void (*release)(void *object);
    void *object;
};

struct call {
    ctd_scope_body_fn *body;
    void *argument;
};

struct scratch {
    struct ctd_arena arena;
    struct ctd_scope *scope;
};

static ctdc_status call_body(struct ctd_arena *arena, void *context, ctdc_report **report)
{
    (void)report;
    const struct call *call = context;
    call->body((struct ctd_scope *)arena, call->argument);
    return CTDC_OK;
}

static ctdc_status open_like(const struct ctd_scope *model, bool lives_on, ctd_scope_body_fn *body,
                             void *argument)
{
    struct ctd_scope *scope = malloc(sizeof *scope);
    if (!scope)
        return ctdc_report_add(model->report, CTDC_NO_MEMORY, NULL, 0, "out of memory");
    *scope = *model;
    scope->cleanups = NULL;
    ctd_guard_init(&scope->guard);
    const ctdc_status status = ctd_scope_run(scope, body, argument);
    if (status != CTDC_OK || !lives_on)
        ctd_scope_free(scope);
    return status;
}

ctdc_status ctd_scope_open(ctdc_report **report, ctd_scope_body_fn *body, void *argument)
{
    return open_like(&(struct ctd_scope){.report = report}, true, body, argument);
}

ctdc_status ctd_scope_once(ctdc_report **report, ctd_scope_body_fn *body, void *argument)
{
    return open_like(&(struct ctd_scope){.report = report}, false, body, argument);
}

void ctd_scope_branch(struct ctd_scope *outer, ctd_scope_body_fn *body, void *argument)
{
    ctd_scope_require(outer, open_like(outer, true, body, argument));
}

ctdc_status ctd_scope_run(struct ctd_scope *scope, ctd_scope_body_fn *body, void *argument)
{
    return ctd_guard_run(&scope->guard, call_body, &(struct call){body, argument}, scope->report);
}

void ctd_scope_free(struct ctd_scope *scope)
{
    for (const struct ctd_cleanup *cleanup = scope->cleanups; cleanup; cleanup = cleanup->older)
        cleanup->release(cleanup->object);
    ctd_arena_release(&scope->arena);
    free(scope);
}

static _Noreturn void scratch_is_full(struct ctd_arena *arena)
{
    ctd_guard_abandon(&((struct scratch *)arena)->scope->guard, CTDC_OK);
}

static void release_scratch(void *object)
{
    ctd_arena_release(object);
}

struct ctd_arena *ctd_scope_scratch(struct ctd_scope *scope)
{
    struct scratch *scratch = ctd_scope_own(scope, sizeof *scratch, release_scratch);
    ctd_arena_init(&scratch->arena, NULL, 0, scratch_is_full);
    scratch->scope = scope;
    return &scratch->arena;
}

void *ctd_scope_own(struct ctd_scope *scope, size_t size, void (*release)(void *object))
{
    void *object = ctd_alloc(&scope->arena, 1, size);
    struct ctd_cleanup *cleanup = ctd_alloc(&scope->arena, 1, sizeof *cleanup);
    *cleanup = (struct ctd_cleanup){scope->cleanups, release, object};
    scope->cleanups = cleanup;
    return object;
}

static void release_schema(void *object)
{
    struct ArrowSchema *schema = object;
    if (schema->release)
        schema->release(schema);
}

static void release_array(void *object)
{
    struct ArrowArray *array = object;
    if (array->release)
        array->release(array);
}

static void release_stream(void *object)
{
    struct ArrowArrayStream *stream = object;
    if (stream->release)
        stream->release(stream);
}

static void free_report(void *object)
{
    ctdc_report_free(*(ctdc_report **)object);
}

static void close_descriptor(void *object)
{
    const int *descriptor = object;
    if (*descriptor >= 0)
        (void)close(*descriptor);
}

struct ArrowSchema *ctd_scope_schema(struct ctd_scope *scope)
{
    return ctd_scope_own(scope, sizeof(struct ArrowSchema), release_schema);
}

struct ArrowArray *ctd_scope_array(struct ctd_scope *scope)
{
    return ctd_scope_own(scope, sizeof(struct ArrowArray), release_array);
}

struct ArrowArrayStream *ctd_scope_stream(struct ctd_scope *scope)
{
    return ctd_scope_own(scope, sizeof(struct ArrowArrayStream), release_stream);
}

ctdc_report **ctd_scope_report(struct ctd_scope *scope)
{
    return ctd_scope_own(scope, sizeof(ctdc_report *), free_report);
}

int *ctd_scope_descriptor(struct ctd_scope *scope)
{
    int *descriptor = ctd_scope_own(scope, sizeof *descriptor, close_descriptor);
    *descriptor = -1;
    return descriptor;
}

void ctd_scope_fail(struct ctd_scope *scope, ctdc_status status, const char *format, ...)
{
    struct ctd_text text = {.arena = &scope->arena};
    if (scope->subject)
        ctd_text_printf(&text, "%s: ", scope->subject);
    va_list arguments;
    va_start(arguments, format);
    ctd_text_vprintf(&text, format, arguments);
    va_end(arguments);
    ctd_guard_abandon(&scope->guard, ctdc_report_add(scope->report, status, NULL, 0, "%s",
                                                     ctd_text_string(&text)));
}

void ctd_scope_fail_at(struct ctd_scope *scope, ctdc_status status, const char *path, uint64_t row,
                       const char *format, ...)
{
    struct ctd_text text = {.arena = &scope->arena};
    va_list arguments;
    va_start(arguments, format);
    ctd_text_vprintf(&text, format, arguments);
    va_end(arguments);
    ctd_guard_abandon(&scope->guard, ctdc_report_add(scope->report, status, path, row, "of %s %s",
                                                     scope->subject, ctd_text_string(&text)));
}

void ctd_scope_refuse_at(struct ctd_scope *scope, ctdc_status status, const char *path,
                         uint64_t row, const char *format, ...)
{
    struct ctd_text text = {.arena = &scope->arena};
    va_list arguments;
    va_start(arguments, format);
    ctd_text_vprintf(&text, format, arguments);
    va_end(arguments);
    if (!scope->faults && path)
        ctd_scope_fail_at(scope, status, path, row, "%s", text.bytes);
    if (!scope->faults)
        ctd_scope_fail(scope, status, "row %" PRIu64 " %s", row, text.bytes);
    status = ctdc_report_add(scope->faults, CTDC_BAD_VALUE, path, row, "%s", text.bytes);
    if (status != CTDC_BAD_VALUE)
        ctd_scope_fail(scope, status, "out of memory");
}

void ctd_scope_fail_errno(struct ctd_scope *scope, const char *action)
{
    char cause[128] = "";
    (void)strerror_r(errno, cause, sizeof cause);
    ctd_scope_fail(scope, CTDC_FAILED, "cannot %s: %s", action, cause);
}

void ctd_scope_require(struct ctd_scope *scope, ctdc_status status)
{
    if (status != CTDC_OK)
        ctd_guard_abandon(&scope->guard, status);
}

void ctd_scope_keep(struct ctd_scope *scope, ctdc_report **report, const ctdc_finding *finding)
{
    if (finding->status == CTDC_NO_MEMORY || ctdc_report_keep_(report, finding) == CTDC_NO_MEMORY)
        ctd_scope_fail(scope, CTDC_NO_MEMORY, "out of memory");
}

/* A larger struct comes from a later header, and is fine as long as it uses nothing new. */
void *ctd_scope_options(struct ctd_scope *scope, const void *given, size_t first_size, size_t size,
                        const char *type)
{
    const size_t *given_size = given;
    if (!given || *given_size < first_size)
        ctd_scope_fail(scope, CTDC_INVALID, "a %s needs .size = sizeof(%s)", type, type);
    for (size_t i = size; i < *given_size; i++)
        if (((const char *)given)[i])
            ctd_scope_fail(scope, CTDC_INVALID, "this %s needs a later libctdc-adbc", type);
    return memcpy(ctd_alloc(&scope->arena, 1, size), given,
                  *given_size < size ? *given_size : size);
}
