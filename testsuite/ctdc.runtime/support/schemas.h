/* Arrow schemas and arrays as literals, written without the library's help. */
#ifndef TESTSUITE_SCHEMAS_H
#define TESTSUITE_SCHEMAS_H

#include <ctdc/arrow.h>

static inline void keep_schema(struct ArrowSchema *schema)
{
    schema->release = NULL;
}

static inline void keep_array(struct ArrowArray *array)
{
    array->release = NULL;
}

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

#define ARGUMENT_COUNT(...) COUNT_AT_(__VA_ARGS__, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0)
#define COUNT_AT_(a, b, c, d, e, f, g, h, i, j, k, l, count, ...) count

#define SCHEMA(...) (&(struct ArrowSchema){.release = keep_schema, __VA_ARGS__})
#define LEAF(column, text) SCHEMA(.name = (column), .format = (text))
#define NEST(column, text, ...)                                                                    \
    SCHEMA(.name = (column), .format = (text), .n_children = ARGUMENT_COUNT(__VA_ARGS__),          \
           .children = (struct ArrowSchema *[]){__VA_ARGS__})
#define STRUCT(column, ...) NEST(column, "+s", __VA_ARGS__)
#define TABLE(...) STRUCT("", __VA_ARGS__)
#define MAP(column, key, value) NEST(column, "+m", STRUCT("entries", key, value))

static inline struct ArrowSchema *nullable(struct ArrowSchema *schema)
{
    schema->flags |= ARROW_FLAG_NULLABLE;
    return schema;
}

#define BUFFERS(...)                                                                               \
    .n_buffers = ARGUMENT_COUNT(__VA_ARGS__), .buffers = (const void *[])                          \
    {                                                                                              \
        __VA_ARGS__                                                                                \
    }
#define CHILDREN(...)                                                                              \
    .n_children = ARGUMENT_COUNT(__VA_ARGS__), .children = (struct ArrowArray *[])                 \
    {                                                                                              \
        __VA_ARGS__                                                                                \
    }
#define ARRAY(count, ...)                                                                          \
    (&(struct ArrowArray){.length = (count), .null_count = -1, .release = keep_array, __VA_ARGS__})
#define VALUES(type, ...) ((const type[]){__VA_ARGS__})
#define NUMBERS(type, ...)                                                                         \
    ARRAY(ARGUMENT_COUNT(__VA_ARGS__), BUFFERS(NULL, VALUES(type, __VA_ARGS__)))
#define STRINGS(bytes, ...)                                                                        \
    ARRAY(ARGUMENT_COUNT(__VA_ARGS__), BUFFERS(NULL, VALUES(int32_t, 0, __VA_ARGS__), bytes))
#define BATCH(count, ...) ARRAY(count, BUFFERS(NULL), CHILDREN(__VA_ARGS__))

static inline struct ArrowArray *valid_at(const uint8_t *bits, struct ArrowArray *array)
{
    array->buffers[0] = bits;
    return array;
}

static inline struct ArrowArray *sliced(int64_t offset, int64_t length, struct ArrowArray *array)
{
    array->offset = offset;
    array->length = length;
    return array;
}

#endif
