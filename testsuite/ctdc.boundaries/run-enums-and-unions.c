/* Enumerators map by name, and a union is copied only where no arm has to be guessed. */
/* { dg-do run } */
#include <assert.h>
#include <ctdc.h>
#include <string.h>

enum old_job {
    OLD_COPY,
    OLD_MOVE,
    OLD_LAST = OLD_MOVE
};
enum new_job {
    NEW_LINK = -1,
    NEW_MOVE,
    NEW_COPY,
    NEW_LAST = NEW_MOVE
};

struct old_row {
    enum old_job plain, with_default, maybe, same;
};
struct new_row {
    enum new_job plain : 4;
    enum new_job with_default CTDC_DEFAULT(NEW_COPY);
    CTDC_MAYBE(enum new_job)
    maybe;
    enum old_job same;
};

struct old_value {
    char kind;
    union {
        int i;
        double d;
    } as;
    union {
        int speed;
        int pace;
    };
};
struct new_value {
    int speed;
    union {
        double d;
        int i;
        char more[16];
    } as;
};

enum old_bill_state {
    V1_PARTLY_PAID
};
enum new_bill_state {
    V2_PAID,
    V2_PARTLY_PAID
};
struct old_bill {
    enum old_bill_state state;
};
struct new_bill {
    enum new_bill_state state;
};

int main(void)
{
    struct old_row from = {OLD_COPY, OLD_MOVE, OLD_COPY, OLD_MOVE};
    struct new_row to;
    assert(CTDC_CONVERT(&to, &from, backward));
    assert(to.plain == NEW_COPY && to.with_default == NEW_MOVE && to.same == OLD_MOVE);
    assert(to.maybe.present && to.maybe.value == NEW_COPY);

    memset(&from, 7, sizeof from);
    assert(!CTDC_CONVERT(&to, &from, backward));
    assert(to.plain == NEW_LINK && to.with_default == NEW_COPY && !to.maybe.present);
    assert(!memcmp(&to.same, &from.same, sizeof to.same));

    struct old_value before = {'d', {0}, {8}};
    struct new_value after;
    before.as.d = 2.5;
    CTDC_CONVERT(&after, &before, backward);
    assert(after.as.d == 2.5 && after.speed == 8);

    const struct old_bill owed = {V1_PARTLY_PAID};
    struct new_bill bill;
    assert(CTDC_CONVERT(&bill, &owed, backward, rename(V1_PARTLY_PAID = V2_PARTLY_PAID)));
    assert(bill.state == V2_PARTLY_PAID);
    return 0;
}
