/* Structs of one layout are copied as a block, but never over a field that takes no part. */
/* { dg-do run } */
#include <assert.h>
#include <ctdc.h>

struct source {
    int a;
    int b;
};
struct destination {
    int a;
    int b CTDC_IGNORE;
};

int main(void)
{
    const struct source from = {1, 2};
    struct destination to = {0, 7};
    CTDC_CONVERT(&to, &from, exact);
    assert(to.a == 1 && to.b == 7);
    return 0;
}
