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

struct ctd_strings ctd_strings_start(struct ctd_scope *scope, int64_t most)
{
    return (struct ctd_strings){{.arena = &scope->arena},
                                ctd_new_bitmap(scope, most),
                                .offsets =
                                    ctd_alloc(&scope->arena, (size_t)most + 1, sizeof(int32_t))};
}

struct ArrowArray *ctd_strings_finish(struct ctd_scope *scope, const struct ctd_strings *strings)
{
    struct ArrowArray *array = ctd_new_array(scope, strings->length, 3, 0);
    array->null_count = strings->null_count;
    array->buffers[0] = strings->validity;
    array->buffers[1] = strings->offsets;
    array->buffers[2] = ctd_text_string(&strings->bytes);
    return array;
}

struct ArrowArray *ctd_new_strings(struct ctd_scope *scope, const struct ctd_chars *texts,
                                   int64_t length)
{
    struct ctd_strings strings = ctd_strings_start(scope, length);
    for (int64_t i = 0; i < length; i++)
        ctd_strings_add(&strings, texts[i]);
    return ctd_strings_finish(scope, &strings);
}
