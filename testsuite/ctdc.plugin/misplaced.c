/* A contract that could not be checked is one error, even where GCC drops the attribute. */
/* { dg-options "-Wno-attributes" } */
#include <ctdc.h>

struct contract {
    int id;
};
struct plain {
    int id;
};
typedef struct {
    long id;
} plain;

CTDC_CONTRACT(struct contract, exact) /* { dg-error {GCC ignores CTDC_CONTRACT here.*\[ctdc-usage\]} } */
struct first {
    int id;
};

struct CTDC_CONTRACT(struct contract, exact) forward;                /* { dg-error {GCC ignores CTDC_CONTRACT here} } */
struct CTDC_CONTRACT(struct contract, exact) plain variable;         /* { dg-error {GCC ignores CTDC_CONTRACT here} } */
struct plain another CTDC_CONTRACT(struct contract, exact);          /* { dg-error {a contract belongs on a struct or a typedef} } */
typedef struct plain *pointer CTDC_CONTRACT(struct contract, exact); /* { dg-error {producer 'pointer' is not a struct, union or enum} } */

struct CTDC_CONTRACT(struct contract, exact) fine { /* { dg-bogus {ctdc} } */
    int id;
};

struct CTDC_CONTRACT(struct contract) no_policy { /* { dg-error {a rule must begin with a policy} } */
    int id;
};

struct __attribute__((ctdc_contract("contract"))) one_argument { /* { dg-error {takes two strings, a contract and a rule} } */
    int id;
};

struct __attribute__((ctdc_contract("nowhere", "exact"))) unknown { /* { dg-error {contract 'nowhere' is never defined} } */
    int id;
};

struct __attribute__((ctdc_contract("plain", "exact"))) ambiguous { /* { dg-error {'plain' is both a tag and a typedef of another type} } */
    int id;
};

int marked CTDC_OPTIONAL; /* { dg-error {CTDC_OPTIONAL must follow the name of a field} } */

struct unchecked {
    int *items CTDC_COUNTED_BY(count); /* { dg-error {field 'items' has no sibling 'count' to be its count} } */
};
