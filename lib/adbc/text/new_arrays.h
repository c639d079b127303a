/* Making Arrow arrays in a scope. */
#ifndef CTD_ADBC_NEW_ARRAYS_H
#define CTD_ADBC_NEW_ARRAYS_H

#include "adbc/base/arrays.h"
#include "adbc/base/scope.h"

/* Its buffers and children are all NULL. */
struct ArrowArray *ctd_new_array(struct ctd_scope *scope, int64_t length, int64_t buffer_count,
                                 int64_t child_count);

/* Nulls of any type. `zeros` starts as NULL, and lets arrays of one length share their buffers. */
struct ArrowArray *ctd_new_nulls(struct ctd_scope *scope, const struct ArrowSchema *type,
                                 int64_t length, const void **zeros);

/* All clear. */
uint8_t *ctd_new_bitmap(struct ctd_scope *scope, int64_t length);

static inline void ctd_set_bit(uint8_t *bitmap, int64_t index)
{
    bitmap[index >> 3] |= (uint8_t)(1U << (index & 7));
}

/* An array of strings that is being filled. */
struct ctd_strings {
    struct ctd_text bytes;
    uint8_t *validity;
    int32_t *offsets;
    int64_t length;
    int64_t null_count;
};

struct ctd_strings ctd_strings_start(struct ctd_scope *scope, int64_t most);
struct ArrowArray *ctd_strings_finish(struct ctd_scope *scope, const struct ctd_strings *strings);

/* A text whose start is NULL is a null. */
static inline void ctd_strings_add(struct ctd_strings *strings, struct ctd_chars text)
{
    if (text.start) {
        ctd_set_bit(strings->validity, strings->length);
        ctd_text_add(&strings->bytes, text.start, ctd_chars_length(text));
    } else {
        strings->null_count++;
    }
    strings->offsets[++strings->length] = (int32_t)strings->bytes.length;
}

#endif
