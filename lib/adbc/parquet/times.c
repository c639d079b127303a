/* Gives times the unit of their field. Each value must be whole in that unit. */
#include "adbc/parquet/parquet.h"

#include "core/base/plain.h"

#define NANOS_A_DAY 86400000000000
#define JULIAN_DAY_OF_1970 2440588
#define INT96_SIZE 12

__extension__ typedef __int128 wide;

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

/* DuckDB gives the twelve bytes of an INT96, and otherwise a count. */
static struct ArrowArray *times(const struct ctd_batch_walk *walk,
                                const struct ctd_data_column *column,
                                const struct ArrowArray *input)
{
    struct ctd_scope *scope = walk->scope;
    const bool is_int96 = input->n_buffers > 2;
    struct ctd_cell_type cell = {.width = sizeof(int64_t)};
    (void)ctd_cell_type_of(column->type.format, &cell);
    const int64_t from = units_a_second(column->given_digits);
    const int64_t to = units_a_second(ctd_time_digits(column->type.format));
    const int64_t factor = to > from ? to / from : 1;
    const int64_t divisor = to > from ? 1 : from / to;
    const int64_t most = cell.width == sizeof(int32_t) ? INT32_MAX : INT64_MAX;
    char *values = ctd_alloc(&scope->arena, (size_t)input->length, cell.width);
    for (int64_t i = 0; i < input->length; i++) {
        if (ctd_is_null_at(input, i))
            continue;
        const wide count = is_int96 ? int96_nanos(ctd_text_at(input, i))
                                    : (wide)((const int64_t *)input->buffers[1])[i] * factor;
        const wide units = count / divisor;
        const char *problem = units * divisor != count ? "has too many digits after the point"
                              : units > most || units < -most - 1 ? "is out of range"
                                                                  : NULL;
        if (problem)
            ctd_scope_refuse_at(scope, CTDC_BAD_VALUE, column->path, ctd_row_of_value(walk, i),
                                "%s (expected %s)", problem, cell.name);
        ctd_store_plain(values + i * cell.width, cell.width, (uint64_t)units);
    }
    struct ArrowArray *array = ctd_array_copy(scope, input);
    array->n_buffers = 2;
    array->buffers[1] = values;
    return array;
}

void ctd_parquet_convert_times(struct ctd_data_column *column, const struct ctd_parquet_node *node)
{
    column->given_digits = node->digits == 9 ? 9 : 6;
    if (node->is_int96 || ctd_time_digits(column->type.format) != column->given_digits)
        column->convert = times;
}
