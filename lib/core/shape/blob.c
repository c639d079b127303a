/* A shape as one block of bytes. */
#include "core/shape/blob.h"

#include <stddef.h>
#include <string.h>

enum {
    MAGIC = 0x63746463, /* "ctdc" */
    NEWEST_VERSION = 3,
};

struct header {
    uint32_t magic;
    uint32_t version;
    uint32_t type_count;
    uint32_t member_count;
    uint32_t strings_size;
    uint32_t root;
    uint32_t traits;
    uint32_t note_count; /* 0 in version 1 */
};

enum trait {
    IS_BIG_ENDIAN = 1 << 0,
    PREDATES_FACTS = 1 << 1,
};

/* One number of a struct. A list of them ends with a blank. */
struct column {
    uint8_t offset; /* in memory */
    uint8_t size;
    uint8_t early_size; /* in versions 1 and 2, where 0 means that they lack it */
};

#define COLUMN(type, field, early_size)                                                            \
    {                                                                                              \
        offsetof(struct type, field), sizeof((struct type *)0)->field, early_size                  \
    }

static const struct column header_columns[] = {
    COLUMN(header, magic, 4),        COLUMN(header, version, 4),      COLUMN(header, type_count, 4),
    COLUMN(header, member_count, 4), COLUMN(header, strings_size, 4), COLUMN(header, root, 4),
    COLUMN(header, traits, 4),       COLUMN(header, note_count, 4),   {0},
};

static const struct column type_columns[] = {
    COLUMN(ctd_type, size, 8),
    COLUMN(ctd_type, length, 8),
    COLUMN(ctd_type, align, 4),
    COLUMN(ctd_type, kind, 2),
    COLUMN(ctd_type, flags, 2),
    COLUMN(ctd_type, name, 4),
    COLUMN(ctd_type, target, 4),
    COLUMN(ctd_type, target_marks, 4),
    COLUMN(ctd_type, first, 4),
    COLUMN(ctd_type, count, 4),
    COLUMN(ctd_type, detail, 4),
    COLUMN(ctd_type, spelling, 0),
    COLUMN(ctd_type, alias, 0),
    COLUMN(ctd_type, slots, 0),
    COLUMN(ctd_type, convention, 0),
    COLUMN(ctd_type, passing, 0),
    {0},
};

static const struct column member_columns[] = {
    COLUMN(ctd_member, offset, 8),
    COLUMN(ctd_member, name, 4),
    COLUMN(ctd_member, alias, 4),
    COLUMN(ctd_member, type, 4),
    COLUMN(ctd_member, marks, 4),
    COLUMN(ctd_member, bits, 4),
    COLUMN(ctd_member, count, 4),
    COLUMN(ctd_member, flag, 4),
    COLUMN(ctd_member, parent, 4),
    COLUMN(ctd_member, default_text, 4),
    COLUMN(ctd_member, default_kind, 4),
    COLUMN(ctd_member, spelling, 0),
    {0},
};

static const struct column note_columns[] = {
    COLUMN(ctd_note, member, 4),
    COLUMN(ctd_note, kind, 4),
    COLUMN(ctd_note, texts[0], 4),
    COLUMN(ctd_note, texts[1], 4),
    {0},
};

static unsigned char *append(unsigned char *end, const void *items, size_t count, size_t size,
                             const struct column *columns, bool swaps)
{
    for (size_t i = 0; i < count; i++) {
        for (const struct column *column = columns; column->size; end += column++->size) {
            const unsigned char *number = (const unsigned char *)items + i * size + column->offset;
            for (unsigned byte = 0; byte < column->size; byte++)
                end[byte] = number[swaps ? column->size - 1 - byte : byte];
        }
    }
    return end;
}

struct ctd_blob ctd_blob_encode(struct ctd_arena *arena, const struct ctd_shape *shape,
                                bool for_target)
{
    const struct ctd_table *table = shape->table;
    const bool swaps = for_target && table->big_endian != (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
    const struct header header = {
        .magic = MAGIC,
        .version = NEWEST_VERSION,
        .type_count = table->type_count,
        .member_count = table->member_count,
        .strings_size = table->strings_size,
        .root = shape->type,
        .traits =
            (table->big_endian ? IS_BIG_ENDIAN : 0) | (table->predates_facts ? PREDATES_FACTS : 0),
        .note_count = table->note_count,
    };
    const size_t most = sizeof header + table->type_count * sizeof *table->types +
                        table->member_count * sizeof *table->members +
                        table->note_count * sizeof *table->notes + table->strings_size;
    unsigned char *bytes = ctd_alloc_raw(arena, most, 1);
    unsigned char *end = append(bytes, &header, 1, sizeof header, header_columns, swaps);
    end = append(end, table->types, table->type_count, sizeof *table->types, type_columns, swaps);
    end = append(end, table->members, table->member_count, sizeof *table->members, member_columns,
                 swaps);
    end = append(end, table->notes, table->note_count, sizeof *table->notes, note_columns, swaps);
    memcpy(end, table->strings, table->strings_size);
    return (struct ctd_blob){bytes, (size_t)(end - bytes) + table->strings_size};
}

struct decoder {
    struct ctd_arena *arena;
    const unsigned char *at;
    bool is_early;
};

static const void *decode(struct decoder *decoder, size_t count, size_t size,
                          const struct column *columns)
{
    unsigned char *items = ctd_alloc(decoder->arena, count, size);
    for (size_t i = 0; i < count; i++) {
        for (const struct column *column = columns; column->size; column++) {
            const size_t stored = decoder->is_early ? column->early_size : column->size;
            const size_t high_bytes =
                __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? column->size - stored : 0;
            memcpy(items + i * size + column->offset + high_bytes, decoder->at, stored);
            decoder->at += stored;
        }
    }
    return items;
}

size_t ctd_blob_open(struct ctd_arena *arena, const void *bytes, struct ctd_table *table,
                     struct ctd_shape *shape)
{
    const struct header *header = bytes;
    if (header->magic != MAGIC || !header->version || header->version > NEWEST_VERSION)
        return 0;
    struct decoder decoder = {arena, (const unsigned char *)(header + 1), header->version < 3};
    *table = (struct ctd_table){
        .type_count = header->type_count,
        .member_count = header->member_count,
        .strings_size = header->strings_size,
        .big_endian = header->traits & IS_BIG_ENDIAN,
        .note_count = header->note_count,
        .predates_facts = decoder.is_early || (header->traits & PREDATES_FACTS),
    };
    table->types = decode(&decoder, table->type_count, sizeof *table->types, type_columns);
    table->members = decode(&decoder, table->member_count, sizeof *table->members, member_columns);
    table->notes = decode(&decoder, table->note_count, sizeof *table->notes, note_columns);
    table->strings = (const char *)decoder.at;
    *shape = (struct ctd_shape){table, header->root};
    return (size_t)(decoder.at - (const unsigned char *)bytes) + table->strings_size;
}
