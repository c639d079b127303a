#include <ctdc.h>

struct customer {
    long id;
    long amount;
};

struct CTDC_CONTRACT(struct customer, backward) row {
    long id;
    long amt;
};
