/* DWARF gives a number's size and broad kind. The rest is in its name. */
#include "cli/sources/dwarf/scalars.h"

#include <string.h>

enum {
    WIDEST_INTEGER = 1 << 13 /* bytes, of a _BitInt */
};

static enum ctd_float_format wide_float_format(const struct reader *reader, const char *name)
{
    if (strstr(name, "ibm128"))
        return CTD_DOUBLE_DOUBLE;
    if (strstr(name, "float80"))
        return CTD_FLOAT80;
    if (strstr(name, "128") || strstr(name, "kind=16") ||
        strstr(reader->producer, " -mlong-double-128") ||
        strstr(reader->producer, " -mabi=ieeelongdouble"))
        return CTD_FLOAT128;
    return reader->object->target.long_double;
}

static enum ctd_float_format float_format(const struct reader *reader, const char *name,
                                          uint64_t size, bool is_decimal)
{
    switch (size) {
    case 2:
        return strstr(name, "bf16") ? CTD_BFLOAT16 : CTD_FLOAT16;
    case 4:
        return is_decimal ? CTD_DECIMAL_FLOAT32 : CTD_FLOAT32;
    case 8:
        return is_decimal ? CTD_DECIMAL_FLOAT64 : CTD_FLOAT64;
    case 12:
        return CTD_FLOAT80;
    case 16:
        return is_decimal ? CTD_DECIMAL_FLOAT128 : wide_float_format(reader, name);
    default:
        return CTD_FLOAT_FORMAT_COUNT;
    }
}

static uint32_t add_float(struct reader *reader, const char *name, uint64_t size, bool is_decimal)
{
    const enum ctd_float_format format = float_format(reader, name, size, is_decimal);
    const uint32_t type = add_type(reader, CTD_FLOAT, size);
    reader->builder.types[type].detail = format;
    return format == CTD_FLOAT_FORMAT_COUNT
               ? refuse_type(reader, type, "of an unknown floating format")
               : type;
}

static uint32_t add_complex(struct reader *reader, const char *name, uint64_t size)
{
    const uint32_t part = add_float(reader, name, size / 2, false);
    const uint32_t type = add_type(reader, CTD_COMPLEX, size);
    reader->builder.types[type].target = part;
    return type;
}

static uint32_t add_integer(struct reader *reader, Dwarf_Die *entry, const char *name,
                            uint64_t size, bool is_signed)
{
    const bool is_fortran = reader->language == LANGUAGE_FORTRAN;
    const bool is_char = size == 1 && (!strcmp(name, "char") || strstr(name, "character"));
    const uint32_t index = add_type(reader, is_char ? CTD_CHAR : CTD_INT, size);
    struct ctd_type *type = &reader->builder.types[index];
    uint64_t bits;
    if (size > WIDEST_INTEGER)
        fail_as_damaged(reader, "an integer is too wide");
    if (!number_of(entry, DW_AT_bit_size, &bits) || !bits || bits > size * 8)
        bits = size * 8;
    type->detail = (uint32_t)bits;
    type->flags |= is_signed ? CTD_SIGNED : 0;
    type->flags |= is_fortran && !is_char ? CTD_ANY_SIGN : 0;
    type->flags |=
        (is_fortran || reader->language == LANGUAGE_RUST) && size == 1 ? CTD_STAND_IN : 0;
    if (reader->language == LANGUAGE_GO && (size == 1 || !strcmp(name, "uintptr")))
        type->flags |= CTD_STAND_IN;
    return index;
}

static uint32_t add_scalar(struct reader *reader, Dwarf_Die *entry)
{
    const char *given = text_of(reader, entry, DW_AT_name);
    const char *name = given ? given : "";
    uint64_t encoding = 0;
    uint64_t size = 0;
    number_of(entry, DW_AT_encoding, &encoding);
    number_of(entry, DW_AT_byte_size, &size);
    if (!size) /* Rust's () */
        return reader->void_type;
    switch (encoding) {
    case DW_ATE_boolean:
        return add_type(reader, CTD_BOOL, size);
    case DW_ATE_signed:
    case DW_ATE_signed_char:
        return add_integer(reader, entry, name, size, true);
    case DW_ATE_unsigned:
    case DW_ATE_unsigned_char:
    case DW_ATE_UTF:
        return add_integer(reader, entry, name, size, false);
    case DW_ATE_float:
    case DW_ATE_decimal_float:
        return add_float(reader, name, size, encoding == DW_ATE_decimal_float);
    case DW_ATE_complex_float:
        return add_complex(reader, name, size);
    default:
        return refuse_type(reader, add_type(reader, CTD_UNSUPPORTED, size),
                           "a number that DWARF does not describe in full");
    }
}

struct use read_scalar(struct reader *reader, Dwarf_Die *entry)
{
    uint64_t order = DW_END_default;
    number_of(entry, DW_AT_endianity, &order);
    return (struct use){add_scalar(reader, entry),
                        order == DW_END_big      ? CTD_BIG_ENDIAN
                        : order == DW_END_little ? CTD_LITTLE_ENDIAN
                                                 : 0,
                        0};
}

uint32_t add_unknown_target(struct reader *reader)
{
    const uint32_t type = add_type(reader, CTD_VOID, 0);
    reader->builder.types[type].flags |= CTD_STAND_IN;
    return type;
}
