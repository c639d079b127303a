/* Facts about GCC's types that take more than one accessor to learn. */
#include "plugin/shapes/type-facts.h"

#include "plugin/gcc/compilation.h"
#include "plugin/gcc/cxx.h"
#include "plugin/gcc/cxx-classes.h"

#include "stor-layout.h"
#include "tree-pretty-print.h"

tree naming_typedef_of(tree type)
{
    tree name =
        c_dialect_cxx() && is_tagged_type(type) ? TYPE_NAME(TYPE_MAIN_VARIANT(type)) : NULL_TREE;
    return name && !DECL_ARTIFICIAL(name) && DECL_SOURCE_LOCATION(name) > BUILTINS_LOCATION
               ? name
               : NULL_TREE;
}

tree typedef_of(tree type)
{
    tree name = TYPE_NAME(type);
    if (!name || TREE_CODE(name) != TYPE_DECL || !DECL_ORIGINAL_TYPE(name))
        return NULL_TREE;
    return name == naming_typedef_of(type) ? NULL_TREE : name;
}

static tree tag_of(tree main_variant)
{
    tree name = naming_typedef_of(main_variant) ? NULL_TREE : TYPE_IDENTIFIER(main_variant);
    return name && !IDENTIFIER_ANON_P(name) ? name : NULL_TREE;
}

const char *first_name(tree type, bool *is_typedef_name)
{
    tree main_variant = TYPE_MAIN_VARIANT(type);
    tree tag = tag_of(main_variant);
    tree first = naming_typedef_of(type);
    if (is_typedef_name)
        *is_typedef_name = !tag;
    if (tag) {
        /* C++ calls va_list's struct "typedef __va_list_tag __va_list_tag". */
        const char *last_space = strrchr(IDENTIFIER_POINTER(tag), ' ');
        return last_space ? last_space + 1 : scoped_name(TYPE_NAME(main_variant), tag);
    }
    for (tree variant = main_variant; variant; variant = TYPE_NEXT_VARIANT(variant)) {
        tree declaration = typedef_of(variant);
        /* C++ gives even an unnamed class an artificial typedef of itself. */
        if (declaration && !DECL_ARTIFICIAL(declaration) &&
            (!first || DECL_UID(declaration) < DECL_UID(first)))
            first = declaration;
    }
    return first ? scoped_name(first, DECL_NAME(first)) : nullptr;
}

const char *display_name(ctd_arena *arena, tree type)
{
    tree declaration = typedef_of(type);
    if (declaration)
        return scoped_name(declaration, DECL_NAME(declaration));
    if (!is_tagged_type(type)) {
        tree name = TYPE_IDENTIFIER(type);
        return name ? IDENTIFIER_POINTER(name) : POINTER_TYPE_P(type) ? "a pointer" : "an array";
    }
    bool is_typedef_name;
    const char *name = first_name(type, &is_typedef_name);
    const char *keyword = TREE_CODE(type) == ENUMERAL_TYPE ? "enum"
                          : TREE_CODE(type) == UNION_TYPE  ? "union"
                                                           : "struct";
    return name && is_typedef_name ? name
                                   : ctd_format(arena, "%s %s", keyword, name ? name : "<unnamed>");
}

const char *class_name(tree type)
{
    const char *full = full_name_of(type);
    return full ? full : first_name(type);
}

const char *member_name(tree declaration)
{
    tree owner = DECL_CONTEXT(declaration);
    const char *scope = c_dialect_cxx() && owner && TYPE_P(owner) ? class_name(owner) : nullptr;
    return scope ? IDENTIFIER_POINTER(name_in_scope(scope, DECL_NAME(declaration)))
                 : scoped_name(declaration, DECL_NAME(declaration));
}

const char *compilers_spelling(ctd_arena *arena, tree type)
{
    char *spelling = print_generic_expr_to_str(TYPE_MAIN_VARIANT(type));
    const char *kept = ctd_format(arena, "%s", spelling);
    free(spelling);
    return kept;
}

ctd_float_format float_format(tree type)
{
    struct known_format {
        int base;
        int digits;
        ctd_float_format format;
    };
    static const known_format known[] = {
        {2, 24, CTD_FLOAT32},           {2, 53, CTD_FLOAT64},         {2, 64, CTD_FLOAT80},
        {2, 113, CTD_FLOAT128},         {2, 11, CTD_FLOAT16},         {2, 8, CTD_BFLOAT16},
        {2, 106, CTD_DOUBLE_DOUBLE},    {10, 7, CTD_DECIMAL_FLOAT32}, {10, 16, CTD_DECIMAL_FLOAT64},
        {10, 34, CTD_DECIMAL_FLOAT128},
    };
    const real_format *format = REAL_MODE_FORMAT(TYPE_MODE(type));
    for (const known_format &entry : known)
        if (entry.base == format->b && entry.digits == format->p)
            return entry.format;
    return CTD_FLOAT_FORMAT_COUNT;
}

/* `#pragma pack` leaves no trace but fields that are less aligned than their types. */
uint16_t packing_of(tree record)
{
    bool has_attribute = false;
    bool is_squeezed = false;
    for (tree field = TYPE_FIELDS(record); field; field = DECL_CHAIN(field)) {
        if (TREE_CODE(field) != FIELD_DECL || DECL_BIT_FIELD_TYPE(field))
            continue;
        has_attribute |= DECL_PACKED(field);
        is_squeezed |= DECL_ALIGN(field) < TYPE_ALIGN(TREE_TYPE(field)) &&
                       DECL_ALIGN_UNIT(field) < min_align_of_type(TREE_TYPE(field));
    }
    if (!is_squeezed && !TYPE_PACKED(record))
        return 0;
    if (structs_are_packed())
        return CTD_PACKED_BY_FLAG;
    return has_attribute || TYPE_PACKED(record) ? CTD_PACKED_BY_ATTRIBUTE : CTD_PACKED_BY_PRAGMA;
}

uint32_t byte_order_of(tree record)
{
    const bool is_reversed = TYPE_REVERSE_STORAGE_ORDER(record);
    if (!is_reversed && !lookup_attribute("scalar_storage_order", TYPE_ATTRIBUTES(record)))
        return 0;
    return target_is_big_endian() != is_reversed ? CTD_BIG_ENDIAN : CTD_LITTLE_ENDIAN;
}

uint32_t qualifier_marks(tree type)
{
    while (TREE_CODE(type) == ARRAY_TYPE)
        type = TREE_TYPE(type);
    return (TYPE_READONLY(type) ? CTD_CONST : 0) | (TYPE_VOLATILE(type) ? CTD_VOLATILE : 0) |
           (TYPE_ATOMIC(type) ? CTD_VOLATILE | CTD_ATOMIC : 0) |
           (RECORD_OR_UNION_TYPE_P(type) && TREE_ADDRESSABLE(type) ? CTD_MANAGED : 0);
}
