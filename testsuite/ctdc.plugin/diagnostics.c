/* An error is at the producer's field, with notes at the contract's field and at the check. */
#include <ctdc.h>
#include <stdint.h>

struct address {
    const char *zip; /* { dg-note {the contract's member is declared here} } */
};
struct customer {
    int64_t amount; /* { dg-note {the contract's member is declared here} } */
    struct address address;
};

struct row_address {
    int32_t zip; /* { dg-error {'struct row' breaks contract 'struct customer' \(exact\): field 'address.zip' is int32, expected string \[ctdc-type\]} } */
};
struct row {     /* { dg-error {missing field 'amount' \(int64\) \[ctdc-missing\]} } */
    int64_t amt; /* { dg-error {extra field 'amt' \(int64\) \[ctdc-extra\]} } */
    /* { dg-note {'amt' looks like a new name for 'amount'} .-1 } */
    struct row_address address;
} CTDC_CONTRACT(struct customer, exact); /* { dg-note {checked here} } */

struct fine {
    int64_t amount; /* { dg-bogus {ctdc} } */
    struct address address;
} CTDC_CONTRACT(struct customer, exact);
