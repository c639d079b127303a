/* A tagged union is copied by its tag, arm by arm. */
/* { dg-do run } */
#include <assert.h>
#include <ctdc.h>
#include <string.h>

/* As protobuf-c spells a oneof that is called `user`. */
enum user_case {
    MSG__USER__NOT_SET = 0,
    MSG__USER_ID = 4,
    MSG__USER_USER_ID = 5,
    MSG__USER_LOST = 6
};
struct message {
    enum user_case user_case;
    union {
        int id;
        const char *user_id;
    };
};

enum kind {
    KIND_USER_ID,
    KIND_ID,
    KIND_RATIO
};
struct one_of {
    union {
        char user_id[8] CTDC_PRESENT_IF(kind);
        long id CTDC_PRESENT_IF(kind);
        double ratio CTDC_PRESENT_IF(kind);
    };
    enum kind kind;
};

struct apart {
    CTDC_MAYBE(int)
    id;
    const char *user_id CTDC_OPTIONAL;
};

enum other_case {
    OTHER_NONE,
    OTHER_USER_ID,
    OTHER_ID
};
struct other {
    enum other_case which;
    union {
        int id CTDC_PRESENT_IF(which);
        const char *user_id CTDC_PRESENT_IF(which);
    };
};

#define CONVERT(to, from)            \
    (memset(to, 0x55, sizeof *(to)), \
     CTDC_CONVERT(to, from, backward, widen, present_if(id = user_case, user_id = user_case)))

int main(void)
{
    const struct message number = {MSG__USER_ID, {.id = -7}};
    const struct message text = {MSG__USER_USER_ID, {.user_id = "ada"}};
    const struct message unset = {MSG__USER__NOT_SET, {.id = 3}};
    const struct message lost = {MSG__USER_LOST, {.id = 3}};
    struct one_of one;
    struct apart apart;
    struct other other;

    assert(CONVERT(&apart, &number) && apart.id.present && apart.id.value == -7 && !apart.user_id);
    assert(CONVERT(&apart, &text) && !apart.id.present && apart.user_id == text.user_id);
    assert(CONVERT(&apart, &unset) && !apart.id.present && !apart.user_id);

    assert(CONVERT(&other, &number) && other.which == OTHER_ID && other.id == -7);
    assert(CONVERT(&other, &text) && other.which == OTHER_USER_ID && other.user_id == text.user_id);
    assert(CONVERT(&other, &unset) && other.which == OTHER_NONE && !other.user_id);
    assert(!CONVERT(&other, &lost) && other.which == OTHER_NONE);

    struct {
        enum user_case user_case;
        union {
            int id;
            char user_id[4];
        };
    } bounded = {MSG__USER_USER_ID, {.user_id = "ada"}};
    assert(CONVERT(&one, &bounded) && one.kind == KIND_USER_ID && !strcmp(one.user_id, "ada"));
    bounded.user_case = MSG__USER_ID;
    bounded.id = -7;
    assert(CONVERT(&one, &bounded) && one.kind == KIND_ID && one.id == -7);
    /* Here 0 is an arm, so the destination cannot say that none is set. */
    bounded.user_case = MSG__USER__NOT_SET;
    assert(!CONVERT(&one, &bounded));
    return 0;
}
