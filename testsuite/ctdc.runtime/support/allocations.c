/* The linker's wrappers of the allocator. */
#include "allocations.h"

#include <errno.h>
#include <stdbool.h>
#include <stddef.h>

struct allocations allocations;

void *real_malloc(size_t size) __asm__("__real_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__real_calloc");
void *real_realloc(void *memory, size_t size) __asm__("__real_realloc");
void real_free(void *memory) __asm__("__real_free");
void *wrap_malloc(size_t size) __asm__("__wrap_malloc");
void *wrap_calloc(size_t count, size_t size) __asm__("__wrap_calloc");
void *wrap_realloc(void *memory, size_t size) __asm__("__wrap_realloc");
void wrap_free(void *memory) __asm__("__wrap_free");

static bool admit(bool is_new)
{
    const long number = ++allocations.made;
    const bool fails = number >= allocations.first_failure && number <= allocations.last_failure;
    allocations.live += is_new && !fails;
    errno = fails ? ENOMEM : errno;
    return !fails;
}

void *wrap_malloc(size_t size)
{
    return admit(true) ? real_malloc(size) : NULL;
}

void *wrap_calloc(size_t count, size_t size)
{
    return admit(true) ? real_calloc(count, size) : NULL;
}

void *wrap_realloc(void *memory, size_t size)
{
    return admit(!memory) ? real_realloc(memory, size) : NULL;
}

void wrap_free(void *memory)
{
    allocations.live -= memory != NULL;
    real_free(memory);
}
