/* Making Arrow arrays in a scope. */
#ifndef CTD_ADBC_NEW_ARRAYS_H
#define CTD_ADBC_NEW_ARRAYS_H

#include "adbc/base/arrays.h"
#include "adbc/base/scope.h"

/* Its buffers and children are all NULL. */
struct ArrowArray *ctd_new_array(struct ctd_scope *scope, int64_t length, int64_t buffer_count,
                                 int64_t child_count);

/* All clear. */
uint8_t *ctd_new_bitmap(struct ctd_scope *scope, int64_t length);

static inline void ctd_set_bit(uint8_t *bitmap, int64_t index)
{
    bitmap[index >> 3] |= (uint8_t)(1U << (index & 7));
}

/* A text whose start is NULL is a null. */
struct ArrowArray *ctd_new_strings(struct ctd_scope *scope, const struct ctd_chars *texts,
                                   int64_t length);

#endif
