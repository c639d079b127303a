/* What ctdc cannot model is an error with its path, even under `warn`. */
#include <ctdc.h>

struct contract {
    int id;
    int (*rows)[4];
};

void variable_length(int n)
{
    struct producer {
        int id;
        int (*rows)[n]; /* { dg-error {cannot check 'struct producer'.*field 'rows' is a variable-length array, which ctdc cannot model \[ctdc-unsupported\]} } */
    };
    CTDC_CONFORMS(struct producer, struct contract, exact, warn);
    CTDC_CONFORMS(struct producer, struct contract, exact, ignore(rows)); /* { dg-bogus {ctdc} } */
    CTDC_DESCRIBE(shape, struct producer);                                /* { dg-error {cannot describe 'struct producer': field 'rows' is a variable-length array} } */
    (void)shape;
}
