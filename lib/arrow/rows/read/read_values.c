/* Reads any value, with every check. */
#include "arrow/rows/read/reader.h"

#include "arrow/rows/rules/checker.h"
#include "core/base/utf8.h"
#include "runtime/guard.h"

#include <inttypes.h>

static bool read_integer(struct ctd_movement *movement, const struct ctd_field *field,
                         struct ctd_integer integer, char *base)
{
    const uint64_t bits = integer.is_negative ? 0 - integer.magnitude : integer.magnitude;
    const char *sign = integer.is_negative ? "-" : "";
    if (field->form == CTD_FORM_BOOL && bits > 1)
        return ctd_refuse_value(movement, field, "is %s%" PRIu64 ", which is neither 0 nor 1", sign,
                                integer.magnitude);
    if (field->form != CTD_FORM_BOOL && !ctd_spot_holds(&field->spot, integer))
        return ctd_refuse_value(movement, field, "is %s%" PRIu64 ", which does not fit %sint%u",
                                sign, integer.magnitude, field->spot.is_signed ? "" : "u",
                                (unsigned)field->spot.bits);
    ctd_spot_store(&field->spot, base, bits);
    return ctd_require_limit(movement, field, (struct ctd_int128){bits, 0});
}

/* The rule has made sure that nothing is lost. */
static void read_float(const struct ctd_field *field, const struct ctd_column *column,
                       int64_t index, char *base)
{
    const unsigned width = column->format.width;
    uint64_t bits = ctd_load_plain(column->values + (column->offset + index) * width, width);
    if (column->format.form == CTD_FORM_INT) {
        const struct ctd_integer integer = ctd_column_integer(column, index);
        const double magnitude = (double)integer.magnitude;
        bits = ctd_bits_of_real(integer.is_negative ? -magnitude : magnitude, field->format.width);
    } else if (width != field->format.width) {
        bits = ctd_bits_of_real(ctd_real_of_bits(bits, width), field->format.width);
    }
    ctd_spot_store(&field->spot, base, bits);
}

static bool read_number(struct ctd_movement *movement, const struct ctd_field *field,
                        const struct ctd_column *column, int64_t index, char *base)
{
    const int64_t at = column->offset + index;
    const unsigned width = column->format.width;
    if (column->format.storage == CTD_STORED_AS_BITS) {
        ctd_spot_store(&field->spot, base, ctd_bit(column->values, at));
    } else if (field->form == CTD_FORM_FLOAT) {
        read_float(field, column, index, base);
    } else if (ctd_is_decimal(&field->format)) {
        struct ctd_int128 value;
        if (!ctd_load_decimal(column->values + at * width, width, &value))
            value = field->limit;
        memcpy(base + field->spot.offset, &value, sizeof value);
        return ctd_require_limit(movement, field, value);
    } else {
        return read_integer(movement, field, ctd_column_integer(column, index), base);
    }
    return true;
}

static bool read_enum(struct ctd_reading *reading, const struct ctd_field *field,
                      const struct ctd_span *span, char *base)
{
    struct ctd_movement *movement = &reading->movement;
    const char *name = span->bytes + span->start;
    const struct ctd_member *enumerator = ctd_enumerator_meant(field, name, (size_t)span->length);
    if (enumerator)
        return read_integer(movement, field,
                            ctd_integer_of(enumerator->offset, enumerator->marks & CTD_NEGATIVE),
                            base);
    return ctd_refuse_value(
        movement, field, "is '%s', which is not one of its enumerators, such as '%s'",
        ctd_excerpt(reading->arena, name, (size_t)span->length), field->symbols[0]);
}

static bool fit_length(struct ctd_movement *movement, const struct ctd_field *field,
                       uint64_t length, char *base)
{
    const bool is_string = field->form == CTD_FORM_STRING;
    const char *unit = is_string ? "bytes" : "elements";
    const uint64_t room = field->type->length - (is_string && !field->is_counted);
    const bool is_fixed = !is_string && !field->is_counted;
    if (field->is_array && (is_fixed ? length != room : length > room))
        return ctd_refuse_value(movement, field,
                                "has %" PRIu64 " %s, but its array holds %s %" PRIu64, length, unit,
                                is_fixed ? "exactly" : "at most", room);
    if (!field->is_counted)
        return true;
    if (!ctd_spot_holds(&field->count, (struct ctd_integer){length, false}))
        return ctd_refuse_value(movement, field, "has %" PRIu64 " %s, more than its count can say",
                                length, unit);
    if (field->shares_count && ctd_spot_load(&field->count, base) != length)
        return ctd_refuse_value(movement, field,
                                "has %" PRIu64
                                " %s, but shares its count with a field that has %" PRIu64,
                                length, unit, ctd_spot_load(&field->count, base));
    ctd_spot_store(&field->count, base, length);
    return true;
}

static char *point_at_new(struct ctd_arena *arena, char *pointer, uint64_t count, size_t size,
                          size_t align)
{
    char *memory =
        ctd_alloc_aligned(arena, count < SIZE_MAX ? (size_t)count : SIZE_MAX, size, align);
    memcpy(pointer, (const void *)&memory, sizeof memory);
    return memory;
}

/* Bytes have no column of their own, but under `widen` their elements may be any number. */
static bool read_bytes(struct ctd_reading *reading, const struct ctd_field *element,
                       const struct ctd_span *span, struct ctd_targets elements)
{
    const struct ctd_column bytes = {
        .format = {.storage = CTD_STORED_FIXED, .form = CTD_FORM_INT, .width = 1},
        .is_verbatim = element->form == CTD_FORM_INT && element->spot.plain_size == 1 &&
                       !element->spot.is_signed,
        .values = span->bytes,
    };
    return ctd_read_values(reading, element, &bytes, span->start, elements);
}

static bool read_sequence(struct ctd_reading *reading, const struct ctd_field *field,
                          const struct ctd_column *column, const struct ctd_span *span, char *base)
{
    const bool is_string = field->form == CTD_FORM_STRING;
    const size_t length = (size_t)span->length;
    char *items = base + field->spot.offset;
    if (!fit_length(&reading->movement, field, (uint64_t)span->length, base))
        return false;
    if (!field->is_array)
        items = point_at_new(reading->arena, items, (uint64_t)span->length + is_string,
                             field->stride, field->align);
    if (!length)
        return true;
    if (is_string) {
        memcpy(items, span->bytes + span->start, length);
        return field->is_counted || !memchr(items, '\0', length) ||
               ctd_refuse_value(&reading->movement, field,
                                "has a zero byte, which would end a C string");
    }
    const struct ctd_targets elements = {items, field->stride, length};
    if (span->bytes)
        return read_bytes(reading, field->children, span, elements);
    return ctd_read_values(reading, field->children, column->children, span->start, elements);
}

static bool read_column(struct ctd_reading *reading, struct ctd_strands *strands,
                        const struct ctd_field *field, const struct ctd_column *column,
                        int64_t index, struct ctd_targets targets);

static bool read_fields(struct ctd_reading *reading, struct ctd_strands *strands,
                        const struct ctd_field *field, const struct ctd_column *column,
                        int64_t index, struct ctd_targets targets)
{
    targets.first += field->spot.offset;
    bool is_read = true;
    for (uint32_t i = 0; i < field->child_count && (is_read || ctd_goes_on(&reading->movement));
         i++)
        is_read &= read_column(reading, strands, &field->children[i], &column->children[i],
                               column->offset + index, targets);
    return is_read;
}

static bool read_struct(struct ctd_reading *reading, const struct ctd_field *field,
                        const struct ctd_column *column, int64_t index, char *base)
{
    struct ctd_strands strands = {.to_rows = true, .count = 1};
    const bool is_read =
        read_fields(reading, &strands, field, column, index, (struct ctd_targets){base, 0, 1});
    ctd_strands_flush(&strands);
    return is_read;
}

/* Sets the flags and allocates the targets on the way to a value, or to where it is absent. */
static bool make_way(struct ctd_reading *reading, const struct ctd_field *field, bool is_present,
                     char **base)
{
    for (const struct ctd_hop *hop = field->hops; hop < field->hops + field->hop_count; hop++) {
        if (hop->is_shared && (ctd_spot_load(&hop->spot, *base) != 0) != is_present)
            return ctd_refuse_value(&reading->movement, field,
                                    "is %snull, but shares its flag with a field that is%s",
                                    is_present ? "not " : "", is_present ? "" : " not");
        if (!is_present && hop->may_stop)
            break;
        if (hop->is_pointer)
            *base = point_at_new(reading->arena, *base + hop->spot.offset, 1, hop->target_size,
                                 hop->target_align);
        else
            ctd_spot_store(&hop->spot, *base, 1);
    }
    return true;
}

static bool refuse_null(struct ctd_movement *movement, const struct ctd_field *field)
{
    if (!field->path)
        return ctd_refuse_value(movement, field, "the whole row is null");
    return ctd_refuse_value(movement, field, "is null, but %s",
                            field->is_optional ? "has no flag or pointer to say so"
                                               : "is required");
}

static bool fail_out_of_bounds(struct ctd_movement *movement, const struct ctd_field *field)
{
    return ctd_fail_value(movement, CTDC_INVALID, field,
                          "is malformed: an offset or index is out of bounds");
}

static bool read_value(struct ctd_reading *reading, const struct ctd_field *field,
                       const struct ctd_column *column, int64_t index, char *base)
{
    struct ctd_movement *movement = &reading->movement;
    struct ctd_span span;
    const enum ctd_lookup found = ctd_column_find(&column, &index);
    if (found == CTD_OUT_OF_BOUNDS)
        return fail_out_of_bounds(movement, field);
    if (found == CTD_FOUND_NULL && field->can_be_absent)
        return make_way(reading, field, false, &base);
    if (found == CTD_FOUND_NULL)
        return column->route == CTD_TO_NULL_POINTER || refuse_null(movement, field);
    if (!make_way(reading, field, true, &base))
        return false;
    if (field->form <= CTD_FORM_LOGICAL)
        return read_number(movement, field, column, index, base);
    if (field->form == CTD_FORM_STRUCT)
        return read_struct(reading, field, column, index, base);
    if (!ctd_column_span(column, index, &span))
        return fail_out_of_bounds(movement, field);
    return field->form == CTD_FORM_ENUM ? read_enum(reading, field, &span, base)
                                        : read_sequence(reading, field, column, &span, base);
}

static bool read_column(struct ctd_reading *reading, struct ctd_strands *strands,
                        const struct ctd_field *field, const struct ctd_column *column,
                        int64_t index, struct ctd_targets targets)
{
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): only a number is read from bytes */
    if (field->form == CTD_FORM_STRUCT && column->route == CTD_DIRECT && !field->hop_count &&
        !ctd_column_has_nulls(column, index, targets.count))
        return read_fields(reading, strands, field, column, index, targets);
    struct ctd_movement *movement = &reading->movement;
    const bool has_rules = ctd_has_rules(movement, field);
    if (ctd_read_run(reading->arena, strands, field, column, index, targets)) {
        if (has_rules)
            ctd_strands_flush(strands);
        return !has_rules || ctd_are_sound_strings(movement, field, column, index, targets.count) ||
               ctd_check_values(movement, field, targets.first, targets.stride, targets.count);
    }
    bool is_read = true;
    for (size_t i = 0; i < targets.count && (is_read || ctd_goes_on(movement)); i++) {
        char *base = targets.first + i * targets.stride;
        is_read &= read_value(reading, field, column, index + (int64_t)i, base) &&
                   (!has_rules || !movement->row || ctd_check_values(movement, field, base, 0, 1));
    }
    /* A block is checked at once, which is faster. */
    return is_read &&
           (!has_rules || movement->row ||
            ctd_check_values(movement, field, targets.first, targets.stride, targets.count));
}

bool ctd_read_values(struct ctd_reading *reading, const struct ctd_field *field,
                     const struct ctd_column *column, int64_t index, struct ctd_targets targets)
{
    struct ctd_strands strands = {
        .to_rows = true, .stride = targets.stride, .count = targets.count};
    const bool is_read = read_column(reading, &strands, field, column, index, targets);
    ctd_strands_flush(&strands);
    return is_read;
}
