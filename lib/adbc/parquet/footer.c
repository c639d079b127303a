/* A file ends with its footer, the footer's length and "PAR1". The footer is the struct
 * FileMetaData of parquet.thrift, in Thrift's compact protocol. DuckDB has parsed it before, so it
 * is only walked here, to find the elements of its schema. */
#include "adbc/parquet/bytes.h"

#include "adbc/parquet/thrift.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#define TAIL_SIZE 8

/* The ids of fields: the first is FileMetaData's, and the rest are SchemaElement's. */
enum {
    SCHEMA = 2,
    REPETITION = 3,
    NAME = 4,
    CHILD_COUNT = 5,
    FIELD_ID = 9
};

/* Each is the fields that state a type, with their ids in full. */
#define TYPE(bytes)                                                                                \
    {                                                                                              \
        bytes, sizeof(bytes) - 1                                                                   \
    }
static const struct {
    const char *bytes;
    size_t length;
} types[] = {
    /* type = INT64; logicalType = {TIMESTAMP = {isAdjustedToUTC, unit = {NANOS = {}}}} */
    [CTD_AS_LOCAL_NANOS] = TYPE("\x05\x02\x04\x0c\x14\x8c\x12\x1c\x3c\0\0\0\0"),
    [CTD_AS_UTC_NANOS] = TYPE("\x05\x02\x04\x0c\x14\x8c\x11\x1c\x3c\0\0\0\0"),
    /* type = FIXED_LEN_BYTE_ARRAY; type_length = 12 */
    [CTD_AS_TWELVE_BYTES] = TYPE("\x05\x02\x0e\x05\x04\x18"),
};

static bool is_leaf(struct ctd_thrift element)
{
    for (struct ctd_thrift_field field = {0}; ctd_thrift_field(&element, &field);
         ctd_thrift_skip(&element, field.type, 0))
        if (field.id == CHILD_COUNT)
            return !ctd_thrift_number(&element);
    return true;
}

static void add_element(struct ctd_text *footer, struct ctd_thrift *cursor,
                        enum ctd_disguise disguise)
{
    const char *start = cursor->at;
    if (!disguise) {
        ctd_thrift_skip(cursor, CTD_THRIFT_STRUCT, 0);
        ctd_text_add(footer, start, (size_t)(cursor->at - start));
        return;
    }
    for (struct ctd_thrift_field field = {0}; ctd_thrift_field(cursor, &field);) {
        start = cursor->at;
        ctd_thrift_skip(cursor, field.type, 0);
        if (field.id == REPETITION || field.id == NAME || field.id == FIELD_ID) {
            ctd_text_add(footer, (char[]){(char)field.type, (char)(field.id << 1)}, 2);
            ctd_text_add(footer, start, (size_t)(cursor->at - start));
        }
    }
    ctd_text_add(footer, types[disguise].bytes, types[disguise].length);
    ctd_text_add(footer, &(char){CTD_THRIFT_STOP}, 1);
}

static struct ctd_text new_footer(struct ctd_thrift cursor, struct ctd_disguises disguises)
{
    struct ctd_text footer = {.arena = &cursor.scope->arena};
    const char *start = cursor.at;
    struct ctd_thrift_field field = {0};
    while (ctd_thrift_field(&cursor, &field) && field.id != SCHEMA)
        ctd_thrift_skip(&cursor, field.type, 0);
    enum ctd_thrift_type element;
    uint64_t count = ctd_thrift_list(&cursor, &element);
    uint32_t leaves = 0;
    ctd_text_add(&footer, start, (size_t)(cursor.at - start));
    for (; count; count--) {
        const bool has_disguise = is_leaf(cursor) && leaves++ < disguises.count;
        add_element(&footer, &cursor,
                    has_disguise ? disguises.leaves[leaves - 1] : CTD_UNDISGUISED);
    }
    if (leaves != disguises.count)
        ctd_thrift_refuse(cursor.scope);
    ctd_text_add(&footer, cursor.at, (size_t)(cursor.end - cursor.at));
    return footer;
}

static bool has_any(struct ctd_disguises disguises)
{
    for (uint32_t i = 0; i < disguises.count; i++)
        if (disguises.leaves[i])
            return true;
    return false;
}

static struct ctd_thrift read_before(struct ctd_scope *scope, int descriptor, off_t *end,
                                     uint32_t size)
{
    if (*end < size)
        ctd_thrift_refuse(scope);
    *end -= size;
    return ctd_thrift_read(scope, &scope->arena, descriptor, *end, size);
}

void ctd_parquet_disguise(struct ctd_scope *scope, int descriptor, struct ctd_disguises disguises)
{
    if (!has_any(disguises))
        return;
    off_t at = lseek(descriptor, 0, SEEK_END);
    struct ctd_thrift tail = read_before(scope, descriptor, &at, TAIL_SIZE);
    uint32_t length = 0;
    for (unsigned i = 0; i < sizeof length; i++)
        length |= (uint32_t)*ctd_thrift_bytes(&tail, 1) << 8 * i;
    struct ctd_text footer = new_footer(read_before(scope, descriptor, &at, length), disguises);
    length = footer.length;
    for (unsigned i = 0; i < sizeof length; i++)
        ctd_text_add(&footer, &(char){(char)(length >> 8 * i)}, 1);
    ctd_text_puts(&footer, "PAR1");
    errno = ENOSPC; /* a short write sets none */
    if (ftruncate(descriptor, at) ||
        pwrite(descriptor, footer.bytes, footer.length, at) != footer.length)
        ctd_scope_fail_errno(scope, "write its footer");
}

int ctd_parquet_disguised_copy(struct ctd_scope *scope, int descriptor,
                               struct ctd_disguises disguises)
{
    if (!has_any(disguises))
        return descriptor;
    const char *action = "copy it to TMPDIR, to read its nanoseconds";
    const int copy = ctd_temporary_file(scope, action);
    ctd_copy_file(scope, descriptor, copy, action);
    ctd_parquet_disguise(scope, copy, disguises);
    return copy;
}
