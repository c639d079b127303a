/* Writes any value, with every check.
 *
 * write_column makes the room for the values, and write_present counts them. */
#include "arrow/rows/write/writer.h"

#include "arrow/rows/rules/checker.h"
#include "arrow/rows/strands.h"
#include "core/base/utf8.h"

#include <inttypes.h>

static bool lack_memory(struct ctd_movement *movement)
{
    movement->status = CTDC_NO_MEMORY;
    return false;
}

static struct ctd_integer load_integer(const struct ctd_spot *spot, const char *base)
{
    return ctd_integer_of(ctd_spot_load(spot, base), spot->is_signed);
}

static bool write_number(struct ctd_movement *movement, const struct ctd_field *field,
                         struct ArrowArray *array, const char *base)
{
    struct ctd_int128 value = {0};
    if (ctd_is_decimal(&field->format)) {
        memcpy(&value, base + field->spot.offset, sizeof value);
        ctd_store_decimal(ctd_next_value(array, field), value);
    } else {
        value.low = ctd_spot_load(&field->spot, base);
        ctd_store_plain(ctd_next_value(array, field), field->format.width, value.low);
    }
    return ctd_require_limit(movement, field, value);
}

static bool require_offset(struct ctd_movement *movement, const struct ctd_field *field,
                           size_t used, uint64_t more)
{
    return more <= INT32_MAX - used ||
           ctd_fail_value(movement, CTDC_INVALID, field,
                          "takes the batch past Arrow's 32-bit offsets; write fewer rows at once");
}

/* Appends the value that comes `ahead` after those that the array has counted. */
static bool write_bytes(struct ctd_movement *movement, const struct ctd_field *field,
                        struct ArrowArray *array, const char *bytes, uint64_t length, size_t ahead)
{
    struct ctd_buffers *buffers = array->private_data;
    if (!require_offset(movement, field, buffers->bytes_size, length))
        return false;
    if (!ctd_array_reserve_bytes(array, (size_t)length))
        return lack_memory(movement);
    if (length)
        ctd_copy_bytes(buffers->bytes + buffers->bytes_size, bytes, (size_t)length);
    buffers->bytes_size += (size_t)length;
    ctd_store_plain(ctd_next_value(array, field) + (ahead + 1) * sizeof(int32_t), sizeof(int32_t),
                    buffers->bytes_size);
    return true;
}

static bool write_enum(struct ctd_movement *movement, const struct ctd_field *field,
                       struct ArrowArray *array, const char *base)
{
    const struct ctd_integer value = load_integer(&field->spot, base);
    const char *name = ctd_enumerator_symbol(field, value);
    if (name)
        return write_bytes(movement, field, array, name, strlen(name), 0);
    return ctd_refuse_value(movement, field,
                            "is %s%" PRIu64 ", which is not one of its enumerators",
                            value.is_negative ? "-" : "", value.magnitude);
}

static bool refuse_null_pointer(struct ctd_movement *movement, const struct ctd_field *field)
{
    return ctd_refuse_value(movement, field, "is a null pointer, but %s",
                            field->can_be_absent ? "is said to be present" : "is required");
}

static const char *items_of(const struct ctd_field *field, const char *base)
{
    return field->is_array ? base + field->spot.offset
                           : ctd_load_pointer(base + field->spot.offset);
}

static bool measure_counted(struct ctd_movement *movement, const struct ctd_field *field,
                            const char *base, uint64_t *length)
{
    const struct ctd_integer count = load_integer(&field->count, base);
    *length = count.magnitude;
    if (count.is_negative)
        return ctd_refuse_value(movement, field, "has a count of -%" PRIu64, count.magnitude);
    if (field->is_array && count.magnitude > field->type->length)
        return ctd_refuse_value(movement, field,
                                "has a count of %" PRIu64 ", but its array holds at most %" PRIu64,
                                count.magnitude, field->type->length);
    return !count.magnitude || items_of(field, base) ||
           ctd_refuse_value(movement, field, "is a null pointer, but has a count of %" PRIu64,
                            count.magnitude);
}

static bool measure_string(struct ctd_movement *movement, const struct ctd_field *field,
                           const char *base, uint64_t *length)
{
    const char *text = items_of(field, base);
    if (field->is_counted)
        return measure_counted(movement, field, base, length);
    if (!field->is_array) {
        *length = text ? strlen(text) : 0;
        return text || refuse_null_pointer(movement, field);
    }
    const char *end = memchr(text, '\0', (size_t)field->type->length);
    *length = end ? (uint64_t)(end - text) : 0;
    return end ||
           ctd_refuse_value(movement, field, "fills its %" PRIu64 " bytes with no terminator",
                            field->type->length);
}

static bool write_strings(struct ctd_movement *movement, const struct ctd_field *field,
                          struct ArrowArray *array, struct ctd_sources sources)
{
    const struct ctd_buffers *buffers = array->private_data;
    const char *offsets = ctd_next_value(array, field);
    size_t start = buffers->bytes_size;
    for (size_t i = 0; (i = ctd_write_easy_strings(field, array, sources, i)) < sources.count;
         i++) {
        const char *base = sources.first + i * sources.stride;
        uint64_t length;
        if (!measure_string(movement, field, base, &length) ||
            !write_bytes(movement, field, array, items_of(field, base), length, i))
            return false;
    }
    if (start == buffers->bytes_size ||
        ctd_is_ascii(buffers->bytes + start, buffers->bytes_size - start))
        return true;
    for (size_t i = 1; i <= sources.count; i++) {
        const size_t end = (size_t)ctd_load_plain(offsets + i * sizeof(int32_t), sizeof(int32_t));
        if (!ctd_is_utf8(buffers->bytes + start, end - start))
            return ctd_refuse_value(movement, field, "is not valid UTF-8");
        start = end;
    }
    return true;
}

static bool write_list(struct ctd_movement *movement, const struct ctd_field *field,
                       struct ArrowArray *array, const char *base)
{
    const char *items = items_of(field, base);
    uint64_t length = field->type->length;
    if (field->is_counted && !measure_counted(movement, field, base, &length))
        return false;
    if (!array->n_children && ctd_has_rules(movement, field->children) &&
        !ctd_check_values(movement, field->children, items, 1, (size_t)length))
        return false;
    if (field->format.storage == CTD_STORED_AS_BYTES)
        return write_bytes(movement, field, array, items, length, 0);
    if (field->format.storage == CTD_STORED_AS_FIXED_BYTES) {
        memcpy(ctd_next_value(array, field), items, (size_t)length);
        return true;
    }
    struct ArrowArray *elements = array->children[0];
    if (field->format.storage == CTD_STORED_AS_LIST) {
        if (!require_offset(movement, field, (size_t)elements->length, length))
            return false;
        ctd_store_plain(ctd_next_value(array, field) + sizeof(int32_t), sizeof(int32_t),
                        (uint64_t)elements->length + length);
    }
    return !length || ctd_write_values(movement, field->children, elements,
                                       (struct ctd_sources){items, field->stride, (size_t)length});
}

static bool write_column(struct ctd_movement *movement, struct ctd_strands *strands,
                         const struct ctd_field *field, struct ArrowArray *array,
                         struct ctd_sources sources);

/* Values that are known to be there, with no hops left to make. */
static bool write_present(struct ctd_movement *movement, struct ctd_strands *strands,
                          const struct ctd_field *field, struct ArrowArray *array,
                          struct ctd_sources sources)
{
    const unsigned width = field->format.width;
    bool is_written = true;
    if (ctd_field_is_verbatim(field)) {
        ctd_strands_add(strands, ctd_next_value(array, field), sources.first + field->spot.offset,
                        width);
    } else if (field->form == CTD_FORM_BOOL) {
        ctd_write_bools(field, array, sources);
    } else if (field->form == CTD_FORM_STRING) {
        is_written = write_strings(movement, field, array, sources);
    } else if (field->form == CTD_FORM_STRUCT) {
        sources.first += field->spot.offset;
        for (uint32_t i = 0; i < field->child_count && (is_written || ctd_goes_on(movement)); i++)
            is_written &=
                write_column(movement, strands, &field->children[i], array->children[i], sources);
    } else {
        for (size_t i = 0; i < sources.count && is_written; i++, array->length++) {
            const char *base = sources.first + i * sources.stride;
            is_written = field->form == CTD_FORM_ENUM  ? write_enum(movement, field, array, base)
                         : field->form > CTD_FORM_ENUM ? write_list(movement, field, array, base)
                                                       : write_number(movement, field, array, base);
        }
        return is_written;
    }
    array->length += (int64_t)sources.count;
    return is_written;
}

static bool write_absent(struct ctd_movement *movement, const struct ctd_field *field,
                         struct ArrowArray *array)
{
    if (!field->is_optional)
        return ctd_refuse_value(movement, field, "is absent, but is required");
    return ctd_array_add_blank(array, field) || lack_memory(movement);
}

static bool write_value(struct ctd_movement *movement, const struct ctd_field *field,
                        struct ArrowArray *array, const char *base)
{
    const struct ctd_hop *stop = ctd_follow_hops(field, &base);
    if (stop)
        return stop->may_stop ? write_absent(movement, field, array)
                              : refuse_null_pointer(movement, field);
    if (field->is_nullable && !items_of(field, base))
        return write_absent(movement, field, array);
    struct ctd_strands strands = {.count = 1};
    const bool is_written =
        write_present(movement, &strands, field, array, (struct ctd_sources){base, 0, 1});
    ctd_strands_flush(&strands);
    return is_written;
}

static bool write_unchecked(struct ctd_movement *movement, struct ctd_strands *strands,
                            const struct ctd_field *field, struct ArrowArray *array,
                            struct ctd_sources sources)
{
    size_t done = 0;
    if (!ctd_array_reserve(array, field, sources.count))
        return lack_memory(movement);
    if (!field->hop_count && !field->is_nullable)
        return write_present(movement, strands, field, array, sources);
    if (ctd_field_is_verbatim(field) && ctd_field_has_plain_flag(field))
        done = ctd_write_flagged(field, array, sources);
    for (; done < sources.count; done++)
        if (!write_value(movement, field, array, sources.first + done * sources.stride))
            return false;
    return true;
}

/* Rules come second, since writing is what finds out whether a value can be looked at. */
static bool write_column(struct ctd_movement *movement, struct ctd_strands *strands,
                         const struct ctd_field *field, struct ArrowArray *array,
                         struct ctd_sources sources)
{
    return write_unchecked(movement, strands, field, array, sources) &&
           (!ctd_has_rules(movement, field) ||
            ctd_check_values(movement, field, sources.first, sources.stride, sources.count));
}

bool ctd_write_values(struct ctd_movement *movement, const struct ctd_field *field,
                      struct ArrowArray *array, struct ctd_sources sources)
{
    struct ctd_strands strands = {.stride = sources.stride, .count = sources.count};
    const bool is_written = write_column(movement, &strands, field, array, sources);
    ctd_strands_flush(&strands);
    return is_written;
}
