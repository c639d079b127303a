/* Spells the copy of a scalar that may be bad: a bool, a number that narrows, or an enum. */
#include "plugin/convert/copy-code.h"

void copy_code::copy_if(tree is_good, const ctd_copy &copy, tree to_start, tree to, tree value)
{
    m_code.branch(
        m_is_trusting ? boolean_true_node : is_good, [&] { m_code.assign(to, value); },
        [&] {
            reject();
            fill(copy.values[CTD_CONTRACT], to_start);
        });
}

void copy_code::copy_bool(const ctd_copy &copy, tree to_start, tree to, tree from)
{
    const ctd_slot &source = copy.values[CTD_PRODUCER].slot;
    if (source.bits || m_shapes.table()->types[source.type].kind != CTD_BOOL) {
        m_code.assign(to, statements::is_set(from));
        return;
    }
    /* A conversion to bool would cost an instruction to mask the byte. */
    tree byte = m_code.variable(TREE_TYPE(from), from);
    copy_if(statements::compare(LE_EXPR, byte, integer_one_node), copy, to_start, to,
            TREE_CODE(TREE_TYPE(to)) == BOOLEAN_TYPE
                ? build1(VIEW_CONVERT_EXPR, boolean_type_node, byte)
                : byte);
}

/* Of an integer. A limit that its own type keeps is not tested. */
static tree lies_within(tree value, ctd_int_range range)
{
    tree type = TREE_TYPE(value);
    const widest_int size = wi::lshift(widest_int(1), range.bits - range.is_signed);
    const auto keeps = [&](tree_code side, const widest_int &limit) {
        return wi::fits_to_tree_p(limit, type)
                   ? statements::compare(side, value, wide_int_to_tree(type, limit))
                   : boolean_true_node;
    };
    return both(keeps(GE_EXPR, range.is_signed ? widest_int(-size) : widest_int(0)),
                keeps(LE_EXPR, size - 1));
}

/* Whether converting a real to such an integer is defined. A limit too large for the real's type
 * becomes an infinity, which then fails both tests. */
static tree truncates_within(tree real, ctd_int_range range)
{
    tree type = TREE_TYPE(real);
    REAL_VALUE_TYPE size;
    real_2expN(&size, static_cast<int>(range.bits - range.is_signed), TYPE_MODE(type));
    tree limit = build_real(type, real_value_truncate(TYPE_MODE(type), size));
    tree least = range.is_signed ? fold_build1(NEGATE_EXPR, type, limit) : build_zero_cst(type);
    return both(
        statements::compare(LT_EXPR, real, limit),
        statements::compare(real_isinf(TREE_REAL_CST_PTR(least)) ? GT_EXPR : GE_EXPR, real, least));
}

static tree converted(tree type, tree value)
{
    return INTEGRAL_TYPE_P(type) && SCALAR_FLOAT_TYPE_P(TREE_TYPE(value))
               ? fold_build1(FIX_TRUNC_EXPR, type, value)
               : fold_convert(type, value);
}

/* A number fits if it comes back the same. A NaN fits any real. */
void copy_code::copy_narrowed(const ctd_copy &copy, tree to_start, tree to, tree from)
{
    const ctd_value *values = copy.values;
    const ctd_int_range ranges[2] = {ctd_slot_range(m_shapes.table(), &values[0].slot),
                                     ctd_slot_range(m_shapes.table(), &values[1].slot)};
    tree value = m_code.variable(TREE_TYPE(from), from);
    tree result = converted(TYPE_MAIN_VARIANT(TREE_TYPE(to)), value);
    if (values[CTD_CONTRACT].form == CTD_FORM_FLOAT)
        result = m_code.variable(TREE_TYPE(to), result);
    tree fits = statements::compare(EQ_EXPR, value, converted(TREE_TYPE(value), result));
    if (values[CTD_PRODUCER].form == CTD_FORM_INT)
        fits = values[CTD_CONTRACT].form == CTD_FORM_INT
                   ? lies_within(value, ranges[CTD_CONTRACT])
                   : both(truncates_within(result, ranges[CTD_PRODUCER]), fits);
    else
        fits = values[CTD_CONTRACT].form == CTD_FORM_INT
                   ? both(truncates_within(value, ranges[CTD_CONTRACT]), fits)
                   : either(fits, statements::compare(UNORDERED_EXPR, value, value));
    copy_if(fits, copy, to_start, to, result);
}

void copy_code::copy_enum(const ctd_copy &copy, tree to_start, tree to, tree from)
{
    const ctd_value &value = copy.values[CTD_CONTRACT];
    const ctd_table *table = m_shapes.table();
    const ctd_enum_case *last = copy.cases + copy.count;
    const auto stays = [&](const ctd_enum_case &known) {
        return table->members[known.from].offset == table->members[known.to].offset;
    };
    if (copy.flags) {
        tree bits = m_code.variable(long_long_unsigned_type_node, from);
        tree others = fold_build2(BIT_AND_EXPR, TREE_TYPE(bits), bits,
                                  build_int_cstu(TREE_TYPE(bits), ~copy.flags));
        copy_if(invert_truthvalue(statements::is_set(others)), copy, to_start, to, bits);
        return;
    }
    bool all_stay = true;
    for (const ctd_enum_case *known = copy.cases; known < last; known++)
        all_stay &= stays(*known);
    if (all_stay && m_is_trusting) {
        m_code.assign(to, from);
        return;
    }
    tree end = m_code.new_label();
    tree stored = m_code.variable(TREE_TYPE(from), from);
    m_code.choose(stored, [&] {
        for (const ctd_enum_case *known = copy.cases; known < last; known++) {
            m_code.start_case(enumerator(known->from));
            if (m_is_trusting && known + 1 == last)
                m_code.start_case(NULL_TREE);
            if (all_stay && known + 1 < last)
                continue;
            m_code.assign(to, all_stay ? stored : enumerator(known->to));
            m_code.go_to(end);
        }
        if (m_is_trusting)
            return;
        m_code.start_case(NULL_TREE);
        reject();
        if (ctd_can_be_absent(&value) || ctd_default_member(table, &value) != CTD_NONE)
            fill(value, to_start);
        else if (table->types[value.slot.type].count)
            m_code.assign(to, enumerator(table->types[value.slot.type].first));
    });
    m_code.place_label(end);
}
