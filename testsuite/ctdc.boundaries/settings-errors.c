/* Each refusal stands beside the nearest conversion that compiles. */
#include <ctdc.h>

typedef unsigned short be16, le16;

#define PAIR(name, from_fields, to_fields) \
    struct name##_from {                   \
        from_fields;                       \
    };                                     \
    struct name##_to {                     \
        to_fields;                         \
    };                                     \
    void name(struct name##_to *to, struct name##_from *from)

struct event {
    int code;
    int length;
};
struct same_event {
    int code;
    int length;
};
struct turned_event {
    int length;
    int code;
};
enum mode {
    MODE_OFF,
    MODE_ON
};
enum turned_mode {
    TURNED_ON,
    TURNED_OFF
};
struct gains {
    int p;
    int d;
};

/* clang-format off */
PAIR(same_callback, int (*f)(const struct event *), int (*f)(const struct same_event *))
{ CTDC_CONVERT(to, from, exact); }
PAIR(parameter, int (*f)(const struct event *), int (*f)(const struct turned_event *))
{ CTDC_CONVERT(to, from, exact); } /* { dg-error {field 'f' is a callback whose parameters or result have another layout} } */
PAIR(result, struct event (*f[2])(void), struct turned_event (*f[2])(void))
{ CTDC_CONVERT(to, from, exact); } /* { dg-error {field 'f\[\]' is a callback whose} } */
PAIR(enumerators, void (*f)(enum mode), void (*f)(enum turned_mode))
{ CTDC_CONVERT(to, from, exact); } /* { dg-error {field 'f' is a callback whose} } */
PAIR(two_stars, struct event **e, struct turned_event **e)
{ CTDC_CONVERT(to, from, exact); } /* { dg-error {field 'e' is a pointer, and what it would borrow has another layout} } */

PAIR(same_order, int n; be16 a[2] CTDC_COUNTED_BY(n), int n; be16 *a CTDC_COUNTED_BY(n))
{ CTDC_CONVERT(to, from, exact); }
PAIR(other_order, int n; be16 *a CTDC_COUNTED_BY(n), int n; le16 *a CTDC_COUNTED_BY(n))
{ CTDC_CONVERT(to, from, exact); } /* { dg-error {field 'a' is a pointer, and what it would borrow has another layout} } */
PAIR(arm_order, union { be16 a; int b; }, union { le16 a; int b; })
{ CTDC_CONVERT(to, from, exact); } /* { dg-error {field 'a' is an arm of a union that differs} } */

PAIR(longer, int a[2], int a[3])
{
    CTDC_CONVERT(to, from, exact, widen);
    CTDC_CONVERT(to, from, backward, narrow); /* { dg-error {field 'a' has length 2, expected 3} } */
    CTDC_CONVERT(from, to, exact, narrow);
    CTDC_CONVERT(from, to, exact, widen); /* { dg-error {field 'a' has length 3, expected at most 2} } */
}
PAIR(ranged, int a[2], int a[3] CTDC_RANGE(1, 9))
{
    CTDC_CONVERT(to, from, exact, widen, keep);
    CTDC_CONVERT(to, from, exact, widen); /* { dg-error {field 'a' has new elements, and zero is outside their range} } */
}
PAIR(fewer_structs, struct gains a[3], struct gains a[2])
{ CTDC_CONVERT(to, from, exact, narrow); } /* { dg-error {field 'a' is shorter in the destination} } */
PAIR(smaller, long long a, short a)
{
    CTDC_CONVERT(to, from, exact, narrow);
    CTDC_CONVERT(to, from, exact, widen); /* { dg-error {field 'a' is int64, expected int16} } */
}

PAIR(moved, int p, struct gains pid)
{
    CTDC_CONVERT(to, from, exact, keep, rename(p=pid.p));
    CTDC_CONVERT(to, from, backward, rename(p=pid.p)); /* { dg-error {missing field 'pid.d'} } */
    CTDC_CONVERT(from, to, backward, rename(pid.p=p));
    CTDC_CONVERT(from, to, exact, rename(pid.p=p)); /* { dg-error {extra field 'pid.d'} } */
}
PAIR(moved_type, float p, struct gains pid)
{ CTDC_CONVERT(to, from, exact, keep, rename(p=pid.p)); } /* { dg-error {field 'pid.p' is float, expected int32} } */
PAIR(moved_far, int p, struct gains *pid)
{ CTDC_CONVERT(to, from, exact, keep, rename(p=pid.p)); } /* { dg-error {names fields of structs that do not pair} } */
PAIR(renamed, int threshold, int treshold)
{ CTDC_CONVERT(to, from, backward, keep); } /* { dg-warning {nothing feeds field 'treshold', and 'threshold' goes unused} } */

struct defaults {
    unsigned char fits[2] CTDC_DEFAULT(255);
    unsigned char large[2] CTDC_DEFAULT(256); /* { dg-error {field 'large' has the default 256, which does not fit its elements, uint8} } */
    int outside[2] CTDC_RANGE(1, 9) CTDC_DEFAULT(10); /* { dg-error {field 'outside' has the default 10, which is outside its range} } */
};
