/* Spells what a value gets when nothing feeds it. */
#include "plugin/convert/copy-code.h"

#include "plugin/shapes/marks.h"

tree copy_code::default_of(const ctd_value &value) const
{
    const uint32_t member = ctd_default_member(m_shapes.table(), &value);
    marks found;
    if (member != CTD_NONE)
        read_marks(m_shapes.member_tree(member), &found);
    return found.default_value;
}

void copy_code::fill(const ctd_value &value, tree start)
{
    if (tree constant = default_of(value))
        write_default(value, start, constant);
    else
        make_absent(value, start);
}

void copy_code::write_default(const ctd_value &value, tree start, tree constant)
{
    const place to = open_destination(value, start);
    tree type = TREE_TYPE(to.object);
    tree length = size_zero_node;
    if (ctd_is_fixed_list(m_shapes.table(), &value)) {
        start_elements(value, to.object, 0, constant);
    } else if (TREE_CODE(constant) == STRING_CST) {
        const size_t size = TREE_STRING_LENGTH(constant);
        tree characters = build_string_literal(size, TREE_STRING_POINTER(constant));
        length = size_int(size - 1);
        if (POINTER_TYPE_P(type))
            m_code.assign(to.object, characters);
        else
            copy_string(to.object, characters, length);
    } else if (!AGGREGATE_TYPE_P(type)) {
        m_code.assign(to.object, constant);
    } else if (value.form == CTD_FORM_LOGICAL) {
        tree low = first_field(type);
        m_code.assign(statements::member(to.object, low), constant);
        m_code.assign(statements::member(to.object, DECL_CHAIN(low)),
                      tree_int_cst_sgn(constant) < 0 ? integer_minus_one_node : integer_zero_node);
    }
    if (to.count)
        m_code.assign(to.count, length);
}

/* The value is all zeros already. One that can be absent stays so. */
void copy_code::write_inner_defaults(const ctd_value &value, tree start)
{
    scratch arena;
    const ctd_table *table = m_shapes.table();
    if (ctd_can_be_absent(&value) || value.step_count > (value.slot.member != CTD_NONE) ||
        !ctd_holds_defaults(arena, table, value.slot.type))
        return;
    tree object = open_destination(value, start).object;
    if (ctd_is_fixed_list(table, &value))
        start_elements(value, object, 0, NULL_TREE);
    if (value.form != CTD_FORM_STRUCT)
        return;
    uint32_t count;
    const uint32_t *fields = ctd_list_fields(arena, table, &table->types[value.slot.type], &count);
    for (uint32_t i = 0; i < count; i++) {
        const ctd_slot slot = ctd_slot_of_member(table, fields[i]);
        ctd_value inner;
        ctd_value_of(table, &slot, &inner);
        if (tree constant = default_of(inner))
            write_default(inner, object, constant);
        else
            write_inner_defaults(inner, object);
    }
}

/* Each element from `first` on gets the constant, or else its fields' defaults, or else zero. */
void copy_code::start_elements(const ctd_value &list, tree array, uint64_t first, tree constant)
{
    scratch arena;
    const ctd_table *table = m_shapes.table();
    const ctd_slot slot = ctd_slot_of_element(table, &list.slot);
    const uint64_t count = ctd_value_bound(table, &list) - first;
    ctd_value element;
    ctd_value_of(table, &slot, &element);
    const bool is_plain = element.form <= CTD_FORM_ENUM && !element.step_count;
    if (constant && integer_zerop(constant) && !element.optional)
        constant = NULL_TREE;
    if (!constant || !is_plain) {
        const uint64_t size = table->types[slot.type].size;
        m_code.call(BUILT_IN_MEMSET,
                    fold_build_pointer_plus_hwi(statements::first_element(array), first * size),
                    integer_zero_node, size_int(count * size));
    }
    if (!constant && !ctd_holds_defaults(arena, table, slot.type))
        return;
    m_code.repeat(size_int(count), [&](tree index) {
        tree start = statements::element(array, fold_build2(PLUS_EXPR, size_type_node, index,
                                                            build_int_cstu(size_type_node, first)));
        if (constant)
            write_default(element, start, constant);
        else
            write_inner_defaults(element, start);
    });
}
