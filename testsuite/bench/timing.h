/* For benchmarks in C: the process's own CPU time, of which they keep the best. */
#ifndef TESTSUITE_TIMING_H
#define TESTSUITE_TIMING_H

#include <stdbool.h>
#include <time.h>

static inline double cpu_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static inline double least(double left, double right)
{
    return left < right ? left : right;
}

static inline const char *verdict(bool is_met)
{
    return is_met ? "met" : "MISSED";
}

#endif
