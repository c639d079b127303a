/* A small builder of GENERIC. */
#include "plugin/convert/statements.h"

#include "plugin/gcc/compilation.h"
#include "plugin/shapes/type-facts.h"

#include "gimple-expr.h"
#include "gimplify.h"
#include "memmodel.h"
#include "tree-iterator.h"

/* UBSan rewrites an array's index in place, which goes wrong in a tree that two statements share.
 */
void statements::add(tree statement)
{
    if (TREE_CODE(statement) == COND_EXPR)
        COND_EXPR_COND(statement) = unshare_expr(COND_EXPR_COND(statement));
    else if (TREE_CODE(statement) != LOOP_EXPR && TREE_CODE(statement) != SWITCH_STMT)
        statement = unshare_expr(statement);
    append_to_statement_list_force(statement, &m_list);
}

static tree atomic_builtin(built_in_function first_size, tree object)
{
    const int doublings = exact_log2(int_size_in_bytes(TREE_TYPE(object)));
    return builtin_decl_explicit(static_cast<built_in_function>(first_size + doublings));
}

static tree bits_type(tree object)
{
    return build_nonstandard_integer_type(tree_to_uhwi(TYPE_SIZE(TREE_TYPE(object))), true);
}

static tree reinterpret(tree type, tree value)
{
    const bool is_integer = (INTEGRAL_TYPE_P(type) || POINTER_TYPE_P(type)) &&
                            (INTEGRAL_TYPE_P(TREE_TYPE(value)) || POINTER_TYPE_P(TREE_TYPE(value)));
    return is_integer ? fold_convert(type, value) : fold_build1(VIEW_CONVERT_EXPR, type, value);
}

static tree sequential_order()
{
    return build_int_cst(integer_type_node, MEMMODEL_SEQ_CST);
}

static tree address_of(tree object)
{
    return fold_convert(ptr_type_node, build_fold_addr_expr(object));
}

static const char swapped_attribute[] = "ctdc swapped";

tree statements::swapped_type(tree type)
{
    tree variant = build_variant_type_copy(type);
    TYPE_ATTRIBUTES(variant) =
        tree_cons(get_identifier(swapped_attribute), NULL_TREE, TYPE_ATTRIBUTES(type));
    return variant;
}

static bool is_bit_field(tree object)
{
    return TREE_CODE(object) == COMPONENT_REF && DECL_BIT_FIELD_TYPE(TREE_OPERAND(object, 1));
}

/* Whether the compiler reads it in another byte order than its type means. */
static bool is_swapped(tree object)
{
    tree type = TREE_TYPE(object);
    uint32_t order = 0;
    if (lookup_attribute(swapped_attribute, TYPE_ATTRIBUTES(type)))
        return true;
    if (!is_integer_type(type) || is_bit_field(object) || TYPE_PRECISION(type) <= BITS_PER_UNIT ||
        TYPE_PRECISION(type) > 64)
        return false;
    for (tree name; !order && (name = typedef_of(type)); type = DECL_ORIGINAL_TYPE(name))
        order = ctd_order_named_by(IDENTIFIER_POINTER(DECL_NAME(name)));
    return order && (order == CTD_NAMED_BIG_ENDIAN) !=
                        (target_is_big_endian() != reverse_storage_order_for_component_p(object));
}

static tree swapped(tree bits)
{
    const int size = static_cast<int>(int_size_in_bytes(TREE_TYPE(bits)));
    tree swap = builtin_decl_explicit(
        static_cast<built_in_function>(BUILT_IN_BSWAP16 + exact_log2(size / 2)));
    return build_call_expr(swap, 1, fold_convert(TREE_TYPE(TREE_TYPE(swap)), bits));
}

static tree bits_of(tree object)
{
    const int qualifiers = TREE_THIS_VOLATILE(object) ? TYPE_QUAL_VOLATILE : TYPE_UNQUALIFIED;
    return statements::view(build_qualified_type(bits_type(object), qualifiers),
                            address_of(object));
}

void statements::assign(tree object, tree value)
{
    tree type = TYPE_MAIN_VARIANT(TREE_TYPE(object));
    if (m_skips_stores && !VAR_P(object))
        return;
    if (!AGGREGATE_TYPE_P(type))
        value = fold_convert(type, value);
    if (is_swapped(object))
        value = fold_convert(type, swapped(value));
    if (TYPE_ATOMIC(TREE_TYPE(object)))
        add(build_call_expr_loc(m_location, atomic_builtin(BUILT_IN_ATOMIC_STORE_1, object), 3,
                                address_of(object), reinterpret(bits_type(object), value),
                                sequential_order()));
    else
        add(build2_loc(m_location, MODIFY_EXPR, void_type_node, object, value));
}

tree statements::load(tree object) const
{
    tree type = TYPE_MAIN_VARIANT(TREE_TYPE(object));
    const bool is_byte = TREE_CODE(type) == BOOLEAN_TYPE && !is_bit_field(object);
    tree bits = object;
    if (TYPE_ATOMIC(TREE_TYPE(object)))
        bits = build_call_expr_loc(m_location, atomic_builtin(BUILT_IN_ATOMIC_LOAD_1, object), 2,
                                   address_of(object), sequential_order());
    else if (is_byte || (is_swapped(object) && !INTEGRAL_TYPE_P(type)))
        bits = bits_of(object);
    if (is_swapped(object))
        bits = swapped(bits);
    return is_byte || bits == object ? bits : reinterpret(type, bits);
}

tree statements::result_variable(tree type) const
{
    tree made = create_tmp_var_raw(type);
    DECL_CONTEXT(made) = current_function_decl;
    DECL_SOURCE_LOCATION(made) = m_location;
    return made;
}

tree statements::variable(tree type, tree value)
{
    tree made = result_variable(TYPE_MAIN_VARIANT(type));
    DECL_CHAIN(made) = m_variables;
    m_variables = made;
    if (value)
        assign(made, value);
    return made;
}

void statements::clear(tree object)
{
    tree type = TREE_TYPE(object);
    if (!AGGREGATE_TYPE_P(type))
        assign(object, build_zero_cst(TYPE_MAIN_VARIANT(type)));
    else if (TYPE_SIZE_UNIT(type))
        call(BUILT_IN_MEMSET, build_fold_addr_expr(object), integer_zero_node,
             TYPE_SIZE_UNIT(type));
}

void statements::call(built_in_function function, tree address, tree argument, tree size)
{
    if (m_skips_stores)
        return;
    if (POINTER_TYPE_P(TREE_TYPE(argument)))
        argument = fold_convert(const_ptr_type_node, argument);
    add(build_call_expr_loc(m_location, builtin_decl_explicit(function), 3,
                            fold_convert(ptr_type_node, address), argument,
                            fold_convert(size_type_node, size)));
}

void statements::barrier()
{
    add(build_call_expr_loc(m_location, builtin_decl_explicit(BUILT_IN_ATOMIC_SIGNAL_FENCE), 1,
                            sequential_order()));
}

/* In the front ends' own form, since C++ may try to evaluate it and does not know GENERIC's. */
void statements::add_switch(tree value, tree cases)
{
    tree statement = make_node(SWITCH_STMT);
    SET_EXPR_LOCATION(statement, m_location);
    TREE_TYPE(statement) = void_type_node;
    SWITCH_STMT_COND(statement) = unshare_expr(value);
    SWITCH_STMT_BODY(statement) = cases;
    SWITCH_STMT_TYPE(statement) = TREE_TYPE(value);
    add(statement);
}

void statements::start_case(tree constant)
{
    add(build_case_label(constant ? fold_convert(m_case_type, constant) : NULL_TREE, NULL_TREE,
                         new_label()));
}

tree statements::new_label() const
{
    return create_artificial_label(m_location);
}

void statements::place_label(tree label)
{
    add(build1(LABEL_EXPR, void_type_node, label));
}

void statements::go_to(tree label)
{
    add(build1_loc(m_location, GOTO_EXPR, void_type_node, label));
}

void statements::leave_loop_if(tree condition)
{
    add(build1_loc(m_location, EXIT_EXPR, void_type_node, condition));
}

void statements::increment(tree counter)
{
    assign(counter,
           build2(PLUS_EXPR, TREE_TYPE(counter), counter, build_one_cst(TREE_TYPE(counter))));
}

tree statements::finish(tree result, tree body) const
{
    tree scope = build3_loc(m_location, BIND_EXPR, void_type_node, m_variables, body, NULL_TREE);
    TREE_SIDE_EFFECTS(scope) = true;
    tree whole =
        build4_loc(m_location, TARGET_EXPR, TREE_TYPE(result), result, scope, NULL_TREE, NULL_TREE);
    TREE_SIDE_EFFECTS(whole) = true;
    return whole;
}

tree statements::compare(tree_code code, tree left, tree right)
{
    return fold_build2(code, boolean_type_node, left,
                       fold_convert(TYPE_MAIN_VARIANT(TREE_TYPE(left)), right));
}

tree statements::is_set(tree value)
{
    return compare(NE_EXPR, value, integer_zero_node);
}

static tree with_volatility(tree object, bool is_volatile)
{
    if (is_volatile || TYPE_VOLATILE(TREE_TYPE(object)))
        TREE_THIS_VOLATILE(object) = TREE_SIDE_EFFECTS(object) = true;
    return object;
}

tree statements::dereference(tree pointer)
{
    return with_volatility(build1(INDIRECT_REF, TREE_TYPE(TREE_TYPE(pointer)), pointer), false);
}

tree statements::member(tree object, tree field)
{
    return with_volatility(build3(COMPONENT_REF, TREE_TYPE(field), object, field, NULL_TREE),
                           TREE_THIS_VOLATILE(object) || TREE_THIS_VOLATILE(field));
}

tree statements::element(tree sequence, tree index)
{
    tree type = TREE_TYPE(TREE_TYPE(sequence));
    if (POINTER_TYPE_P(TREE_TYPE(sequence)))
        return dereference(fold_build_pointer_plus(
            sequence,
            fold_build2(MULT_EXPR, sizetype, fold_convert(sizetype, index), TYPE_SIZE_UNIT(type))));
    return with_volatility(build4(ARRAY_REF, type, sequence, index, NULL_TREE, NULL_TREE),
                           TREE_THIS_VOLATILE(sequence));
}

tree statements::view(tree type, tree address)
{
    tree pointer = build_pointer_type_for_mode(build_aligned_type(type, BITS_PER_UNIT),
                                               TYPE_MODE(ptr_type_node), true);
    return dereference(build1(NOP_EXPR, pointer, address));
}

tree statements::first_element(tree sequence)
{
    if (POINTER_TYPE_P(TREE_TYPE(sequence)))
        return sequence;
    return fold_convert(build_pointer_type(TREE_TYPE(TREE_TYPE(sequence))),
                        build_fold_addr_expr(sequence));
}

tree both(tree earlier, tree later)
{
    return fold_build2(TRUTH_ANDIF_EXPR, boolean_type_node, earlier, later);
}

tree either(tree earlier, tree later)
{
    return fold_build2(TRUTH_ORIF_EXPR, boolean_type_node, earlier, later);
}
