/* Reads runs of plain numbers, optional numbers, bools, enums and terminated strings. */
#include "arrow/rows/read/reader.h"

/* The `count` bits from `at` on, of which there are 1 to 8. */
static inline unsigned bits_from(const uint8_t *bits, uint64_t at, size_t count)
{
    const unsigned shift = at % 8;
    return (bits[at / 8] | (shift + count > 8 ? (unsigned)bits[at / 8 + 1] << 8 : 0)) >> shift;
}

/* Up to 8 bits go to as many flags. Where one is set, so does a value of `width`, if that is not 0.
 */
CTD_SPECIALISED void spread_byte(unsigned bits, size_t count, char *flag, ptrdiff_t to_value,
                                 size_t stride, const char *from, unsigned width)
{
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++, flag += stride) {
        const uint64_t is_set = bits >> i & 1;
        *flag = (char)is_set;
        if (width)
            ctd_store_plain(flag + to_value, width,
                            ctd_load_plain(from + i * width, width) & (0 - is_set));
    }
}

/* No `bits` are all set. */
CTD_SPECIALISED void spread_bits(const uint8_t *bits, uint64_t at, struct ctd_targets flags,
                                 ptrdiff_t to_value, const char *values, unsigned width)
{
    const uint64_t end = at + flags.count;
    for (; at + 8 <= end; at += 8, flags.first += 8 * flags.stride)
        spread_byte(bits ? bits_from(bits, at, 8) : UINT8_MAX, 8, flags.first, to_value,
                    flags.stride, values + at * width, width);
    if (at < end)
        spread_byte(bits ? bits_from(bits, at, end - at) : UINT8_MAX, end - at, flags.first,
                    to_value, flags.stride, values + at * width, width);
}

static void read_flagged(const struct ctd_field *field, const struct ctd_column *column,
                         uint64_t at, struct ctd_targets targets)
{
    const ptrdiff_t to_value = (ptrdiff_t)field->spot.offset - (ptrdiff_t)field->hops->spot.offset;
    const unsigned width = column->format.width;
    targets.first += field->hops->spot.offset;
    if (width == 8)
        spread_bits(column->validity, at, targets, to_value, column->values, 8);
    else if (width == 4)
        spread_bits(column->validity, at, targets, to_value, column->values, 4);
    else
        spread_bits(column->validity, at, targets, to_value, column->values, width);
}

/* Into arrays of `size` bytes or, if that is 0, into `copy`. */
CTD_SPECIALISED bool copy_strings(const char *bytes, const char *offsets, unsigned width,
                                  struct ctd_targets targets, uint64_t size, char *copy)
{
    const int64_t last = ctd_offset_at(offsets, width, (int64_t)targets.count);
    int64_t start = ctd_offset_at(offsets, width, 0);
    for (size_t i = 1; i <= targets.count; i++, targets.first += targets.stride) {
        const int64_t end = ctd_offset_at(offsets, width, (int64_t)i);
        const uint64_t length = (uint64_t)end - (uint64_t)start;
        if (end > last || (size ? length >= size : end < start))
            return false;
        ctd_prefetch_next_block(targets.first);
        ctd_copy_bytes(size ? targets.first : copy, bytes + start, (size_t)length);
        if (!size) {
            memcpy(targets.first, (const void *)&copy, sizeof copy);
            copy[length] = '\0';
            copy += length + 1;
        }
        start = end;
    }
    return true;
}

CTD_SPECIALISED bool read_strings(struct ctd_arena *arena, const struct ctd_field *field,
                                  const struct ctd_column *column, uint64_t at,
                                  struct ctd_targets targets, unsigned width)
{
    const char *offsets = column->values + at * width;
    const int64_t first = ctd_offset_at(offsets, width, 0);
    const int64_t last = ctd_offset_at(offsets, width, (int64_t)targets.count);
    if (first < 0 || last < first || last > column->limit ||
        memchr(column->extra + first, '\0', (size_t)(last - first)))
        return false;
    if (field->is_array && field->type->length)
        return copy_strings(column->extra, offsets, width, targets, field->type->length, NULL);
    return copy_strings(column->extra, offsets, width, targets, 0,
                        ctd_alloc_raw(arena, (size_t)(last - first) + targets.count, 1));
}

/* A few symbols come again and again, so the latest of each sort is remembered. */
#define SORTS 16

struct symbol {
    const char *bytes;
    size_t length;
    uint64_t value;
};

static inline bool is_symbol(const struct symbol *symbol, const char *bytes, size_t length)
{
    if (symbol->length != length)
        return false;
    char difference = 0;
    for (size_t i = 0; i < length; i++)
        difference |= (char)(symbol->bytes[i] ^ bytes[i]);
    return !difference;
}

static bool read_symbols(const struct ctd_field *field, const struct ctd_column *column,
                         uint64_t at, struct ctd_targets targets)
{
    const unsigned width = column->format.width;
    struct symbol latest[SORTS] = {{0}};
    int64_t start = ctd_offset_at(column->values, width, (int64_t)at);
    for (size_t i = 1; i <= targets.count; i++, targets.first += targets.stride) {
        const int64_t end = ctd_offset_at(column->values, width, (int64_t)(at + i));
        if (start < 0 || end <= start || end > column->limit)
            return false;
        const char *bytes = column->extra + start;
        const size_t length = (size_t)(end - start);
        struct symbol *symbol = &latest[(length + (uint8_t)(*bytes + bytes[length - 1])) % SORTS];
        if (!is_symbol(symbol, bytes, length)) {
            const struct ctd_member *meant = ctd_enumerator_meant(field, bytes, length);
            if (!meant ||
                !ctd_spot_holds(&field->spot,
                                ctd_integer_of(meant->offset, meant->marks & CTD_NEGATIVE)))
                return false;
            *symbol = (struct symbol){bytes, length, meant->offset};
        }
        ctd_store_plain(targets.first, field->spot.plain_size, symbol->value);
        start = end;
    }
    return true;
}

bool ctd_read_run(struct ctd_arena *arena, struct ctd_strands *strands,
                  const struct ctd_field *field, const struct ctd_column *column, int64_t index,
                  struct ctd_targets targets)
{
    const uint64_t at = (uint64_t)(column->offset + index);
    const enum ctd_storage storage = column->format.storage;
    const unsigned width = column->format.width;
    if (column->is_verbatim && ctd_field_has_plain_flag(field)) {
        read_flagged(field, column, at, targets);
        return true;
    }
    if (column->route != CTD_DIRECT || field->hop_count ||
        ctd_column_has_nulls(column, index, targets.count))
        return false;
    targets.first += field->spot.offset;
    if (column->is_verbatim)
        ctd_strands_add(strands, targets.first, column->values + at * width, width);
    else if (storage == CTD_STORED_AS_BITS && field->spot.plain_size == 1)
        spread_bits((const uint8_t *)column->values, at, targets, 0, column->values, 0);
    else if (field->form == CTD_FORM_STRING && storage == CTD_STORED_AS_BYTES && !field->is_counted)
        return width == 4 ? read_strings(arena, field, column, at, targets, 4)
                          : read_strings(arena, field, column, at, targets, 8);
    else if (field->form == CTD_FORM_ENUM && storage == CTD_STORED_AS_BYTES &&
             field->spot.plain_size)
        return read_symbols(field, column, at, targets);
    else
        return false;
    return true;
}
