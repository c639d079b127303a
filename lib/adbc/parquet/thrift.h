/* Walks Thrift's compact protocol, in which Parquet writes its footer and the header of each page.
 */
#ifndef CTD_ADBC_THRIFT_H
#define CTD_ADBC_THRIFT_H

#include "adbc/base/temporary.h"

enum ctd_thrift_type {
    CTD_THRIFT_STOP,
    CTD_THRIFT_TRUE,
    CTD_THRIFT_FALSE,
    CTD_THRIFT_BYTE,
    CTD_THRIFT_INT16,
    CTD_THRIFT_INT32,
    CTD_THRIFT_INT64,
    CTD_THRIFT_DOUBLE,
    CTD_THRIFT_BINARY,
    CTD_THRIFT_LIST,
    CTD_THRIFT_SET,
    CTD_THRIFT_STRUCT = 12
};

/* Each function fails the scope if the bytes are damaged. */
struct ctd_thrift {
    struct ctd_scope *scope;
    const char *at;
    const char *end;
};

struct ctd_thrift_field {
    uint64_t id;
    enum ctd_thrift_type type;
};

_Noreturn void ctd_thrift_refuse(struct ctd_scope *scope);

/* Over `size` bytes of a file, or as many as it has, which are read into `arena`. */
struct ctd_thrift ctd_thrift_read(struct ctd_scope *scope, struct ctd_arena *arena, int descriptor,
                                  off_t start, size_t size);

const uint8_t *ctd_thrift_bytes(struct ctd_thrift *cursor, uint64_t size);

/* As it is stored: the sign of a signed one is in its lowest bit. */
uint64_t ctd_thrift_number(struct ctd_thrift *cursor);

/* `field` holds the one before, since an id is usually given as a step. False at the end. */
bool ctd_thrift_field(struct ctd_thrift *cursor, struct ctd_thrift_field *field);

/* Returns its length. */
uint64_t ctd_thrift_list(struct ctd_thrift *cursor, enum ctd_thrift_type *element);

void ctd_thrift_skip(struct ctd_thrift *cursor, enum ctd_thrift_type type, unsigned depth);

#endif
