/* A customer record across versions: add a field, tighten the check, and retire the old contract.
 */
#include <ctdc.h>
#include <stdint.h>

struct customer_v1 {
    int64_t id;
    const char *email;
};

/* Step 1. The new field has a default, so a producer of version 1 still conforms to version 2. */
struct customer_v2 {
    int64_t id;
    const char *email;
    int32_t age CTDC_DEFAULT(0);
};

struct CTDC_CONTRACT(struct customer_v2, backward) old_signup {
    int64_t id;
    char email[64];
};

/* Step 2. A producer that has the field is held to `exact`, and still serves the old readers. */
struct CTDC_CONTRACT(struct customer_v2, exact) CTDC_CONTRACT(struct customer_v1, backward) signup {
    int64_t id;
    char email[64];
    int32_t age;
};

/* This becomes an error on the day that the last old producer catches up. */
CTDC_EXPECT_DRIFT(struct old_signup, struct customer_v2, exact);

/* Step 3. Whoever still names the old contract gets a warning. */
typedef struct customer_v1 old_customer __attribute__((deprecated("use struct customer_v2")));

#ifdef STRAGGLER
CTDC_CONFORMS(struct old_signup, old_customer, exact);
#endif
