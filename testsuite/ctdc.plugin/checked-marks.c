/* Marks that are checked once their struct is complete: one that suits, and one that does not. */
#include <ctdc.h>

struct fits {
    int count CTDC_DEFAULT(1);
};

struct does_not_fit {
    int count CTDC_DEFAULT("one"); /* { dg-error {field 'count' has the default "one"} } */
};
