/* Walks a batch and its tree of columns together. Only times and nulls need new buffers. */
#include "adbc/parquet/values.h"

#include "adbc/base/exported.h"
#include "core/base/plain.h"

#include <string.h>

#define NANOS_A_DAY 86400000000000
#define JULIAN_DAY_OF_1970 2440588
#define INT96_SIZE 12
#define WIDEST_VALUE 32

__extension__ typedef __int128 wide;

struct retyping {
    struct ctd_retyping base;
    const struct ctd_parquet_column *root;
};

/* Where the walk is, to tell the row of a value. DuckDB's arrays have no offset. */
struct walk {
    struct ctd_scope *scope;
    uint64_t first_row;
    const void *zeros; /* enough for any buffer of a column */
    const struct walk *outer;
    const struct ArrowArray *list; /* that holds these values; NULL outside any */
};

static uint64_t row_of(const struct walk *walk, int64_t index)
{
    if (!walk->list)
        return walk->first_row + (uint64_t)index;
    const int32_t *ends = (const int32_t *)walk->list->buffers[1] + 1;
    int64_t holder = 0;
    while (ends[holder] <= index)
        holder++;
    return row_of(walk->outer, holder);
}

static struct ArrowArray *nulls(struct ctd_scope *scope, const struct ArrowSchema *type,
                                int64_t length, const void *zeros)
{
    const bool is_struct = !strcmp(type->format, "+s");
    struct ArrowArray *array = ctd_array_copy(
        scope, &(struct ArrowArray){.length = length,
                                    .null_count = length,
                                    .n_buffers = *type->format == 'n'          ? 0
                                                 : strchr("uz", *type->format) ? 3
                                                                               : 2 - is_struct,
                                    .buffers = (const void *[]){zeros, zeros, zeros}});
    array->n_children = type->n_children;
    array->children =
        ctd_alloc(&scope->arena, (size_t)type->n_children, sizeof(struct ArrowArray *));
    for (int64_t i = 0; i < type->n_children; i++)
        array->children[i] = nulls(scope, type->children[i], is_struct ? length : 0, zeros);
    return array;
}

unsigned ctd_time_digits(const char *format)
{
    return format[2] == 'm' ? 3 : format[2] == 'u' ? 6 : 9;
}

/* The nanoseconds of the day, and then the Julian day, each with its lowest byte first. */
static wide int96_nanos(struct ctd_chars bytes)
{
    uint64_t nanos = 0;
    uint32_t day = 0;
    for (unsigned i = 0; i < INT96_SIZE; i++) {
        if (i < sizeof nanos)
            nanos |= (uint64_t)(uint8_t)bytes.start[i] << 8 * i;
        else
            day |= (uint32_t)(uint8_t)bytes.start[i] << 8 * (i - sizeof nanos);
    }
    return ((wide)(int32_t)day - JULIAN_DAY_OF_1970) * NANOS_A_DAY + (int64_t)nanos;
}

static int64_t units_a_second(unsigned digits)
{
    return digits == 3 ? 1000 : digits == 6 ? 1000000 : 1000000000;
}

static struct ArrowArray *times(const struct walk *walk, const struct ctd_parquet_column *column,
                                const struct ArrowArray *input)
{
    struct ctd_scope *scope = walk->scope;
    struct ctd_cell_type cell = {.width = sizeof(int64_t)};
    (void)ctd_cell_type_of(column->type->format, &cell);
    const int64_t from = units_a_second(column->digits);
    const int64_t to = units_a_second(ctd_time_digits(column->type->format));
    const int64_t factor = to > from ? to / from : 1;
    const int64_t divisor = to > from ? 1 : from / to;
    const int64_t most = cell.width == sizeof(int32_t) ? INT32_MAX : INT64_MAX;
    char *values = ctd_alloc(&scope->arena, (size_t)input->length, cell.width);
    for (int64_t i = 0; i < input->length; i++) {
        if (ctd_is_null_at(input, i))
            continue;
        const wide count = column->kind == CTD_PARQUET_INT96
                               ? int96_nanos(ctd_text_at(input, i))
                               : (wide)((const int64_t *)input->buffers[1])[i] * factor;
        const wide units = count / divisor;
        const char *problem = units * divisor != count ? "has too many digits after the point"
                              : units > most || units < -most - 1 ? "is out of range"
                                                                  : NULL;
        if (problem)
            ctd_scope_refuse_at(scope, CTDC_BAD_VALUE, column->path, row_of(walk, i),
                                "%s (expected %s)", problem, cell.name);
        ctd_store_plain(values + i * cell.width, cell.width, (uint64_t)units);
    }
    struct ArrowArray *array = ctd_array_copy(scope, input);
    array->n_buffers = 2;
    array->buffers[1] = values;
    return array;
}

static struct ArrowArray *retyped(const struct walk *walk, const struct ctd_parquet_column *column,
                                  const struct ArrowArray *input)
{
    struct ctd_scope *scope = walk->scope;
    if (column->kind == CTD_PARQUET_ROUNDED)
        ctd_scope_fail_at(scope, CTDC_INVALID, column->path, 0, "has more than 38 digits");
    if (column->kind == CTD_PARQUET_NULL)
        return nulls(scope, column->type, input->length,
                     ctd_alloc(&scope->arena, (size_t)input->length + 1, WIDEST_VALUE));
    if (column->kind != CTD_PARQUET_AS_IS)
        return times(walk, column, input);
    struct ArrowArray node = *input;
    node.n_children = 0;
    struct ArrowArray *array = ctd_array_copy(scope, &node);
    array->n_children = column->type->n_children;
    array->children =
        ctd_alloc(&scope->arena, (size_t)array->n_children, sizeof(struct ArrowArray *));
    const struct walk in_list = {scope, walk->first_row, NULL, walk, input};
    const struct walk *inner = strcmp(column->type->format, "+s") != 0 ? &in_list : walk;
    struct ArrowArray *const *next = input->children;
    for (int64_t i = 0; i < array->n_children; i++) {
        const struct ctd_parquet_column *child = &column->children[i];
        array->children[i] = child->kind == CTD_PARQUET_UNREAD
                                 ? nulls(scope, child->type, input->length, walk->zeros)
                                 : retyped(inner, child, *next++);
    }
    return array;
}

static struct ArrowArray *apply(struct ctd_scope *scope, const struct ctd_retyping *retyping,
                                const struct ArrowArray *batch, uint64_t first_row)
{
    const struct ctd_parquet_column *root = ((const struct retyping *)retyping)->root;
    struct walk walk = {.scope = scope, .first_row = first_row};
    for (int64_t i = 0; i < root->type->n_children && !walk.zeros; i++)
        if (root->children[i].kind == CTD_PARQUET_UNREAD)
            walk.zeros = ctd_alloc(&scope->arena, (size_t)batch->length + 1, WIDEST_VALUE);
    return retyped(&walk, root, batch);
}

const struct ctd_retyping *ctd_parquet_retyping(struct ctd_scope *scope,
                                                const struct ctd_parquet_column *root)
{
    struct retyping *retyping = ctd_alloc(&scope->arena, 1, sizeof *retyping);
    *retyping = (struct retyping){{root->type, apply}, root};
    return &retyping->base;
}
