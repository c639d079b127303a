/* Producers that are older than the field `age` must go on compiling. */
#include "../../customer.h"

struct CTDC_CONTRACT(struct customer, backward) row {
    int64_t id;
    char email[64];
};
