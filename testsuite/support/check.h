/* Assertions for test programs. Each prints the line that the DejaGnu driver reads. */
#ifndef TESTSUITE_CHECK_H
#define TESTSUITE_CHECK_H

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

static inline bool check(const char *name, bool holds)
{
    printf("%s: %s\n", holds ? "PASS" : "FAIL", name);
    (void)fflush(stdout);
    return holds;
}

/* NULL equals only NULL. */
static inline bool check_text(const char *name, const char *actual, const char *expected)
{
    const bool holds = actual && expected ? !strcmp(actual, expected) : actual == expected;
    if (!holds)
        printf("expected: %s\n  actual: %s\n", expected ? expected : "(null)",
               actual ? actual : "(null)");
    return check(name, holds);
}

#define CHECK(condition) check(#condition, (condition))

#endif
