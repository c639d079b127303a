/* DWARF gives a number's size and broad kind. The rest is in its name. */
#include "cli/sources/dwarf/types.h"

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
    if (format == CTD_FLOAT_FORMAT_COUNT)
        return add_refused(reader, size, "of an unknown floating format");
    return add_type(reader, (struct ctd_type){.kind = CTD_FLOAT, .size = size, .detail = format});
}

static uint32_t add_integer(struct reader *reader, Dwarf_Die *entry, const char *name,
                            uint64_t size, bool is_signed)
{
    const bool is_fortran = reader->language == LANGUAGE_FORTRAN;
    const bool is_char = size == 1 && (!strcmp(name, "char") || strstr(name, "character"));
    const bool stands_in = size == 1
                               ? reader->language != LANGUAGE_C && reader->language != LANGUAGE_CXX
                               : reader->language == LANGUAGE_GO && !strcmp(name, "uintptr");
    const uint64_t bits = number_or(entry, DW_AT_bit_size, 0);
    if (size > WIDEST_INTEGER)
        fail_as_damaged(reader, "an integer is too wide");
    return add_type(
        reader,
        (struct ctd_type){.kind = is_char ? CTD_CHAR : CTD_INT,
                          .size = size,
                          .detail = (uint32_t)(bits && bits < size * 8 ? bits : size * 8),
                          .flags = (is_signed ? CTD_SIGNED : 0) | (stands_in ? CTD_STAND_IN : 0) |
                                   (is_fortran && !is_char ? CTD_ANY_SIGN : 0)});
}

static uint32_t add_scalar(struct reader *reader, Dwarf_Die *entry)
{
    const char *given = text_of(reader, entry, DW_AT_name);
    const char *name = given ? given : "";
    const uint64_t encoding = number_or(entry, DW_AT_encoding, 0);
    const uint64_t size = number_or(entry, DW_AT_byte_size, 0);
    if (!size) /* Rust's () */
        return VOID_TYPE;
    switch (encoding) {
    case DW_ATE_boolean:
        return add_type(reader, (struct ctd_type){.kind = CTD_BOOL, .size = size});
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
        return add_derived(reader, (struct ctd_type){.kind = CTD_COMPLEX, .size = size},
                           (struct use){.type = add_float(reader, name, size / 2, false)}, 0);
    default:
        return add_refused(reader, size, "a number that DWARF does not describe in full");
    }
}

struct use read_scalar(struct reader *reader, Dwarf_Die *entry)
{
    const uint64_t order = number_or(entry, DW_AT_endianity, DW_END_default);
    return (struct use){add_scalar(reader, entry),
                        order == DW_END_big      ? CTD_BIG_ENDIAN
                        : order == DW_END_little ? CTD_LITTLE_ENDIAN
                                                 : 0,
                        0};
}
