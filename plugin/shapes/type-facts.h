/* Facts about GCC's types that take more than one accessor to learn. */
#ifndef CTDC_TYPE_FACTS_H
#define CTDC_TYPE_FACTS_H

#include "plugin/gcc/gcc-compat.h"

inline bool is_tagged_type(const_tree type)
{
    return RECORD_OR_UNION_TYPE_P(type) || TREE_CODE(type) == ENUMERAL_TYPE;
}

/* 0 if it has no constant length. */
inline uint64_t array_length(tree array)
{
    tree last = TYPE_DOMAIN(array) ? TYPE_MAX_VALUE(TYPE_DOMAIN(array)) : NULL_TREE;
    if (!last || TREE_CODE(last) != INTEGER_CST || integer_all_onesp(last))
        return 0;
    return TREE_INT_CST_LOW(last) + 1;
}

/* C++ gives an unnamed struct the name of its first typedef, in place of making a variant. */
tree naming_typedef_of(tree type);

/* Any other typedef through which `type` was spelt, else NULL_TREE. */
tree typedef_of(tree type);

/* The tag of a struct, union or enum; failing that its first typedef name; else NULL. */
const char *first_name(tree type, bool *is_typedef_name = nullptr);

/* The same, but with the template arguments and outer classes that C++ may give it. */
const char *class_name(tree type);

/* The type as the user spelt it: "struct row" or "row_t". */
const char *display_name(ctd_arena *arena, tree type);

/* The name of a typedef or a constant with every scope around it, classes too. */
const char *member_name(tree declaration);

/* As GCC would print it. */
const char *compilers_spelling(ctd_arena *arena, tree type);

/* A ctd_float_format, or CTD_FLOAT_FORMAT_COUNT for one that is not known. */
ctd_float_format float_format(tree type);

/* CTD_PACKED_BY_..., or 0. */
uint16_t packing_of(tree record);

/* CTD_BIG_ENDIAN or CTD_LITTLE_ENDIAN if the record chooses its byte order, else 0. */
uint32_t byte_order_of(tree record);

/* CTD_CONST and its kin; an array has those of its elements. */
uint32_t qualifier_marks(tree type);

#endif
