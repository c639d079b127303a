/* CTDC_ACCEPTS. The attribute stays on the function's type, so it follows function pointers. */
#include "plugin/checks/accepts.h"

#include "plugin/shapes/attributes.h"
#include "plugin/checks/checks.h"
#include "plugin/shapes/diagnostics.h"
#include "plugin/gcc/ledger.h"
#include "plugin/gcc/scratch.h"
#include "plugin/shapes/type-facts.h"

enum boundary_item {
    SERIAL,
    CONTRACT,
    RULE,
};

bool has_boundaries()
{
    return ledger_newest(ledger::boundaries) != NULL_TREE;
}

/* Null pointers of different types compare equal, so GCC would take two function types that differ
 * only in their contracts for one. A serial number tells them apart. */
static tree serial_for(tree contract, tree rule)
{
    int count = 0;
    for (tree link = ledger_newest(ledger::boundaries); link; link = TREE_CHAIN(link), count++) {
        tree known = TREE_VALUE(link);
        if (TREE_VEC_ELT(known, CONTRACT) == contract &&
            simple_cst_equal(TREE_VEC_ELT(known, RULE), rule) == 1)
            return TREE_VEC_ELT(known, SERIAL);
    }
    return TREE_VEC_ELT(ledger_add(ledger::boundaries, {size_int(count), contract, rule}), SERIAL);
}

static bool names_a_pointer(tree function_type, tree position)
{
    if (!tree_fits_uhwi_p(position) || integer_zerop(position))
        return false;
    tree link = TYPE_ARG_TYPES(function_type);
    for (uint64_t left = tree_to_uhwi(position); link && link != void_list_node && left > 1; left--)
        link = TREE_CHAIN(link);
    return !link || POINTER_TYPE_P(TREE_VALUE(link));
}

static bool is_layout_rule(tree text, location_t location)
{
    scratch arena;
    ctd_rule rule;
    if (!parse_rule(arena, TREE_STRING_POINTER(text), location, &rule))
        return false;
    if (!(rule.flags & CTD_SAME_LAYOUT))
        report_misuse(location,
                      "CTDC_ACCEPTS needs 'layout' or 'layout_prefix': under '%s' a function could "
                      "not read the argument as its contract",
                      rule.policy);
    return rule.flags & CTD_SAME_LAYOUT;
}

static tree function_type_in(tree type)
{
    return FUNC_OR_METHOD_TYPE_P(type) ? type
           : TREE_CODE(type) == POINTER_TYPE && FUNC_OR_METHOD_TYPE_P(TREE_TYPE(type))
               ? TREE_TYPE(type)
               : NULL_TREE;
}

/* Checks the macro, then puts a private attribute on the function type in its place. */
static tree handle_accepts(tree *node, tree name, tree arguments, int flags, bool *drop)
{
    tree passed = pass_to_declaration(*node, name, arguments, flags);
    *drop = true;
    if (passed || has_broken_argument(arguments))
        return passed;
    const location_t location = DECL_P(*node) ? DECL_SOURCE_LOCATION(*node) : input_location;
    tree function_type = DECL_P(*node) ? function_type_in(TREE_TYPE(*node)) : NULL_TREE;
    tree position = folded_argument(nth_argument(arguments, 0));
    tree contract = type_argument(nth_argument(arguments, 1));
    tree rule = folded_argument(nth_argument(arguments, 2));
    if (!function_type || !contract || !string_argument(rule))
        report_misuse(location, "CTDC_ACCEPTS belongs on a function or a pointer to one");
    else if (!names_a_pointer(function_type, position))
        report_misuse(location, "CTDC_ACCEPTS needs the position of a pointer parameter, from 1");
    else if (!is_tagged_type(contract))
        is_checkable(contract, "contract", location);
    else if (is_layout_rule(rule, location))
        decl_attributes(
            node,
            build_tree_list(get_identifier("ctdc boundary"),
                            tree_cons(NULL_TREE, position,
                                      build_tree_list(NULL_TREE, serial_for(contract, rule)))),
            0);
    return NULL_TREE;
}

void register_accepts_attribute()
{
    static const attribute_spec specs[] = {
        plain_attribute("ctdc_accepts", 3, 3, handle_accepts),
        {"ctdc boundary", 2, 2, false, true, true, false, nullptr, nullptr},
    };
    for (const attribute_spec &spec : specs)
        register_attribute(&spec);
}

namespace
{

struct argument_check {
    tree boundary;
    unsigned position;
    location_t location;
};

/* What the user wrote, less casts between pointers and the front ends' own wrappers. */
tree without_casts(tree argument)
{
    for (;;) {
        const tree_code code = TREE_CODE(argument);
        if (code == COMPOUND_EXPR || code == C_MAYBE_CONST_EXPR)
            argument = TREE_OPERAND(argument, 1);
        else if ((CONVERT_EXPR_CODE_P(code) || code == NON_LVALUE_EXPR || code == SAVE_EXPR ||
                  code == VIEW_CONVERT_EXPR) &&
                 TREE_CODE(TREE_TYPE(TREE_OPERAND(argument, 0))) == POINTER_TYPE)
            argument = TREE_OPERAND(argument, 0);
        else
            return argument;
    }
}

bool is_multiple(tree offset, HOST_WIDE_INT size)
{
    STRIP_NOPS(offset);
    switch (TREE_CODE(offset)) {
    case INTEGER_CST:
        return size <= 0 || int_cst_value(offset) % size == 0;
    case NEGATE_EXPR:
    case SAVE_EXPR:
    case NOP_EXPR:
        return is_multiple(TREE_OPERAND(offset, 0), size);
    case MULT_EXPR:
        return is_multiple(TREE_OPERAND(offset, 0), size) ||
               is_multiple(TREE_OPERAND(offset, 1), size);
    case PLUS_EXPR:
    case MINUS_EXPR:
        return is_multiple(TREE_OPERAND(offset, 0), size) &&
               is_multiple(TREE_OPERAND(offset, 1), size);
    case COND_EXPR:
        return is_multiple(TREE_OPERAND(offset, 1), size) &&
               is_multiple(TREE_OPERAND(offset, 2), size);
    default:
        return size <= 1;
    }
}

/* GCC may turn `(void *)&array[i]` into arithmetic on `(void *)array`. */
tree pointed_type(tree pointer)
{
    tree pointed = strip_array_types(TREE_TYPE(TREE_TYPE(pointer)));
    if (TREE_CODE(pointer) != POINTER_PLUS_EXPR)
        return pointed;
    tree base = pointed_type(without_casts(TREE_OPERAND(pointer, 0)));
    tree offset = TREE_OPERAND(pointer, 1);
    if (!is_tagged_type(base) || !COMPLETE_TYPE_P(base))
        return is_tagged_type(pointed) ? void_type_node : pointed;
    return is_multiple(offset, int_size_in_bytes(base)) ? base : void_type_node;
}

void check_argument(const argument_check &check, tree argument)
{
    argument = without_casts(argument);
    if (TREE_CODE(argument) == COND_EXPR) {
        check_argument(check, TREE_OPERAND(argument, 1));
        check_argument(check, TREE_OPERAND(argument, 2));
        return;
    }
    if (integer_zerop(argument) || is_call_of(argument, "ctdc_trust_") ||
        TREE_CODE(TREE_TYPE(argument)) == NULLPTR_TYPE)
        return;
    scratch arena;
    tree contract = TREE_VEC_ELT(check.boundary, CONTRACT);
    tree rule = TREE_VEC_ELT(check.boundary, RULE);
    const bool is_pointer = TREE_CODE(TREE_TYPE(argument)) == POINTER_TYPE;
    tree pointed = is_pointer ? pointed_type(argument) : NULL_TREE;
    if (pointed && is_tagged_type(pointed))
        note_check(check_kind::call, pointed, contract, rule, check.location);
    else
        report_unproven(
            check.location, TREE_STRING_POINTER(rule),
            ctd_format(arena,
                       "argument %u %s, which proves nothing about contract '%s'; pass a "
                       "pointer to a struct, or vouch for it with CTDC_TRUST",
                       check.position,
                       pointed ? ctd_format(arena, "points to '%s'", display_name(arena, pointed))
                               : "is no pointer",
                       display_name(arena, contract)));
}

tree find_boundary(tree serial)
{
    tree link = ledger_newest(ledger::boundaries);
    while (!tree_int_cst_equal(TREE_VEC_ELT(TREE_VALUE(link), SERIAL), serial))
        link = TREE_CHAIN(link);
    return TREE_VALUE(link);
}

} // namespace

/* C++ has a second kind of call, with its operands in the same places. */
void check_call(tree call)
{
    const int first_argument = 3;
    tree callee = TREE_OPERAND(call, 1);
    if (callee && TREE_CODE(callee) == ADDR_EXPR)
        callee = TREE_OPERAND(callee, 0);
    tree type = callee && TREE_TYPE(callee) ? function_type_in(TREE_TYPE(callee)) : NULL_TREE;
    for (tree link = type ? TYPE_ATTRIBUTES(type) : NULL_TREE;
         (link = lookup_attribute("ctdc boundary", link)); link = TREE_CHAIN(link)) {
        const uint64_t position = tree_to_uhwi(nth_argument(TREE_VALUE(link), 0));
        if (position > static_cast<uint64_t>(VL_EXP_OPERAND_LENGTH(call) - first_argument))
            continue;
        check_argument({find_boundary(nth_argument(TREE_VALUE(link), 1)),
                        static_cast<unsigned>(position), EXPR_LOC_OR_LOC(call, input_location)},
                       TREE_OPERAND(call, first_argument - 1 + static_cast<int>(position)));
    }
}

bool is_call_of(tree expression, const char *marker)
{
    tree callee = TREE_CODE(expression) == CALL_EXPR ? get_callee_fndecl(expression) : NULL_TREE;
    return callee && DECL_NAME(callee) && id_equal(DECL_NAME(callee), marker);
}
