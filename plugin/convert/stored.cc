/* Reads each field where its shape says that it lies. */
#include "plugin/convert/stored.h"

#include "plugin/convert/statements.h"
#include "plugin/shapes/type-facts.h"

extern "C" {
#include "core/convert/copy.h"
}

/* The destination has a type of this format, or of one that this widens to. */
static tree float_type(const ctd_type &stored)
{
    for (tree known :
         {float_type_node, double_type_node, long_double_type_node, float16_type_node,
          float128_type_node, dfloat32_type_node, dfloat64_type_node, dfloat128_type_node})
        if (known && float_format(known) == stored.detail)
            return known;
    fatal_error(UNKNOWN_LOCATION, "ctdc cannot read a stored floating format with this compiler");
}

static tree type_of(const ctd_table *table, uint32_t index, bool is_swapped)
{
    const ctd_type &stored = table->types[index];
    tree scalar;
    if (stored.kind == CTD_ARRAY)
        return build_array_type_nelts(type_of(table, stored.target, is_swapped), stored.length);
    if (ctd_is_record(&stored) || stored.kind == CTD_UNSUPPORTED)
        return build_array_type_nelts(unsigned_char_type_node, stored.size);
    if (stored.kind == CTD_LOGICAL && stored.detail == CTD_DECIMAL)
        return build_array_type_nelts(build_aligned_type(uint64_type_node, BITS_PER_UNIT), 2);
    if (stored.kind == CTD_COMPLEX || stored.kind == CTD_VECTOR) {
        tree part = TYPE_MAIN_VARIANT(type_of(table, stored.target, false));
        return build_aligned_type(stored.kind == CTD_COMPLEX
                                      ? build_complex_type(part)
                                      : build_vector_type(part, stored.length),
                                  BITS_PER_UNIT);
    }
    if (stored.kind == CTD_FLOAT)
        scalar = float_type(stored);
    else
        scalar = build_nonstandard_integer_type(stored.size * BITS_PER_UNIT,
                                                !(stored.flags & CTD_SIGNED));
    return build_aligned_type(
        is_swapped && stored.size > 1 ? statements::swapped_type(scalar) : scalar, BITS_PER_UNIT);
}

static tree byte_address(tree record, uint64_t offset)
{
    return fold_build_pointer_plus_hwi(
        fold_convert(const_ptr_type_node, build_fold_addr_expr(record)), offset);
}

static tree shifted(tree_code direction, tree value, unsigned distance)
{
    return fold_build2(direction, TREE_TYPE(value), value,
                       build_int_cst(integer_type_node, distance));
}

/* A big-endian field fills each byte from its highest bit, and has its own highest bits first. */
static tree bit_field_value(tree record, const ctd_member &field, bool is_big, bool is_signed)
{
    const unsigned width = field.bits <= 32 ? 32 : field.bits <= 64 ? 64 : 128;
    tree type = build_nonstandard_integer_type(width, true);
    tree value = build_zero_cst(type);
    for (unsigned done = 0, taken; done < field.bits; done += taken) {
        const unsigned first = (field.offset + done) % 8;
        taken = MIN(8 - first, field.bits - done);
        tree byte = statements::view(unsigned_char_type_node,
                                     byte_address(record, (field.offset + done) / 8));
        tree part =
            shifted(RSHIFT_EXPR, fold_convert(type, byte), is_big ? 8 - first - taken : first);
        part = fold_build2(BIT_AND_EXPR, type, part, build_int_cst(type, (1U << taken) - 1));
        value = fold_build2(BIT_IOR_EXPR, type, value,
                            shifted(LSHIFT_EXPR, part, is_big ? field.bits - done - taken : done));
    }
    if (!is_signed)
        return value;
    value = shifted(LSHIFT_EXPR, value, width - field.bits);
    return shifted(RSHIFT_EXPR, fold_convert(build_nonstandard_integer_type(width, false), value),
                   width - field.bits);
}

tree stored_record(const ctd_table *table, uint32_t type, tree address)
{
    return statements::view(type_of(table, type, false), address);
}

tree stored_field(const ctd_table *table, tree record, uint32_t member)
{
    const ctd_member &field = table->members[member];
    if (field.bits)
        return bit_field_value(record, field,
                               ctd_is_big_endian_value(table, field.marks & ~CTD_NAMED_ORDERS),
                               ctd_bits_are_signed(table, field.type, field.marks));
    const bool is_swapped = ctd_is_big_endian_value(table, field.marks) != table->big_endian;
    return statements::view(type_of(table, field.type, is_swapped),
                            byte_address(record, field.offset / 8));
}
