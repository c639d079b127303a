/* Writes any one value with every check, and the common kinds of field in tight loops.
 *
 * ctd_write_values makes the room for the values, and write_present counts them. */
#include "arrow/write_values.h"

#include "arrow/utf8.h"

#include <inttypes.h>

static bool lack_memory(struct ctd_movement *movement)
{
    movement->status = CTDC_NO_MEMORY;
    return false;
}

static const char *load_pointer(const char *at)
{
    const char *pointer;
    memcpy((void *)&pointer, at, sizeof pointer);
    return pointer;
}

static struct ctd_integer load_integer(const struct ctd_cell *cell, const char *base)
{
    return ctd_integer_of(ctd_cell_load(cell, base), cell->is_signed);
}

static char *next_value(const struct ArrowArray *array, const struct ctd_field *field)
{
    const struct ctd_buffers *buffers = array->private_data;
    return buffers->values + (size_t)array->length * ctd_value_size(&field->format);
}

static bool write_number(struct ctd_movement *movement, const struct ctd_field *field,
                         struct ArrowArray *array, const char *base)
{
    struct ctd_int128 value = {0};
    if (ctd_is_decimal(&field->format)) {
        memcpy(&value, base + field->cell.offset, sizeof value);
        ctd_store_decimal(next_value(array, field), value);
    } else {
        value.low = ctd_cell_load(&field->cell, base);
        ctd_store_plain(next_value(array, field), field->format.width, value.low);
    }
    return ctd_require_limit(movement, field, value);
}

static void write_bools(const struct ctd_field *field, struct ArrowArray *array,
                        struct ctd_sources sources)
{
    uint8_t *bits = (uint8_t *)next_value(array, field);
    const char *from = sources.first + field->cell.offset;
    size_t at = (size_t)array->length;
    size_t i = 0;
    for (; field->cell.plain_size == 1 && at % 8 == 0 && i + 8 <= sources.count; i += 8, at += 8) {
        unsigned byte = 0;
#pragma GCC unroll 8
        for (unsigned bit = 0; bit < 8; bit++)
            byte |= (unsigned)(from[(i + bit) * sources.stride] != 0) << bit;
        bits[at / 8] = (uint8_t)byte;
    }
    for (; i < sources.count; i++, at++)
        if (ctd_cell_load(&field->cell, sources.first + i * sources.stride))
            bits[at / 8] |= (uint8_t)(1U << at % 8);
}

static bool require_offset(struct ctd_movement *movement, const struct ctd_field *field,
                           size_t used, uint64_t more)
{
    return more <= INT32_MAX - used ||
           ctd_fail_value(movement, CTDC_INVALID, field,
                          "takes the batch past Arrow's 32-bit offsets; write fewer rows at once");
}

/* `end` is where the offset after these bytes goes. */
static inline bool append_bytes(struct ctd_movement *movement, const struct ctd_field *field,
                                struct ctd_buffers *buffers, const char *bytes, uint64_t length,
                                char *end)
{
    if (!require_offset(movement, field, buffers->bytes_size, length))
        return false;
    if (!ctd_array_reserve_bytes(buffers, (size_t)length))
        return lack_memory(movement);
    if (length)
        memcpy(buffers->bytes + buffers->bytes_size, bytes, (size_t)length);
    buffers->bytes_size += (size_t)length;
    ctd_store_plain(end, sizeof(int32_t), buffers->bytes_size);
    return true;
}

static bool write_bytes(struct ctd_movement *movement, const struct ctd_field *field,
                        struct ArrowArray *array, const char *bytes, uint64_t length)
{
    return append_bytes(movement, field, array->private_data, bytes, length,
                        next_value(array, field) + sizeof(int32_t));
}

static bool write_enum(struct ctd_movement *movement, const struct ctd_field *field,
                       struct ArrowArray *array, const char *base)
{
    const struct ctd_integer value = load_integer(&field->cell, base);
    const char *name = ctd_enumerator_name(field, value);
    if (name)
        return write_bytes(movement, field, array, name, strlen(name));
    return ctd_refuse_value(movement, field,
                            "is %s%" PRIu64 ", which is not one of its enumerators",
                            value.is_negative ? "-" : "", value.magnitude);
}

static bool refuse_null_pointer(struct ctd_movement *movement, const struct ctd_field *field)
{
    return ctd_refuse_value(movement, field, "is a null pointer, but %s",
                            field->can_be_absent ? "is said to be present" : "is required");
}

static inline const char *items_of(const struct ctd_field *field, const char *base)
{
    return field->is_array ? base + field->cell.offset : load_pointer(base + field->cell.offset);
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

static inline bool measure_string(struct ctd_movement *movement, const struct ctd_field *field,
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
    struct ctd_buffers *buffers = array->private_data;
    char *offsets = next_value(array, field);
    size_t start = buffers->bytes_size;
    for (size_t i = 0; i < sources.count; i++) {
        const char *base = sources.first + i * sources.stride;
        uint64_t length;
        if (!measure_string(movement, field, base, &length) ||
            !append_bytes(movement, field, buffers, items_of(field, base), length,
                          offsets + (i + 1) * sizeof(int32_t)))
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
    if (field->format.storage == CTD_STORED_AS_BYTES)
        return write_bytes(movement, field, array, items, length);
    if (field->format.storage == CTD_STORED_AS_FIXED_BYTES) {
        memcpy(next_value(array, field), items, (size_t)length);
        return true;
    }
    struct ArrowArray *elements = array->children[0];
    if (field->format.storage == CTD_STORED_AS_LIST) {
        if (!require_offset(movement, field, (size_t)elements->length, length))
            return false;
        ctd_store_plain(next_value(array, field) + sizeof(int32_t), sizeof(int32_t),
                        (uint64_t)elements->length + length);
    }
    return !length || ctd_write_values(movement, field->children, elements,
                                       (struct ctd_sources){items, field->stride, (size_t)length});
}

/* Values that are known to be there, with no hops left to make. */
static bool write_present(struct ctd_movement *movement, const struct ctd_field *field,
                          struct ArrowArray *array, struct ctd_sources sources)
{
    const unsigned width = field->format.width;
    bool is_written = true;
    if (ctd_field_is_verbatim(field)) {
        ctd_copy_strided(next_value(array, field), width, sources.first + field->cell.offset,
                         sources.stride, sources.count, width);
    } else if (field->form == CTD_FORM_BOOL) {
        write_bools(field, array, sources);
    } else if (field->form == CTD_FORM_STRING) {
        is_written = write_strings(movement, field, array, sources);
    } else if (field->form == CTD_FORM_STRUCT) {
        sources.first += field->cell.offset;
        for (uint32_t i = 0; i < field->child_count && is_written; i++)
            is_written =
                ctd_write_values(movement, &field->children[i], array->children[i], sources);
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
    for (const struct ctd_hop *hop = field->hops; hop < field->hops + field->hop_count; hop++) {
        if (hop->is_pointer)
            base = load_pointer(base + hop->cell.offset);
        if (hop->is_pointer ? !base : !ctd_cell_load(&hop->cell, base))
            return hop->may_stop ? write_absent(movement, field, array)
                                 : refuse_null_pointer(movement, field);
    }
    if (field->is_nullable && !items_of(field, base))
        return write_absent(movement, field, array);
    return write_present(movement, field, array, (struct ctd_sources){base, 0, 1});
}

/* Takes whole bytes of the validity bitmap, and returns how many values that was. */
static inline size_t copy_flagged(const struct ctd_field *field, struct ArrowArray *array,
                                  struct ctd_sources sources, unsigned width)
{
    const struct ctd_buffers *buffers = array->private_data;
    const size_t count = array->length % 8 ? 0 : sources.count / 8 * 8;
    const char *flag = sources.first + field->hops->cell.offset;
    const char *value = sources.first + field->cell.offset;
    uint8_t *validity = buffers->validity + array->length / 8;
    char *to = next_value(array, field);
    size_t present = 0;
    for (size_t i = 0; i < count; i += 8) {
        unsigned byte = 0;
#pragma GCC unroll 8
        for (unsigned bit = 0; bit < 8; bit++) {
            const size_t at = (i + bit) * sources.stride;
            const unsigned is_present = flag[at] != 0;
            ctd_store_plain(to + (i + bit) * width, width,
                            ctd_load_plain(value + at, width) & (0 - (uint64_t)is_present));
            byte |= is_present << bit;
            present += is_present;
        }
        validity[i / 8] = (uint8_t)byte;
    }
    array->length += (int64_t)count;
    array->null_count += (int64_t)(count - present);
    return count;
}

bool ctd_write_values(struct ctd_movement *movement, const struct ctd_field *field,
                      struct ArrowArray *array, struct ctd_sources sources)
{
    const unsigned width = field->format.width;
    size_t done = 0;
    if (!ctd_array_reserve(array, field, sources.count))
        return lack_memory(movement);
    if (!field->hop_count && !field->is_nullable)
        return write_present(movement, field, array, sources);
    if (ctd_field_is_verbatim(field) && ctd_field_has_plain_flag(field))
        done = width == 8   ? copy_flagged(field, array, sources, 8)
               : width == 4 ? copy_flagged(field, array, sources, 4)
                            : copy_flagged(field, array, sources, width);
    for (; done < sources.count; done++)
        if (!write_value(movement, field, array, sources.first + done * sources.stride))
            return false;
    return true;
}
