/* Spells the tests of the ranges and lengths that a destination has. */
#include "plugin/convert/copy-code.h"

#include "plugin/convert/stored.h"

static tree is_between(tree value, tree least, tree most)
{
    return both(statements::compare(GE_EXPR, value, least),
                statements::compare(LE_EXPR, value, most));
}

static tree real_constant(tree type, double real)
{
    char text[32];
    REAL_VALUE_TYPE value;
    (void)snprintf(text, sizeof text, "%a", real);
    real_from_string3(&value,
                      !__builtin_isinf(real) ? text
                      : real < 0             ? "-Inf"
                                             : "Inf",
                      TYPE_MODE(type));
    return build_real(type, value);
}

/* `beyond` is GT_EXPR or LT_EXPR, and `reaches` is the same or equal. */
static tree decimal_reaches(tree high, tree low, tree_code beyond, tree_code reaches,
                            ctd_int128 limit)
{
    tree limit_high = build_int_cstu(TREE_TYPE(high), limit.high);
    return either(
        statements::compare(beyond, high, limit_high),
        both(statements::compare(EQ_EXPR, high, limit_high),
             statements::compare(reaches, low, build_int_cstu(TREE_TYPE(low), limit.low))));
}

tree copy_code::is_in_range(tree object, const ctd_limits &range)
{
    tree type = TYPE_MAIN_VARIANT(TREE_TYPE(object));
    if (!ctd_limits_enclose(&range, &range))
        return boolean_false_node;
    if (range.is_real)
        return is_between(m_code.variable(type, m_code.load(object)),
                          real_constant(type, range.real[0]), real_constant(type, range.real[1]));
    if (AGGREGATE_TYPE_P(type)) {
        const auto half = [&](unsigned index) {
            return is_stored_record(object)
                       ? statements::element(object, size_int(index))
                       : statements::member(object, chain_index(index, first_field(type)));
        };
        tree low = m_code.variable(long_long_unsigned_type_node, half(0));
        tree high = m_code.variable(long_long_integer_type_node, half(1));
        return both(decimal_reaches(high, low, GT_EXPR, GE_EXPR, range.whole[0]),
                    decimal_reaches(high, low, LT_EXPR, LE_EXPR, range.whole[1]));
    }
    type = TYPE_UNSIGNED(type) ? long_long_unsigned_type_node : long_long_integer_type_node;
    return is_between(m_code.variable(type, m_code.load(object)),
                      build_int_cstu(type, range.whole[0].low),
                      build_int_cstu(type, range.whole[1].low));
}

/* Every byte of UTF-8 starts a character, unless its top bits are 10. */
tree copy_code::character_count(tree characters, tree size)
{
    tree count = m_code.variable(size_type_node, size_zero_node);
    m_code.repeat(size, [&](tree index) {
        tree byte =
            fold_convert(unsigned_char_type_node,
                         statements::dereference(fold_build_pointer_plus(characters, index)));
        tree top =
            build2(BIT_AND_EXPR, TREE_TYPE(byte), byte, build_int_cst(TREE_TYPE(byte), 0xc0));
        m_code.when(statements::compare(NE_EXPR, top, size_int(0x80)),
                    [&] { m_code.increment(count); });
    });
    return count;
}

void copy_code::inspect_sequence(const ctd_inspection &inspection, const place &found)
{
    const uint64_t bound = ctd_value_bound(m_shapes.table(), &inspection.value);
    const bool is_string = inspection.value.form == CTD_FORM_STRING;
    const bool is_pointer = POINTER_TYPE_P(TREE_TYPE(found.object));
    tree items = statements::first_element(m_code.load(found.object));
    tree size = m_code.variable(size_type_node, found.count ? checked_count(found, bound)
                                                : is_string ? string_length(items, bound)
                                                            : size_int(bound));
    if (is_pointer)
        m_code.when(invert_truthvalue(statements::is_set(items)), [&] {
            require(invert_truthvalue(statements::is_set(size)));
            m_code.assign(size, size_zero_node);
        });
    if (inspection.length)
        require(is_in_range(is_string ? character_count(items, size) : size, *inspection.length));
    if (inspection.first)
        m_code.repeat(size, [&](tree index) {
            inspect(*inspection.first,
                    statements::element(is_pointer ? items : found.object, index));
        });
}

void copy_code::inspect(const ctd_inspection &inspection, tree start)
{
    const place found = find_source(inspection.value, follow(start, inspection.way), false);
    const auto when_present = [&] {
        if (inspection.range)
            require(is_in_range(found.object, *inspection.range));
        else if (ctd_is_sequence(&inspection.value))
            inspect_sequence(inspection, found);
        else
            for (const ctd_inspection *part = inspection.first; part; part = part->next)
                inspect(*part, found.object);
    };
    const auto when_valid = [&] { m_code.when(found.present, when_present); };
    m_code.branch(found.valid, when_valid, [&] { reject(); });
}
