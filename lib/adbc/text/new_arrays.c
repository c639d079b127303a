/* New Arrow arrays: see new_arrays.h. */
#include "adbc/text/new_arrays.h"

#include <string.h>

struct ArrowArray *ctd_new_array(struct ctd_scope *scope, int64_t length, int64_t buffer_count,
                                 int64_t child_count)
{
    struct ArrowArray *array = ctd_alloc(&scope->arena, 1, sizeof *array);
    array->length = length;
    array->n_buffers = buffer_count;
    array->buffers = ctd_alloc(&scope->arena, (size_t)buffer_count, sizeof *array->buffers);
    array->n_children = child_count;
    array->children = ctd_alloc(&scope->arena, (size_t)child_count, sizeof(struct ArrowArray *));
    return array;
}

uint8_t *ctd_new_bitmap(struct ctd_scope *scope, int64_t length)
{
    return ctd_alloc(&scope->arena, (size_t)length / 64 + 1, sizeof(uint64_t));
}

struct ArrowArray *ctd_new_strings(struct ctd_scope *scope, const struct ctd_chars *texts,
                                   int64_t length)
{
    size_t size = 0;
    for (int64_t i = 0; i < length; i++)
        size += texts[i].start ? ctd_chars_length(texts[i]) : 0;
    if (size > INT32_MAX)
        ctd_scope_fail(scope, CTDC_FAILED, "has more than 2 GB in one batch of a column");
    struct ArrowArray *array = ctd_new_array(scope, length, 3, 0);
    uint8_t *validity = ctd_new_bitmap(scope, length);
    int32_t *offsets = ctd_alloc(&scope->arena, (size_t)length + 1, sizeof *offsets);
    char *bytes = ctd_alloc_raw(&scope->arena, size, 1);
    for (int64_t i = 0; i < length; i++) {
        offsets[i + 1] = offsets[i];
        if (texts[i].start) {
            ctd_set_bit(validity, i);
            memcpy(bytes + offsets[i], texts[i].start, ctd_chars_length(texts[i]));
            offsets[i + 1] += (int32_t)ctd_chars_length(texts[i]);
        } else {
            array->null_count++;
        }
    }
    array->buffers[0] = validity;
    array->buffers[1] = offsets;
    array->buffers[2] = bytes;
    return array;
}
