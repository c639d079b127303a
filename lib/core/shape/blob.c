/* A shape as one block of bytes. */
#include "core/shape/blob.h"

#include <string.h>

enum {
    MAGIC = 0x63746463, /* "ctdc" */
    PLAIN_VERSION = 1,
    NOTED_VERSION = 2,
};

struct header {
    uint32_t magic;
    uint32_t version;
    uint32_t type_count;
    uint32_t member_count;
    uint32_t strings_size;
    uint32_t root;
    uint32_t big_endian;
    uint32_t note_count; /* 0 in version 1 */
};

/* The widths of each struct's members, in order. */
static const char header_widths[] = "44444444";
static const char type_widths[] = "88422444444";
static const char member_widths[] = "84444444444";
static const char note_widths[] = "4444";

_Static_assert(sizeof(struct header) == 32 && sizeof(struct ctd_type) == 48 &&
                   sizeof(struct ctd_member) == 48 && sizeof(struct ctd_note) == 16,
               "a blob has the same layout on every target");

static unsigned char *append(unsigned char *end, const void *items, size_t count, size_t size,
                             const char *widths, bool swaps)
{
    unsigned char *at = count ? memcpy(end, items, count * size) : end;
    for (size_t i = 0; swaps && i < count; i++) {
        for (const char *width = widths; *width; at += *width++ - '0') {
            for (unsigned char *low = at, *high = at + (*width - '1'); low < high; low++, high--) {
                const unsigned char byte = *low;
                *low = *high;
                *high = byte;
            }
        }
    }
    return end + count * size;
}

static size_t size_of(const struct ctd_table *table)
{
    return sizeof(struct header) + table->type_count * sizeof *table->types +
           table->member_count * sizeof *table->members + table->note_count * sizeof *table->notes +
           table->strings_size;
}

struct ctd_blob ctd_blob_encode(struct ctd_arena *arena, const struct ctd_shape *shape,
                                bool for_target)
{
    const struct ctd_table *table = shape->table;
    const bool swaps = for_target && table->big_endian != (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
    const struct header header = {MAGIC,
                                  table->note_count ? NOTED_VERSION : PLAIN_VERSION,
                                  table->type_count,
                                  table->member_count,
                                  table->strings_size,
                                  shape->type,
                                  table->big_endian,
                                  table->note_count};
    unsigned char *bytes = ctd_alloc_raw(arena, size_of(table), 1);
    unsigned char *end = append(bytes, &header, 1, sizeof header, header_widths, swaps);
    end = append(end, table->types, table->type_count, sizeof *table->types, type_widths, swaps);
    end = append(end, table->members, table->member_count, sizeof *table->members, member_widths,
                 swaps);
    end = append(end, table->notes, table->note_count, sizeof *table->notes, note_widths, swaps);
    memcpy(end, table->strings, table->strings_size);
    return (struct ctd_blob){bytes, size_of(table)};
}

size_t ctd_blob_open(const void *bytes, struct ctd_table *table, struct ctd_shape *shape)
{
    const struct header *header = bytes;
    if (header->magic != MAGIC ||
        header->version != (header->note_count ? NOTED_VERSION : PLAIN_VERSION))
        return 0;
    const struct ctd_type *types = (const void *)(header + 1);
    const struct ctd_member *members = (const void *)(types + header->type_count);
    const struct ctd_note *notes = (const void *)(members + header->member_count);
    *table = (struct ctd_table){
        .types = types,
        .members = members,
        .strings = (const char *)(notes + header->note_count),
        .type_count = header->type_count,
        .member_count = header->member_count,
        .strings_size = header->strings_size,
        .big_endian = header->big_endian,
        .notes = notes,
        .note_count = header->note_count,
    };
    *shape = (struct ctd_shape){table, header->root};
    return size_of(table);
}
