/* A column of a row group is a run of pages, each after its PageHeader. If the first has no
 * checksum, the writer gave none, and the run is not read. */
#include "adbc/parquet/bytes.h"

#include "adbc/parquet/thrift.h"

#include <unistd.h>
#include <zlib.h>

/* The ids of PageHeader's fields. Those up to these are numbers, and take a few bytes each. */
#define STORED_SIZE 3
#define CHECKSUM 4
#define START_SIZE 32

struct page {
    uint32_t size;
    uint32_t checksum;
    bool has_checksum;
};

/* Leaves `field` at the first that follows these. */
static struct page take_start(struct ctd_thrift *cursor, struct ctd_thrift_field *field)
{
    struct page page = {0};
    while (ctd_thrift_field(cursor, field) && field->id <= CHECKSUM) {
        const uint64_t stored = ctd_thrift_number(cursor);
        const uint32_t number = (uint32_t)(stored >> 1 ^ (0 - (stored & 1)));
        page.size = field->id == STORED_SIZE ? number : page.size;
        page.checksum = number;
        page.has_checksum = field->id == CHECKSUM;
    }
    return page;
}

bool ctd_are_pages_sound(struct ctd_scope *scope, struct ctd_arena *scratch, int descriptor,
                         off_t start, off_t size)
{
    const off_t file_size = lseek(descriptor, 0, SEEK_END);
    ctd_arena_release(scratch);
    if (start < 0 || size < 0 || size > file_size)
        ctd_thrift_refuse(scope);
    struct ctd_thrift cursor = ctd_thrift_read(scope, scratch, descriptor, start, START_SIZE);
    if (!take_start(&cursor, &(struct ctd_thrift_field){0}).has_checksum)
        return true;
    cursor = ctd_thrift_read(scope, scratch, descriptor, start, (size_t)size);
    while (cursor.at < cursor.end) {
        struct ctd_thrift_field field = {0};
        const struct page page = take_start(&cursor, &field);
        for (; field.type != CTD_THRIFT_STOP; (void)ctd_thrift_field(&cursor, &field))
            ctd_thrift_skip(&cursor, field.type, 0);
        const uint8_t *bytes = ctd_thrift_bytes(&cursor, page.size);
        if (page.has_checksum && crc32(0, bytes, page.size) != page.checksum)
            return false;
    }
    return true;
}
