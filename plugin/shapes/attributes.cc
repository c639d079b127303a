/* Reading the arguments of attributes. */
#include "plugin/shapes/attributes.h"

#include "plugin/shapes/type-facts.h"

tree pass_to_declaration(tree node, tree name, tree arguments, int flags)
{
    const int declarator_next =
        ATTR_FLAG_DECL_NEXT | ATTR_FLAG_ARRAY_NEXT | ATTR_FLAG_FUNCTION_NEXT;
    return TYPE_P(node) && (flags & declarator_next) ? tree_cons(name, arguments, NULL_TREE)
                                                     : NULL_TREE;
}

tree nth_argument(tree arguments, unsigned index)
{
    tree link = chain_index(static_cast<int>(index), arguments);
    return link ? TREE_VALUE(link) : NULL_TREE;
}

tree folded_argument(tree argument)
{
    if (CONSTANT_CLASS_P(argument) || TREE_CODE(argument) == IDENTIFIER_NODE)
        return argument;
    argument = c_fully_fold(argument, false, nullptr);
    STRIP_NOPS(argument);
    tree addressed = TREE_CODE(argument) == ADDR_EXPR ? TREE_OPERAND(argument, 0) : NULL_TREE;
    if (addressed && TREE_CODE(tree_strip_any_location_wrapper(addressed)) == STRING_CST)
        return tree_strip_any_location_wrapper(addressed);
    return TREE_CODE(argument) == CONST_DECL ? DECL_INITIAL(argument) : argument;
}

const char *string_argument(tree argument)
{
    tree literal = folded_argument(argument);
    if (TREE_CODE(literal) != STRING_CST)
        return nullptr;
    const char *text = TREE_STRING_POINTER(literal);
    return strlen(text) + 1 == static_cast<size_t>(TREE_STRING_LENGTH(literal)) ? text : nullptr;
}

tree type_argument(tree argument)
{
    tree pointer = TREE_CODE(argument) == IDENTIFIER_NODE ? NULL_TREE : TREE_TYPE(argument);
    return pointer && TREE_CODE(pointer) == POINTER_TYPE ? TREE_TYPE(pointer) : NULL_TREE;
}

bool has_broken_argument(tree arguments)
{
    for (tree link = arguments; link; link = TREE_CHAIN(link))
        if (TREE_CODE(TREE_VALUE(link)) != IDENTIFIER_NODE && error_operand_p(TREE_VALUE(link)))
            return true;
    return false;
}

location_t location_of_node(tree node)
{
    if (DECL_P(node))
        return DECL_SOURCE_LOCATION(node);
    tree stub = is_tagged_type(node) ? TYPE_STUB_DECL(TYPE_MAIN_VARIANT(node)) : NULL_TREE;
    return stub ? DECL_SOURCE_LOCATION(stub) : input_location;
}
