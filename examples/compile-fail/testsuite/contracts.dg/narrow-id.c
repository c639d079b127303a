/* A 32-bit id must never be accepted. */
#include "../../customer.h"

struct CTDC_CONTRACT(struct customer, backward) row {
    int32_t id; /* { dg-error {field 'id' is int32, expected int64} } */
    char email[64];
};
