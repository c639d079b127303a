/* Writes runs of bools, terminated strings and optional numbers. */
#include "arrow/rows/write/writer.h"

void ctd_write_bools(const struct ctd_field *field, struct ArrowArray *array,
                     struct ctd_sources sources)
{
    uint8_t *bits = (uint8_t *)ctd_next_value(array, field);
    const char *from = sources.first + field->spot.offset;
    size_t at = (size_t)array->length;
    size_t i = 0;
    for (; field->spot.plain_size == 1 && at % 8 == 0 && i + 8 <= sources.count; i += 8, at += 8) {
        unsigned byte = 0;
#pragma GCC unroll 8
        for (unsigned bit = 8; bit--;)
            byte = 2 * byte + (from[(i + bit) * sources.stride] != 0);
        bits[at / 8] = (uint8_t)byte;
    }
    for (; i < sources.count; i++, at++)
        if (ctd_spot_load(&field->spot, sources.first + i * sources.stride))
            bits[at / 8] |= (uint8_t)(1U << at % 8);
}

/* From arrays of `size` bytes or, if that is 0, from pointers. */
CTD_SPECIALISED size_t copy_strings(struct ctd_buffers *buffers, char *ends,
                                    struct ctd_sources sources, size_t next, size_t size)
{
    char *const bytes = buffers->bytes;
    const size_t capacity =
        buffers->bytes_capacity < INT32_MAX ? buffers->bytes_capacity : INT32_MAX;
    size_t used = buffers->bytes_size;
    for (const char *at = sources.first + next * sources.stride; next < sources.count;
         next++, at += sources.stride) {
        const char *text = size ? at : ctd_load_pointer(at);
        const char *end = size ? memchr(text, '\0', size) : text ? text + strlen(text) : NULL;
        if (!end || (size_t)(end - text) > capacity - used)
            break;
        ctd_prefetch_next_block(at);
        ctd_copy_bytes(bytes + used, text, (size_t)(end - text));
        used += (size_t)(end - text);
        ctd_store_plain(ends + next * sizeof(int32_t), sizeof(int32_t), used);
    }
    buffers->bytes_size = used;
    return next;
}

size_t ctd_write_easy_strings(const struct ctd_field *field, struct ArrowArray *array,
                              struct ctd_sources sources, size_t next)
{
    struct ctd_buffers *buffers = array->private_data;
    char *ends = ctd_next_value(array, field) + sizeof(int32_t);
    const size_t size = field->is_array ? (size_t)field->type->length : 0;
    sources.first += field->spot.offset;
    if (field->is_counted || !buffers->bytes)
        return next;
    return size ? copy_strings(buffers, ends, sources, next, size)
                : copy_strings(buffers, ends, sources, next, 0);
}

/* An absent value is written as zero: its bytes may be anything, and are not for others to see. */
CTD_SPECIALISED size_t copy_flagged(const struct ctd_field *field, struct ArrowArray *array,
                                    struct ctd_sources sources, unsigned width)
{
    const struct ctd_buffers *buffers = array->private_data;
    const size_t count = array->length % 8 ? 0 : sources.count / 8 * 8;
    const char *flag = sources.first + field->hops->spot.offset;
    const ptrdiff_t to_value = (ptrdiff_t)field->spot.offset - (ptrdiff_t)field->hops->spot.offset;
    uint8_t *validity = buffers->validity + array->length / 8;
    char *to = ctd_next_value(array, field);
    size_t present = 0;
    for (size_t i = 0; i < count; i += 8) {
        unsigned byte = 0;
#pragma GCC unroll 8
        for (unsigned bit = 0; bit < 8; bit++, flag += sources.stride) {
            const unsigned is_present = *flag != 0;
            ctd_store_plain(to + (i + bit) * width, width,
                            ctd_load_plain(flag + to_value, width) & (0 - (uint64_t)is_present));
            byte |= is_present << bit;
            present += is_present;
        }
        validity[i / 8] = (uint8_t)byte;
    }
    array->length += (int64_t)count;
    array->null_count += (int64_t)(count - present);
    return count;
}

size_t ctd_write_flagged(const struct ctd_field *field, struct ArrowArray *array,
                         struct ctd_sources sources)
{
    const unsigned width = field->format.width;
    return width == 8   ? copy_flagged(field, array, sources, 8)
           : width == 4 ? copy_flagged(field, array, sources, 4)
                        : copy_flagged(field, array, sources, width);
}
