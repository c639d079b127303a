/* The same layout is not enough to borrow a struct: its bytes must also mean the same. */
#include <ctdc.h>
#include <stdbool.h>

#define BORROW(name, from_fields, to_fields) \
    struct name##_in {                       \
        from_fields                          \
    };                                       \
    struct name##_out {                      \
        to_fields                            \
    };                                       \
    struct name##_from {                     \
        struct name##_in *a;                 \
    };                                       \
    struct name##_to {                       \
        struct name##_out *a;                \
    };                                       \
    void name(struct name##_to *to, struct name##_from *from)

BORROW(same, struct same_in *p CTDC_OPTIONAL; bool on;, struct same_out *p CTDC_OPTIONAL; bool on;)
{
    CTDC_CONVERT(to, from, exact);
}

BORROW(null, struct null_in *p CTDC_OPTIONAL;, struct null_out *p;)
{
    CTDC_CONVERT(to, from, exact); /* { dg-error {field 'a' is a pointer, and what it would borrow has another layout} } */
}

BORROW(count, int *p CTDC_COUNTED_BY(n); int n; int m;, int *p CTDC_COUNTED_BY(m); int n; int m;)
{
    CTDC_CONVERT(to, from, backward, ignore(a.n, a.m)); /* { dg-error {field 'a' is a pointer, and what it would borrow has another layout} } */
}

BORROW(truth, unsigned char on CTDC_BOOLEAN;, bool on;)
{
    CTDC_CONVERT(to, from, exact); /* { dg-error {field 'a' is a pointer, and what it would borrow has another layout} } */
}
