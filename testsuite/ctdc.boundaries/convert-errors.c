/* Each copy that could lose something is refused at the call, with its path and a way out. */
#include <ctdc.h>
#include <stddef.h>

struct small {
    int x, y;
};
struct large {
    long x, y;
};
enum twins {
    TWIN_A,
    TWIN_B = TWIN_A
};
enum apart {
    APART_A,
    APART_B
};

struct from0 {
    int a;
};
struct to0 {
    long a;
};
void refused0(struct to0 *to, struct from0 *from)
{
    CTDC_CONVERT(to, from, exact); /* { dg-error {field 'a' is int32, expected int64.*ctdc-type} } */
}

struct from1 {
    int a;
};
struct to1 {
    int a;
    int b;
};
void refused1(struct to1 *to, struct from1 *from)
{
    CTDC_CONVERT(to, from, forward); /* { dg-error {nothing feeds field 'b'; give it a default.*ctdc-missing} } */
}

struct from2 {
    CTDC_MAYBE(int)
    a;
};
struct to2 {
    int a;
};
void refused2(struct to2 *to, struct from2 *from)
{
    CTDC_CONVERT(to, from, exact); /* { dg-error {field 'a' may be absent.*give it a default.*ctdc-optional} } */
}

struct from3 {
    char *a;
};
struct to3 {
    char a[8];
};
void refused3(struct to3 *to, struct from3 *from)
{
    CTDC_CONVERT(to, from, backward); /* { dg-error {field 'a' has no bound.*ctdc-capacity} } */
}

struct from4 {
    struct small *a;
};
struct to4 {
    struct large *a;
};
void refused4(struct to4 *to, struct from4 *from)
{
    CTDC_CONVERT(to, from, exact, widen); /* { dg-error {field 'a' is a pointer.*another layout, so it would need memory.*ctdc-type} } */
}

struct from5 {
    struct small *a;
};
struct to5 {
    struct small *a;
};
void refused5(struct to5 *to, struct from5 *from)
{
    CTDC_CONVERT(to, from, exact, rename(a.x=a.y, a.y=a.x)); /* { dg-error {field 'a' is a pointer.*another layout} } */
}

struct from6 {
    CTDC_LIST(int)
    a;
};
struct to6 {
    CTDC_LIST(long)
    a;
};
void refused6(struct to6 *to, struct from6 *from)
{
    CTDC_CONVERT(to, from, exact, widen); /* { dg-error {field 'a' is a pointer.*another layout} } */
}

struct from7 {
    const char *a;
};
struct to7 {
    char *a;
};
void refused7(struct to7 *to, struct from7 *from)
{
    CTDC_CONVERT(to, from, exact); /* { dg-error {field 'a' would borrow const data; make it a pointer to const} } */
}

struct from8 {
    char c;
    int a[2] __attribute__((packed));
};
struct to8 {
    CTDC_LIST(int)
    a;
};
void refused8(struct to8 *to, struct from8 *from)
{
    CTDC_CONVERT(to, from, backward); /* { dg-error {field 'a' is a pointer.*misaligned.*ctdc-align} } */
}

struct from9 {
    CTDC_LIST(int)
    a;
};
struct to9 {
    int *a CTDC_COUNTED_BY(n);
    int n;
};
void refused9(struct to9 *to, struct from9 *from)
{
    CTDC_CONVERT(to, from, exact); /* { dg-error {field 'a' may be longer than the destination's count.*ctdc-capacity} } */
}

struct from10 {
    int a[2] CTDC_COUNTED_BY(n);
    int n;
};
struct to10 {
    int a[2];
};
void refused10(struct to10 *to, struct from10 *from)
{
    CTDC_CONVERT(to, from, exact); /* { dg-error {field 'a' would lose its count} } */
}

struct from11 {
    CTDC_LIST(char)
    a;
};
struct to11 {
    char *a;
};
void refused11(struct to11 *to, struct from11 *from)
{
    CTDC_CONVERT(to, from, exact); /* { dg-error {field 'a' is counted, so it may have no terminator} } */
}

struct from12 {
    int n;
    int a[] CTDC_COUNTED_BY(n);
};
struct to12 {
    int n;
    int a[] CTDC_COUNTED_BY(n);
};
void refused12(struct to12 *to, struct from12 *from)
{
    CTDC_CONVERT(to, from, exact); /* { dg-error {field 'a' is a flexible array, and would need memory} } */
}

struct from13 {
    int n;
    int a[];
};
struct to13 {
    CTDC_LIST(int)
    a;
};
void refused13(struct to13 *to, struct from13 *from)
{
    CTDC_CONVERT(to, from, backward); /* { dg-error {field 'a' has no known length} } */
}

struct from14 {
    union {
        int i;
        float f;
    } u;
};
struct to14 {
    union {
        long i;
        float f;
    } u;
};
void refused14(struct to14 *to, struct from14 *from)
{
    CTDC_CONVERT(to, from, exact, widen); /* { dg-error {field 'u.i' is an arm of a union.*which arm is set is unknown} } */
}

struct from15 {
    union {
        int i;
        float f;
    };
};
struct to15 {
    int i;
};
void refused15(struct to15 *to, struct from15 *from)
{
    CTDC_CONVERT(to, from, backward); /* { dg-error {field 'f' feeds nothing, but may be the arm} } */
}

struct from16 {
    int a;
};
struct to16 {
    const int a;
};
void refused16(struct to16 *to, struct from16 *from)
{
    CTDC_CONVERT(to, from, exact); /* { dg-error {field 'a' is const in the destination} } */
}

struct from17 {
    CTDC_LIST(int)
    a;
    CTDC_LIST(int)
    b;
};
struct to17 {
    int *a CTDC_COUNTED_BY(n);
    int *b CTDC_COUNTED_BY(n);
    size_t n;
};
void refused17(struct to17 *to, struct from17 *from)
{
    CTDC_CONVERT(to, from, exact); /* { dg-error {field 'b' shares 'n' with another field} } */
}

struct from18 {
    enum twins a;
};
struct to18 {
    enum apart a;
};
void refused18(struct to18 *to, struct from18 *from)
{
    CTDC_CONVERT(to, from, exact); /* { dg-error {field 'a': 'TWIN_A' and 'TWIN_B' are one value in the source.*ctdc-enum} } */
}

struct from19 {
    int a;
};
struct to19 {
    int a;
};
void refused19(struct to19 *to, struct from19 *from)
{
    CTDC_CONVERT(to, from, full); /* { dg-error {cannot use 'full'.*ctdc-usage} } */
}

struct from20 {
    int a;
};
struct to20 {
    int a;
};
void refused20(struct to20 *to, struct from20 *from)
{
    CTDC_CONVERT(to, from, layout); /* { dg-error {needs a structural policy.*ctdc-usage} } */
}

struct from21 {
    int a;
};
struct to21 {
    int a;
};
void refused21(struct to21 *to, struct from21 *from)
{
    CTDC_CONVERT(to, from, exact, warn); /* { dg-error {cannot use 'warn'.*ctdc-usage} } */
}

struct from22 {
    enum {
        V1_PARTLY_PAID,
        V1_PARTLY_SENT
    } state;
};
struct to22 {
    enum {
        V2_PAID,
        V2_SENT,
        V2_PARTLY_PAID
    } state;
};
void refused22(struct to22 *to, struct from22 *from)
{
    CTDC_CONVERT(to, from, backward); /* { dg-error {'V1_PARTLY_PAID' could become 'V2_PARTLY_PAID' or 'V2_PAID'; say which, as in rename\(V1_PARTLY_PAID=V2_PARTLY_PAID\) \[ctdc-enum\]} } */
}

struct from23 {
    int n;
    struct from23 *next;
    union {
        int a;
        float b;
    };
};
struct to23 {
    int n CTDC_RANGE(1, 9);
    struct to23 *next;
    union {
        int a CTDC_RANGE(1, 9);
        float b;
    };
};
void refused23(struct to23 *to, struct from23 *from)
{
    CTDC_CONVERT(to, from, exact, ignore(next, a, b)); /* { dg-bogus {ctdc} } */
    CTDC_CONVERT(to, from, exact, ignore(next));       /* { dg-error {field 'a' has a value rule, but is an arm of a union} } */
}

struct node23 {
    int n CTDC_RANGE(1, 9);
    struct node23 *next;
};
void refused24(struct node23 *to, struct node23 *from)
{
    CTDC_CONVERT(to, from, exact); /* { dg-error {field 'next' leads back to its own type} } */
}

union both {
    struct small small;
    struct large large;
};
void misused(struct small *small, const struct small *fixed, union both *both, void *bytes)
{
    CTDC_CONVERT(small, fixed, exact);                      /* { dg-bogus {ctdc} } */
    CTDC_CONVERT(fixed, small, exact);                      /* { dg-error {destination of CTDC_CONVERT is const} } */
    CTDC_CONVERT(small, bytes, exact);                      /* { dg-error {source of CTDC_CONVERT must be a pointer to a struct} } */
    CTDC_CONVERT(small, small, exact);                      /* { dg-error {overlap; convert from a copy} } */
    CTDC_CONVERT(&both->large, &both->small, exact, widen); /* { dg-error {overlap; convert from a copy} } */
}
