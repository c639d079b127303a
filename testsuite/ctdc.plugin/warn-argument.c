/* The plugin's argument turns drift into warnings, but not misuse. */
/* { dg-options "-fplugin-arg-ctdc-warn" } */
#include <ctdc.h>

struct contract {
    int id;
};
struct producer {
    long id; /* { dg-warning {field 'id' is int64, expected int32 \[ctdc-type\]} } */
};

CTDC_CONFORMS(struct producer, struct contract, exact);
CTDC_CONFORMS(struct producer, struct contract, exactly); /* { dg-error {unknown policy 'exactly'} } */
