/* Counts the allocations of a program that is linked with --wrap, and fails them on demand. */
#ifndef TESTSUITE_ALLOCATIONS_H
#define TESTSUITE_ALLOCATIONS_H

#include <stdatomic.h>

struct allocations {
    atomic_long made;
    atomic_long live;
    long first_failure; /* `made` counts from 1; those from here to the last fail */
    long last_failure;
};

extern struct allocations allocations;

#endif
