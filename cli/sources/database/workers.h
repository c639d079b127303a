/* Runs jobs in parallel, each in a copy of this process, and takes their results in order. */
#ifndef CLI_DATABASE_WORKERS_H
#define CLI_DATABASE_WORKERS_H

#include "cli/base/files.h"

#include <stdint.h>

enum {
    OUTPUTS_OF_A_JOB = 2
};

struct jobs {
    uint32_t count;
    void *context;
    /* In the copy. It may change its folder, and may fail the command. */
    void (*run)(void *context, uint32_t job, struct contents outputs[OUTPUTS_OF_A_JOB]);
    /* Back here. The outputs last only for the call. */
    void (*take)(void *context, uint32_t job, const struct contents outputs[OUTPUTS_OF_A_JOB]);
};

/* Returns the first job that failed, or else their count. */
uint32_t run_jobs(const struct jobs *jobs);

#endif
