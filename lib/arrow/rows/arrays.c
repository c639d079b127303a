/* The memory of exported arrays. */
#include "arrow/rows/arrays.h"

#include <stdlib.h>

enum {
    FEWEST_BYTES = 1024,
    MOST_GROWTH = 64,
};

static void release_array(struct ArrowArray *array)
{
    struct ctd_buffers *buffers = array->private_data;
    for (int64_t i = 0; i < array->n_children; i++)
        if (array->children[i]->release)
            array->children[i]->release(array->children[i]);
    free(buffers->validity);
    free(buffers->values);
    free(buffers->bytes);
    free(buffers);
    array->release = NULL;
}

static bool has_offsets(const struct ctd_format *format)
{
    return format->storage == CTD_STORED_AS_BYTES || format->storage == CTD_STORED_AS_LIST;
}

bool ctd_array_start(struct ArrowArray *array, const struct ctd_field *field)
{
    /* Consumers may not expect a null buffer, even in an empty array. Nothing writes to this. */
    static const int64_t nothing[2];
    const enum ctd_storage storage = field->format.storage;
    const size_t count = ctd_arrow_child_count(field);
    struct owned {
        struct ctd_buffers buffers;
        struct ArrowArray children[];
    } *owned = calloc(1, sizeof *owned + count * (sizeof *owned->children + sizeof(void *)));
    *array = (struct ArrowArray){0};
    if (!owned)
        return false;
    owned->buffers.exported[1] = owned->buffers.exported[2] = nothing;
    array->n_buffers = storage == CTD_STORED_AS_BYTES        ? 3
                       : storage >= CTD_STORED_AS_FIXED_LIST ? 1
                                                             : 2;
    array->buffers = owned->buffers.exported;
    array->children = (struct ArrowArray **)(owned->children + count);
    array->release = release_array;
    array->private_data = owned;
    for (size_t i = 0; i < count; i++) {
        array->children[array->n_children++] = &owned->children[i];
        if (!ctd_array_start(&owned->children[i], &field->children[i]))
            return false;
    }
    return true;
}

/* 0 if it would be too large to count in bytes. */
static size_t grown(size_t used, size_t more, size_t size)
{
    const size_t most = SIZE_MAX / 4 / (size + 1);
    return used > most || more > most ? 0 : used + (more > used ? more : used);
}

static void *grow_bits(void *bits, size_t old_count, size_t count, int fill)
{
    const size_t old_size = bits ? old_count / 8 + 1 : 0;
    char *bytes = realloc(bits, count / 8 + 1);
    if (bytes)
        memset(bytes + old_size, fill, count / 8 + 1 - old_size);
    return bytes;
}

bool ctd_array_grow(struct ArrowArray *array, const struct ctd_field *field, size_t more)
{
    struct ctd_buffers *buffers = array->private_data;
    const size_t size = ctd_value_size(&field->format);
    const size_t capacity = grown((size_t)array->length, more, size);
    if (!capacity)
        return false;
    if (field->is_optional) {
        uint8_t *validity = grow_bits(buffers->validity, buffers->capacity, capacity, UINT8_MAX);
        if (!validity)
            return false;
        buffers->exported[0] = buffers->validity = validity;
    }
    if (array->n_buffers > 1) {
        char *values = size ? realloc(buffers->values, (capacity + 1) * size)
                            : grow_bits(buffers->values, buffers->capacity, capacity, 0);
        if (!values)
            return false;
        if (!buffers->values)
            memset(values, 0, size);
        buffers->exported[1] = buffers->values = values;
    }
    buffers->capacity = capacity;
    return true;
}

/* Guesses from the values so far what the rest will need, so that the bytes seldom move. */
bool ctd_array_grow_bytes(struct ArrowArray *array, size_t more)
{
    struct ctd_buffers *buffers = array->private_data;
    const size_t share = array->length ? buffers->capacity / (size_t)array->length : 0;
    const uint64_t guess =
        (uint64_t)buffers->bytes_size * (share < MOST_GROWTH ? share : MOST_GROWTH) + FEWEST_BYTES;
    const size_t capacity =
        grown(buffers->bytes_size, guess > more && guess <= INT32_MAX ? (size_t)guess : more, 0);
    char *bytes = capacity ? realloc(buffers->bytes, capacity) : NULL;
    if (bytes) {
        buffers->exported[2] = buffers->bytes = bytes;
        buffers->bytes_capacity = capacity;
    }
    return bytes;
}

bool ctd_array_add_blank(struct ArrowArray *array, const struct ctd_field *field)
{
    if (!ctd_array_reserve(array, field, 1))
        return false;
    const struct ctd_buffers *buffers = array->private_data;
    const size_t size = ctd_value_size(&field->format);
    const size_t at = (size_t)array->length++;
    if (field->is_optional) {
        buffers->validity[at / 8] &= (uint8_t) ~(1U << at % 8);
        array->null_count++;
    }
    if (has_offsets(&field->format)) {
        memcpy(buffers->values + (at + 1) * size, buffers->values + at * size, size);
        return true;
    }
    if (size)
        memset(buffers->values + at * size, 0, size);
    const uint64_t each = field->form == CTD_FORM_STRUCT ? 1 : field->format.length;
    for (int64_t i = 0; i < array->n_children; i++)
        for (uint64_t blank = 0; blank < each; blank++)
            if (!ctd_array_add_blank(array->children[i], &field->children[i]))
                return false;
    return true;
}
