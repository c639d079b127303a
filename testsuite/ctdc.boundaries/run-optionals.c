/* Each form of an optional field feeds each other form. */
/* { dg-do run } */
#include <assert.h>
#include <ctdc.h>
#include <stdbool.h>
#include <string.h>

struct point {
    int x, y;
};

struct by_flag {
    bool has;
    int n CTDC_PRESENT_IF(has);
    unsigned has_at : 1;
    struct point at CTDC_PRESENT_IF(has_at);
};
struct by_maybe {
    CTDC_MAYBE(int)
    n;
    CTDC_MAYBE(struct point)
    at;
};
struct by_pointer {
    const int *n CTDC_OPTIONAL;
    const struct point *at CTDC_OPTIONAL;
    const char *unfed CTDC_OPTIONAL;
};
struct by_default {
    int n CTDC_DEFAULT(-1);
};
struct required {
    const struct point *at;
};
struct embedded {
    struct point at;
};

static void round_trip(bool present)
{
    struct by_flag flag = {present, 5, present, {1, 2}};
    struct by_maybe maybe;
    struct by_pointer pointer;
    struct by_default filled;
    memset(&maybe, 1, sizeof maybe);
    memset(&pointer, 1, sizeof pointer);
    CTDC_CONVERT(&maybe, &flag, exact);
    assert(maybe.n.present == present && maybe.n.value == 5 * present);
    CTDC_CONVERT(&pointer, &maybe, backward);
    assert(pointer.n == (present ? &maybe.n.value : NULL) && !pointer.unfed);
    assert(pointer.at == (present ? &maybe.at.value : NULL));
    memset(&flag, 1, sizeof flag);
    CTDC_CONVERT(&flag, &pointer, backward);
    assert(flag.has == present && flag.n == 5 * present);
    assert(flag.has_at == present && flag.at.y == 2 * present);
    CTDC_CONVERT(&filled, &flag, backward);
    assert(filled.n == (present ? 5 : -1));
}

int main(void)
{
    round_trip(true);
    round_trip(false);

    const struct point point = {3, 4};
    struct required from = {&point};
    struct embedded to;
    assert(CTDC_CONVERT(&to, &from, exact) && to.at.y == 4);
    from.at = NULL;
    assert(!CTDC_CONVERT(&to, &from, exact) && to.at.y == 0);
    return 0;
}
