/* Every place where a contract may go is checked, whatever the order of definitions. */
#include <ctdc.h>

struct CTDC_CONTRACT(struct later, exact) before_tag {
    long id; /* { dg-error {'struct before_tag' breaks contract 'struct later'.*field 'id' is int64} } */
};

struct after_brace {
    long id; /* { dg-error {'struct after_brace' breaks.*field 'id'} } */
} CTDC_CONTRACT(struct later, exact);

typedef struct {
    long id; /* { dg-error {'on_typedef' breaks.*field 'id'} } */
} on_typedef CTDC_CONTRACT(struct later, exact);

typedef struct CTDC_CONTRACT(struct later, exact) {
    long id; /* { dg-error {'unnamed_t' breaks.*field 'id'} } */
} unnamed_t;

struct CTDC_CONTRACT(struct later, backward) CTDC_CONTRACT(struct other, backward) several {
    int id; /* { dg-error {breaks contract 'struct other'.*field 'id'} } */
    /* { dg-bogus {struct later} .-1 } */
};

struct __attribute__((ctdc_contract("later", "exact"))) raw_by_tag {
    long id; /* { dg-error {'struct raw_by_tag' breaks contract 'struct later'.*field 'id'} } */
};

struct __attribute__((ctdc_contract("later_t", "exact"))) raw_by_typedef {
    long id; /* { dg-error {breaks contract 'later_t'.*field 'id'} } */
};

struct __attribute__((ctdc_contract("struct later", "Exact_Ordered"))) raw_and_fine {
    int id; /* { dg-bogus {ctdc} } */
};

void at_block_scope(void)
{
    struct other {
        char id;
    };
    struct __attribute__((ctdc_contract("other", "exact"))) local {
        short id; /* { dg-error {'struct local' breaks.*is int16, expected char} } */
    };
    CTDC_CONFORMS(struct other, struct other, exact);
    CTDC_EXPECT_DRIFT(struct local, struct other, exact);
}

typedef struct later {
    int id;
} later_t;
struct other {
    short id;
};
