/* ArrowArrays that grow. An array can be released at any point, and a child can be moved away. */
#ifndef CTD_ARRAYS_H
#define CTD_ARRAYS_H

#include "arrow/schema/fields.h"

#include <ctdc/arrow.h>

/* The private data of such an array. */
struct ctd_buffers {
    uint8_t *validity; /* of an optional field; all set until a null clears one */
    char *values;      /* or offsets, with the first in place; bits start clear */
    char *bytes;
    size_t capacity; /* in values */
    size_t bytes_size;
    size_t bytes_capacity;
    const void *exported[3];
};

/* All of these return false for lack of memory. */

/* An empty array of the field's format, with its children. */
bool ctd_array_start(struct ArrowArray *array, const struct ctd_field *field);

bool ctd_array_grow(struct ArrowArray *array, const struct ctd_field *field, size_t more);
bool ctd_array_grow_bytes(struct ArrowArray *array, size_t more);

/* Makes room for `more` values after `array->length`. */
static inline bool ctd_array_reserve(struct ArrowArray *array, const struct ctd_field *field,
                                     size_t more)
{
    const struct ctd_buffers *buffers = array->private_data;
    return more <= buffers->capacity - (size_t)array->length || ctd_array_grow(array, field, more);
}

static inline bool ctd_array_reserve_bytes(struct ArrowArray *array, size_t more)
{
    const struct ctd_buffers *buffers = array->private_data;
    return more <= buffers->bytes_capacity - buffers->bytes_size ||
           ctd_array_grow_bytes(array, more);
}

/* The size of one value in `values`; 0 for bits. */
static inline size_t ctd_value_size(const struct ctd_format *format)
{
    return format->storage == CTD_STORED_AS_FIXED_BYTES ? (size_t)format->length : format->width;
}

/* Where the value after those counted goes; of bits, where they start. */
static inline char *ctd_next_value(const struct ArrowArray *array, const struct ctd_field *field)
{
    const struct ctd_buffers *buffers = array->private_data;
    return buffers->values + (size_t)array->length * ctd_value_size(&field->format);
}

/* Appends a null or, where that is not allowed, a value that a null parent will hide. */
bool ctd_array_add_blank(struct ArrowArray *array, const struct ctd_field *field);

#endif
