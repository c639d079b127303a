/* New Arrow arrays: see new_arrays.h. */
#include "adbc/text/new_arrays.h"

#define WIDEST_VALUE 32

struct ArrowArray *ctd_new_array(struct ctd_scope *scope, int64_t length, int64_t buffer_count,
                                 int64_t child_count)
{
    struct ArrowArray *array = ctd_alloc(&scope->arena, 1, sizeof *array);
    array->length = length;
    array->release = ctd_release_view;
    array->n_buffers = buffer_count;
    array->buffers = ctd_alloc(&scope->arena, (size_t)buffer_count, sizeof *array->buffers);
    array->n_children = child_count;
    array->children = ctd_alloc(&scope->arena, (size_t)child_count, sizeof(struct ArrowArray *));
    return array;
}

struct ArrowArray *ctd_new_nulls(struct ctd_scope *scope, const struct ArrowSchema *type,
                                 int64_t length, const void **zeros)
{
    const bool is_struct = !strcmp(type->format, "+s");
    const int64_t buffer_count = *type->format == 'n'          ? 0
                                 : strchr("uz", *type->format) ? 3
                                                               : 2 - is_struct;
    struct ArrowArray *array = ctd_new_array(scope, length, buffer_count, type->n_children);
    array->null_count = length;
    if (!*zeros)
        *zeros = ctd_alloc(&scope->arena, (size_t)length + 1, WIDEST_VALUE);
    for (int64_t i = 0; i < buffer_count; i++)
        array->buffers[i] = *zeros;
    for (int64_t i = 0; i < type->n_children; i++)
        array->children[i] = ctd_new_nulls(scope, type->children[i], is_struct ? length : 0, zeros);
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
