/* What the reader and the writer of lock text must agree on. */
#include "core/lock/words.h"

#include "core/shape/spelling.h"

const struct ctd_mark_word ctd_mark_words[] = {
    {"optional", CTD_OPTIONAL},
    {"keyed", CTD_KEYED},
    {"boolean", CTD_BOOLEAN},
    {"ignore", CTD_IGNORE},
    {"reserved", CTD_RESERVED},
    {"nonstring", CTD_NONSTRING},
    {"contained", CTD_CONTAINED},
    {"big_endian", CTD_BIG_ENDIAN},
    {"little_endian", CTD_LITTLE_ENDIAN},
    {"named_big_endian", CTD_NAMED_BIG_ENDIAN},
    {"named_little_endian", CTD_NAMED_LITTLE_ENDIAN},
    {"byte", CTD_RAW_BYTE},
    {NULL, 0},
};

uint64_t ctd_natural_size(const struct ctd_type *type)
{
    switch (type->kind) {
    case CTD_BOOL:
    case CTD_CHAR:
        return 1;
    case CTD_INT:
        return (type->detail + 7) / 8;
    case CTD_FLOAT:
        return ctd_floats[type->detail].bits / 8U;
    case CTD_LOGICAL:
        return ctd_logical_types[type->detail].size;
    default:
        return 0;
    }
}
