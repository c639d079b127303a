/* Walks a batch and its tree of columns together. Strings, offsets and the validity of nested
 * values are shared with the engine's batch, and only parsed values are new. */
#include "adbc/text/column.h"

#include "adbc/text/new_arrays.h"
#include "core/base/utf8.h"

uint64_t ctd_row_of_value(const struct ctd_batch_walk *walk, int64_t index)
{
    for (; walk->list; walk = walk->outer) {
        const int32_t *offsets = (const int32_t *)walk->list->buffers[1] + walk->list->offset;
        int64_t holder = 0;
        while (holder + 1 < walk->list->length && offsets[holder + 1] <= index)
            holder++;
        index = holder;
    }
    return walk->first_row + (uint64_t)index;
}

static void refuse(const struct ctd_batch_walk *walk, const struct ctd_data_column *column,
                   const struct ArrowArray *texts, int64_t index, const char *problem)
{
    struct ctd_scope *scope = walk->scope;
    const struct ctd_cell_type *cell = &column->cell;
    const char *type = cell->name;
    if (cell->precision)
        type = ctd_format(&scope->arena, "%s(%u,%u)", type, cell->precision, cell->scale);
    else if (cell->parse == ctd_parse_timestamp && !cell->is_utc)
        type = ctd_format(&scope->arena, "local_%s", type);
    const struct ctd_chars text = ctd_text_at(texts, index);
    ctd_scope_refuse_at(scope, CTDC_BAD_VALUE, column->path, ctd_row_of_value(walk, index),
                        "is '%s', which %s (expected %s)",
                        ctd_excerpt(&scope->arena, text.start, ctd_chars_length(text)), problem,
                        type);
}

static const uint8_t *packed(struct ctd_scope *scope, const char *bools, int64_t length)
{
    uint8_t *bitmap = ctd_new_bitmap(scope, length);
    for (int64_t i = 0; i < length; i++)
        if (bools[i])
            ctd_set_bit(bitmap, i);
    return bitmap;
}

static struct ArrowArray *parsed(const struct ctd_batch_walk *walk,
                                 const struct ctd_data_column *column,
                                 const struct ArrowArray *texts)
{
    struct ctd_scope *scope = walk->scope;
    const struct ctd_cell_type *cell = &column->cell;
    struct ArrowArray *array = ctd_new_array(scope, texts->length, 2, 0);
    uint8_t *validity = ctd_new_bitmap(scope, texts->length);
    /* Consumers read a decimal as one 16-byte integer, so it is aligned as one. */
    char *values = ctd_alloc(&scope->arena, (size_t)texts->length + 1, cell->width);
    values += -(uintptr_t)values % cell->width;
    /* Local copies stay in registers across the calls. */
    const void *buffers[] = {texts->buffers[0], texts->buffers[1], texts->buffers[2]};
    const struct ArrowArray cells = {
        .length = texts->length, .offset = texts->offset, .buffers = buffers};
    for (int64_t i = 0; i < cells.length; i++) {
        const struct ctd_chars text = ctd_chars_trim(ctd_text_at(&cells, i));
        const char *problem = text.start < text.end
                                  ? cell->parse(cell, text, values + i * cell->width)
                              : column->type.flags & ARROW_FLAG_NULLABLE ? NULL
                                                                         : "is empty";
        if (problem)
            refuse(walk, column, texts, i, problem);
        if (problem || text.start == text.end)
            array->null_count++;
        else
            ctd_set_bit(validity, i);
    }
    array->buffers[0] = validity;
    array->buffers[1] = values;
    if (!strcmp(column->type.format, "b"))
        array->buffers[1] = packed(scope, values, texts->length);
    return array;
}

static struct ArrowArray *typed(const struct ctd_batch_walk *walk,
                                const struct ctd_data_column *column,
                                const struct ArrowArray *input)
{
    if (column->kind == CTD_COLUMN_PARSED || column->convert)
        return column->convert ? column->convert(walk, column, input) : parsed(walk, column, input);
    struct ctd_scope *scope = walk->scope;
    const struct ctd_batch_walk in_list = {scope, walk->first_row, walk, input};
    struct ArrowArray *array = ctd_alloc_raw(&scope->arena, 1, sizeof *array);
    const void *zeros = NULL;
    *array = *input;
    array->n_children = column->type.n_children;
    array->children = ctd_alloc(&scope->arena, (size_t)array->n_children, sizeof(void *));
    struct ArrowArray *const *next = input->children;
    for (int64_t i = 0; i < array->n_children; i++) {
        const struct ctd_data_column *child = ctd_subcolumn(column, i);
        array->children[i] =
            child->kind == CTD_COLUMN_UNREAD
                ? ctd_new_nulls(scope, &child->type, array->offset + array->length, &zeros)
                : typed(column->kind == CTD_COLUMN_LIST ? &in_list : walk, child, *next++);
    }
    return array;
}

struct ArrowArray *ctd_typed_batch(struct ctd_scope *scope, const struct ctd_data_column *root,
                                   const struct ArrowArray *batch, uint64_t first_row)
{
    return typed(&(struct ctd_batch_walk){.scope = scope, .first_row = first_row}, root, batch);
}
