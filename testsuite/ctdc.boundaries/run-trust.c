/* CTDC_TRUST is its argument, evaluated once. */
/* { dg-do run } */
#include <ctdc.h>

struct header {
    int kind;
};

static int kind_of(const void *message) CTDC_ACCEPTS(1, struct header, layout);

static int kind_of(const void *message)
{
    return ((const struct header *)message)->kind;
}

int main(void)
{
    const struct header headers[2] = {{4}, {5}};
    const void *raw[2] = {&headers[0], &headers[1]};
    int next = 0;
    /* NOLINTNEXTLINE(bugprone-macro-repeated-side-effects): this shows that they are not */
    const int first = kind_of(CTDC_TRUST(raw[next++]));
    return !(first == 4 && next == 1 && kind_of(&headers[1]) == 5);
}
