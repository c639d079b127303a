/* CTDC_EXPECT_DRIFT wants real drift: a check that cannot be made does not count. */
#include <ctdc.h>

struct one {
    int a;
};
struct two {
    int a, b;
};

CTDC_EXPECT_DRIFT(struct two, struct one, exact);            /* { dg-bogus {ctdc} } */
CTDC_EXPECT_DRIFT(struct two, struct one, backward);         /* { dg-error {expected drift, but 'struct two' conforms to contract 'struct one' \(backward\)} } */
CTDC_EXPECT_DRIFT(struct two, struct one, exact, ignore(c)); /* { dg-error {'c' names no field of either type \[ctdc-usage\]} } */
CTDC_EXPECT_DRIFT(struct two, struct none, exact);           /* { dg-error {contract 'struct none' is never defined} } */
