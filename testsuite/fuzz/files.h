/* What the targets that read a file of data share. */
#ifndef TESTSUITE_FUZZ_FILES_H
#define TESTSUITE_FUZZ_FILES_H

#include "fuzz.h"

#include "adbc/base/scope.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* An open file that holds the input, until the next call. */
static inline int file_of(struct input input)
{
    static int descriptor;
    descriptor = descriptor ? descriptor : memfd_create("input", 0);
    require(!ftruncate(descriptor, 0) &&
                pwrite(descriptor, input.at, input.length, 0) == (ssize_t)input.length,
            "the input cannot be saved");
    return descriptor;
}

/* Runs `body` in a scope. Returns NULL, or why that failed, which must be one line. */
static inline const char *failure_of(ctd_scope_body_fn *body, void *argument)
{
    ctdc_report *report = NULL;
    const char *message = NULL;
    const ctdc_status status = ctd_scope_once(&report, body, argument);
    const ctdc_finding *finding;
    for (size_t i = 0; status && (finding = ctdc_report_finding(report, i)); i++)
        message = ctd_format(&fuzz_arena, "%s", finding->message);
    require(!status || (message && !strchr(message, '\n')), "a failure is not one line");
    ctdc_report_free(report);
    return message;
}

#endif
