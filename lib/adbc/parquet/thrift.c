/* Thrift: see thrift.h. */
#include "adbc/parquet/thrift.h"

#define MOST_DEPTH 32

_Noreturn void ctd_thrift_refuse(struct ctd_scope *scope)
{
    ctd_scope_fail(scope, CTDC_FAILED, "its Parquet footer, or the header of a page, is damaged");
}

struct ctd_thrift ctd_thrift_read(struct ctd_scope *scope, struct ctd_arena *arena, int descriptor,
                                  off_t start, size_t size)
{
    char *bytes = ctd_alloc_raw(arena, size, 1);
    return (struct ctd_thrift){scope, bytes,
                               bytes + ctd_read_at(scope, descriptor, bytes, size, start)};
}

const uint8_t *ctd_thrift_bytes(struct ctd_thrift *cursor, uint64_t size)
{
    if (size > (uint64_t)(cursor->end - cursor->at))
        ctd_thrift_refuse(cursor->scope);
    cursor->at += size;
    return (const uint8_t *)cursor->at - size;
}

uint64_t ctd_thrift_number(struct ctd_thrift *cursor)
{
    uint64_t number = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        const uint8_t byte = *ctd_thrift_bytes(cursor, 1);
        number |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return number;
    }
    ctd_thrift_refuse(cursor->scope);
}

bool ctd_thrift_field(struct ctd_thrift *cursor, struct ctd_thrift_field *field)
{
    const uint8_t header = *ctd_thrift_bytes(cursor, 1);
    field->type = header & 0xf;
    if (field->type != CTD_THRIFT_STOP)
        field->id = header >> 4 ? field->id + (header >> 4) : ctd_thrift_number(cursor) >> 1;
    return field->type != CTD_THRIFT_STOP;
}

uint64_t ctd_thrift_list(struct ctd_thrift *cursor, enum ctd_thrift_type *element)
{
    const uint8_t header = *ctd_thrift_bytes(cursor, 1);
    *element = (header & 0xf) < CTD_THRIFT_BYTE ? CTD_THRIFT_BYTE : header & 0xf;
    return header >> 4 == 0xf ? ctd_thrift_number(cursor) : (uint64_t)(header >> 4);
}

void ctd_thrift_skip(struct ctd_thrift *cursor, enum ctd_thrift_type type, unsigned depth)
{
    if (depth > MOST_DEPTH || (type > CTD_THRIFT_SET && type != CTD_THRIFT_STRUCT))
        ctd_thrift_refuse(cursor->scope);
    if (type == CTD_THRIFT_STRUCT) {
        for (struct ctd_thrift_field field = {0}; ctd_thrift_field(cursor, &field);)
            ctd_thrift_skip(cursor, field.type, depth + 1);
    } else if (type >= CTD_THRIFT_LIST) {
        enum ctd_thrift_type element;
        for (uint64_t count = ctd_thrift_list(cursor, &element); count; count--)
            ctd_thrift_skip(cursor, element, depth + 1);
    } else if (type >= CTD_THRIFT_INT16 && type <= CTD_THRIFT_INT64) {
        (void)ctd_thrift_number(cursor);
    } else if (type >= CTD_THRIFT_BYTE) {
        (void)ctd_thrift_bytes(cursor, type == CTD_THRIFT_BINARY   ? ctd_thrift_number(cursor)
                                       : type == CTD_THRIFT_DOUBLE ? 8
                                                                   : 1);
    }
}
