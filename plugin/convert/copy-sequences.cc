/* Spells the copy of a string, list or map. No count is trusted past its array, and no string in an
 * array is read past its end. */
#include "plugin/convert/copy-code.h"

static tree as_size(tree value)
{
    return fold_convert(size_type_node, value);
}

tree copy_code::checked_count(const place &from, uint64_t bound)
{
    tree count = m_code.variable(TREE_TYPE(from.count), m_code.load(from.count));
    const auto limit = [&](tree_code beyond, tree most) {
        m_code.when(statements::compare(beyond, count, most), [&] {
            m_code.assign(count, most);
            reject();
        });
    };
    if (!TYPE_UNSIGNED(TREE_TYPE(count)))
        limit(LT_EXPR, size_zero_node);
    if (bound && int_fits_type_p(size_int(bound), TREE_TYPE(count)))
        limit(GT_EXPR, size_int(bound));
    return as_size(count);
}

/* A freestanding program need not have strlen or memchr, so it gets a loop. */
tree copy_code::string_length(tree characters, uint64_t bound)
{
    tree length = m_code.variable(size_type_node, size_zero_node);
    const auto measure = [&] {
        if (flag_hosted && !bound) {
            m_code.assign(length,
                          build_call_expr(builtin_decl_explicit(BUILT_IN_STRLEN), 1, characters));
        } else if (flag_hosted) {
            tree end = m_code.variable(TREE_TYPE(characters),
                                       build_call_expr(builtin_decl_explicit(BUILT_IN_MEMCHR), 3,
                                                       characters, integer_zero_node,
                                                       as_size(size_int(bound))));
            tree distance = build2(POINTER_DIFF_EXPR, ptrdiff_type_node, end, characters);
            m_code.assign(length, build3(COND_EXPR, size_type_node, statements::is_set(end),
                                         as_size(distance), as_size(size_int(bound))));
        } else {
            m_code.repeat(
                bound ? size_int(bound) : TYPE_MAX_VALUE(size_type_node), [&](tree index) {
                    tree next = statements::dereference(fold_build_pointer_plus(characters, index));
                    m_code.leave_loop_if(statements::compare(EQ_EXPR, next, integer_zero_node));
                    m_code.increment(length);
                });
        }
    };
    m_code.when(bound ? boolean_true_node : statements::is_set(characters), measure);
    return length;
}

void copy_code::copy_string(tree array, tree characters, tree length)
{
    tree rest = fold_build2(MINUS_EXPR, size_type_node, as_size(TYPE_SIZE_UNIT(TREE_TYPE(array))),
                            as_size(length));
    m_code.call(BUILT_IN_MEMCPY, statements::first_element(array), characters, length);
    if (!integer_zerop(rest))
        m_code.call(BUILT_IN_MEMSET,
                    fold_build_pointer_plus(statements::first_element(array), length),
                    integer_zero_node, rest);
}

/* What does not fit is bad. A list is then cut short, and a string is left empty. */
tree copy_code::fitted_length(const ctd_copy &copy, const place &from, tree items, tree length)
{
    const ctd_value &source = copy.values[CTD_PRODUCER];
    const bool is_string = source.form == CTD_FORM_STRING;
    tree room = build_int_cstu(size_type_node, copy.room);
    if (ctd_is_fixed_list(m_shapes.table(), &source) && !from.count &&
        ctd_value_bound(m_shapes.table(), &copy.values[CTD_CONTRACT])) {
        m_code.repeat(fold_build2(MINUS_EXPR, size_type_node, as_size(length), room),
                      [&](tree index) {
                          tree lost = statements::element(
                              from.object, fold_build2(PLUS_EXPR, size_type_node, index, room));
                          require(invert_truthvalue(statements::is_set(m_code.load(lost))));
                      });
        return room;
    }
    length = m_code.variable(size_type_node, length);
    const auto cut_if = [&](tree is_bad, tree shorter) {
        m_code.when(is_bad, [&] {
            reject();
            m_code.assign(length, shorter);
        });
    };
    if (POINTER_TYPE_P(TREE_TYPE(from.object)))
        cut_if(both(invert_truthvalue(statements::is_set(items)),
                    from.count ? statements::is_set(length) : boolean_true_node),
               size_zero_node);
    cut_if(statements::compare(GT_EXPR, length, room), is_string ? size_zero_node : room);
    return length;
}

void copy_code::copy_elements(const ctd_copy &copy, const place &to, const place &from, tree items,
                              tree length)
{
    const ctd_table *table = m_shapes.table();
    const ctd_value &list = copy.values[CTD_CONTRACT];
    const uint64_t bound = ctd_value_bound(table, &copy.values[CTD_PRODUCER]);
    tree outer = m_element_default;
    if (list.step_count)
        m_element_default = default_of(list);
    if (copy.count) {
        m_code.repeat(length, [&](tree index) {
            copy_value(copy.parts[0], statements::element(to.object, index),
                       statements::element(m_code.load(from.object), index));
        });
    } else {
        tree size = as_size(TYPE_SIZE_UNIT(TREE_TYPE(TREE_TYPE(to.object))));
        m_code.call(BUILT_IN_MEMCPY, statements::first_element(to.object), items,
                    fold_build2(MULT_EXPR, size_type_node, as_size(length), size));
    }
    if (!m_keeps && ctd_is_fixed_list(table, &list) && ctd_value_bound(table, &list) > bound)
        start_elements(list, to.object, bound, m_element_default);
    m_element_default = outer;
}

void copy_code::copy_sequence(const ctd_copy &copy, const place &to, const place &from)
{
    const uint64_t bound = ctd_value_bound(m_shapes.table(), &copy.values[CTD_PRODUCER]);
    const bool is_string = copy.values[CTD_CONTRACT].form == CTD_FORM_STRING;
    const bool borrows = POINTER_TYPE_P(TREE_TYPE(to.object));
    tree items = statements::first_element(m_code.load(from.object));
    tree length = size_int(bound);
    if (from.count)
        length = checked_count(from, bound);
    else if (is_string && (to.count || copy.may_overflow))
        length = string_length(items, bound);
    if (copy.may_overflow)
        length = fitted_length(copy, from, items, length);
    /* memcpy takes no null pointer, even for no bytes. */
    if (!bound && !borrows)
        items = build3(COND_EXPR, TREE_TYPE(items), statements::is_set(items), items,
                       fold_convert(TREE_TYPE(items), build_string_literal(1, "")));
    if (to.count)
        m_code.assign(to.count, length);

    if (borrows && is_string && bound && !to.count) {
        tree is_terminated =
            flag_hosted
                ? statements::is_set(build_call_expr(builtin_decl_explicit(BUILT_IN_MEMCHR), 3,
                                                     items, integer_zero_node, as_size(length)))
                : statements::compare(LT_EXPR, string_length(items, bound), length);
        m_code.branch(
            is_terminated, [&] { m_code.assign(to.object, items); },
            [&] {
                m_code.assign(to.object, build_string_literal(1, ""));
                reject();
            });
    } else if (borrows) {
        m_code.assign(to.object, items);
    } else if (is_string) {
        copy_string(to.object, items, length);
    } else {
        copy_elements(copy, to, from, items, length);
    }
}
