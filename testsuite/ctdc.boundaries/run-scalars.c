/* Scalars, bit-fields, packing, defaults, renames, and fields that are left alone. */
/* { dg-do run } */
#include <assert.h>
#include <ctdc.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

struct __attribute__((packed)) source {
    char first;
    int32_t amt;
    float ratio;
    int on CTDC_BOOLEAN;
    int small : 3;
    struct {
        uint8_t hidden;
    };
    CTDC_DECIMAL(9, 2)
    price;
    int unused;
};

enum level {
    LOW,
    HIGH
};

struct destination {
    int64_t amount;
    double ratio;
    bool on;
    int small : 5;
    uint8_t hidden : 8;
    CTDC_DECIMAL(18, 2)
    price;
    CTDC_DECIMAL(9, 2)
    fee CTDC_DEFAULT(-250);
    int mine CTDC_IGNORE;
    int spare CTDC_RESERVED;
    enum level level CTDC_DEFAULT(HIGH);
    double weight CTDC_DEFAULT(0.1);
    char unit[8] CTDC_DEFAULT("kg");
    const char *label CTDC_DEFAULT("none");
    CTDC_LIST(int)
    tags CTDC_DEFAULT(0);
    CTDC_MAYBE(int)
    retries CTDC_DEFAULT(3);
};

struct pair {
    int x, y;
};
struct other_pair {
    int first, second;
};

static int calls;

static struct pair *counted(struct pair *pair)
{
    calls++;
    return pair;
}

int main(void)
{
    const struct source from = {'x', -7, 0.5F, 256, -4, {200}, {1999, 0}, 1};
    struct destination to;
    memset(&to, 0x55, sizeof to);
    assert(CTDC_CONVERT(&to, &from, backward, widen, rename(amt=amount)));
    assert(to.amount == -7 && to.ratio == 0.5 && to.on && to.small == -4 && to.hidden == 200);
    assert(to.price.low == 1999 && to.price.high == 0);
    assert((int64_t)to.fee.low == -250 && to.fee.high == -1);
    assert(to.mine == 0x55555555 && to.spare == 0x55555555);
    assert(to.level == HIGH && to.weight == 0.1 && !memcmp(to.unit, "kg\0\0\0\0\0", 8));
    assert(!strcmp(to.label, "none") && !to.tags.items && !to.tags.count);
    assert(to.retries.present && to.retries.value == 3);

    struct pair a = {1, 2};
    struct pair b;
    struct other_pair c;
    CTDC_CONVERT(counted(&b), counted(&a), exact, rename(x=y, y=x));
    assert(calls == 2 && b.x == 2 && b.y == 1);
    CTDC_CONVERT(&c, &a, exact_by_position);
    assert(c.first == 1 && c.second == 2);
    return 0;
}
