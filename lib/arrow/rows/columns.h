/* Columns: the producer's side of a plan, as a tree that mirrors the fields. It is built once from
 * a schema, and then bound to each batch. */
#ifndef CTD_COLUMNS_H
#define CTD_COLUMNS_H

#include "arrow/schema/fields.h"

#include <ctdc/arrow.h>

/* How to get from a column to its values. */
enum ctd_route {
    CTD_DIRECT,
    /* These lead to the column's only child. */
    CTD_BY_DICTIONARY,
    CTD_BY_RUNS,
    CTD_BY_ONLY_FIELD, /* a struct that stands for the list in it */
    /* These are for fields that nothing feeds, and are never bound. */
    CTD_TO_DEFAULT, /* the only child's first value */
    CTD_TO_NULL,
    CTD_TO_NULL_POINTER, /* as a default, even of a required field */
};

struct ctd_column {
    enum ctd_route route;
    struct ctd_format format; /* of the values, or else of the indices or run ends */
    int64_t position;         /* among the children of its parent array */
    int64_t array_child_count;
    bool is_verbatim;            /* its bytes are those of its field */
    struct ctd_column *children; /* if direct, one for each child of the field */

    /* From the batch. `offset` applies to all three buffers. */
    const struct ArrowArray *array;
    const uint8_t *validity; /* NULL if nothing is null */
    const char *values;      /* or offsets, views, indices or run ends */
    const char *extra;       /* bytes, or the sizes of list views */
    int64_t offset;
    int64_t limit; /* on what `values` may point at: the bytes, or the child's length */
};

/* `data` is the table that ctd_shape_of_schema made of `schema`. */
ctdc_status ctd_columns_of_plan(struct ctd_arena *arena, const struct ctd_field *root,
                                const struct ArrowSchema *schema, const struct ctd_table *data,
                                struct ctd_column *column, ctdc_report **report);

/* Sets the route and the format. Of an encoded column, returns the schema of its values. */
const struct ArrowSchema *ctd_column_of_schema(struct ctd_column *column,
                                               const struct ArrowSchema *schema);

/* The array of those values, once the column is bound. */
static inline const struct ArrowArray *ctd_encoded_values(const struct ctd_column *column)
{
    return column->route == CTD_BY_RUNS ? column->array->children[1] : column->array->dictionary;
}

/* Checks that the array is laid out as its schema said, and has `length` values or more. Returns
 * NULL, or what is wrong with it. */
const char *ctd_column_bind_alone(struct ctd_column *column, const struct ArrowArray *array,
                                  int64_t length);

/* The same, for the column and all that are under it. */
ctdc_status ctd_column_bind(struct ctd_column *column, const struct ctd_field *field,
                            const struct ArrowArray *array, int64_t length, ctdc_report **report);

static inline bool ctd_bit(const void *bits, int64_t index)
{
    return ((const uint8_t *)bits)[(uint64_t)index / 8] >> (uint64_t)index % 8 & 1;
}

static inline bool ctd_column_is_null(const struct ctd_column *column, int64_t index)
{
    return column->validity && !ctd_bit(column->validity, column->offset + index);
}

/* The item at `at`, which includes the offset, of a buffer of offsets or sizes. */
static inline int64_t ctd_offset_at(const char *buffer, unsigned width, int64_t at)
{
    return width == 4 ? (int32_t)ctd_load_plain(buffer + at * 4, 4)
                      : (int64_t)ctd_load_plain(buffer + at * 8, 8);
}

bool ctd_column_has_nulls(const struct ctd_column *column, int64_t index, size_t count);
struct ctd_integer ctd_column_integer(const struct ctd_column *column, int64_t index);

enum ctd_lookup {
    CTD_FOUND,
    CTD_FOUND_NULL,
    CTD_OUT_OF_BOUNDS,
};

/* Follows the routes to a direct column and an index in it. */
enum ctd_lookup ctd_column_find(const struct ctd_column **column, int64_t *index);

/* A string or a list, as a stretch of `bytes` or, if that is NULL, of the child column. */
struct ctd_span {
    const char *bytes;
    int64_t start;
    int64_t length;
};

/* False if it is out of bounds. */
bool ctd_column_span(const struct ctd_column *column, int64_t index, struct ctd_span *span);

#endif
