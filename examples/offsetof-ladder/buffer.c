/* A buffer type that is cast to `struct iovec`, and the proof that it may be. */
#include <ctdc.h>
#include <stddef.h>
#include <sys/uio.h>

#ifndef LENGTH_TYPE
#define LENGTH_TYPE size_t
#endif

struct buffer {
    char *base;
    LENGTH_TYPE length;
};

#ifdef LADDER
#define SIZE_OF(type, field) sizeof(((type *)0)->field)
_Static_assert(sizeof(struct buffer) == sizeof(struct iovec), "size");
_Static_assert(offsetof(struct buffer, base) == offsetof(struct iovec, iov_base), "base");
_Static_assert(SIZE_OF(struct buffer, base) == SIZE_OF(struct iovec, iov_base), "base");
_Static_assert(offsetof(struct buffer, length) == offsetof(struct iovec, iov_len), "length");
_Static_assert(SIZE_OF(struct buffer, length) == SIZE_OF(struct iovec, iov_len), "length");
#else
/* One line says all of that. It also sees a length that became signed, which the ladder passes. */
CTDC_CONFORMS(struct buffer, struct iovec, layout, any_names, any_types(base));
#endif
