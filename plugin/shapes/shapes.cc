/* GCC's types as shapes. A type gets its index when first met and is filled in from a queue, so
 * that cycles need no care and no depth of nesting uses the stack. */
#include "plugin/shapes/shapes.h"

#include "plugin/shapes/attributes.h"
#include "plugin/gcc/compilation.h"
#include "plugin/gcc/cxx.h"
#include "plugin/gcc/cxx-classes.h"
#include "plugin/shapes/marks.h"
#include "plugin/shapes/type-facts.h"

extern "C" {
#include "core/shape/typedefs.h"
}

shapes::shapes(depth wanted) : m_depth(wanted)
{
    ctd_builder_init(&m_builder, m_arena);
    m_builder.table.big_endian = target_is_big_endian();
}

void shapes::expect_many()
{
    const unsigned types = 1 << 14;
    ctd_builder_reserve(&m_builder, types, 2 * types, 32 * types);
    m_type_trees.reserve(types);
    m_member_trees.reserve(2 * types);
}

ctd_shape shapes::add(tree type)
{
    const uint32_t index = intern(type).type;
    fill_queue();
    return {table(), index};
}

void shapes::fill_queue()
{
    for (; m_filled < m_builder.table.type_count; m_filled++) {
        const ctd_type &next = m_builder.types[m_filled];
        /* The type of an anonymous struct has no members: they belong to the struct that holds it.
         */
        if (next.kind < CTD_COMPLEX || next.kind == CTD_UNSUPPORTED || next.kind == CTD_TYPEDEF ||
            (next.flags & CTD_OPAQUE) || !type_tree(m_filled))
            continue;
        if (ctd_is_record(&next))
            fill_record(m_filled);
        else if (next.kind == CTD_ENUM)
            fill_enum(m_filled);
        else
            fill_derived(m_filled);
    }
    settle_marks();
}

location_t shapes::location(const ctd_place &place) const
{
    tree origin = place.member == CTD_NONE ? NULL_TREE : member_tree(place.member);
    if (origin && TREE_CODE(origin) == TREE_LIST)
        origin = TREE_VALUE(origin);
    if (origin && DECL_P(origin))
        return DECL_SOURCE_LOCATION(origin);
    if (origin && TYPE_P(origin))
        return location_of_node(origin);
    return place.type == CTD_NONE ? UNKNOWN_LOCATION : location_of_node(type_tree(place.type));
}

/* The first test spares nearly every type a call into GCC. */
static bool fits_64_bits(tree size)
{
    return (TREE_CODE(size) == INTEGER_CST && TREE_INT_CST_EXT_NUNITS(size) == 1 &&
            TREE_INT_CST_ELT(size, 0) >= 0) ||
           tree_fits_uhwi_p(size);
}

uint32_t shapes::add_type(ctd_kind kind, tree type)
{
    tree size = kind == CTD_FUNCTION ? NULL_TREE : TYPE_SIZE_UNIT(type);
    const bool is_sized = size && fits_64_bits(size);
    const uint32_t index = ctd_add_type(&m_builder, kind, is_sized ? TREE_INT_CST_LOW(size) : 0);
    if (is_sized || kind == CTD_ARRAY)
        m_builder.types[index].align = TYPE_ALIGN_UNIT(type);
    if (size && (!is_sized || TREE_INT_CST_LOW(size) > UINT64_MAX / 16))
        m_builder.types[index].flags |= CTD_LACKS_OFFSETS;
    m_type_trees.safe_push(type);
    return index;
}

uint32_t shapes::add_unsupported(tree type, const char *what)
{
    const uint32_t name = add_string(what);
    const uint32_t index = add_type(CTD_UNSUPPORTED, type);
    m_builder.types[index].name = name;
    if (m_depth != depth::layouts)
        m_builder.types[index].alias = add_string(compilers_spelling(m_arena, type));
    return index;
}

uint32_t shapes::add_scalar(ctd_kind kind, tree type, uint32_t detail)
{
    const uint32_t index = add_type(kind, type);
    const bool is_signed = kind == CTD_LOGICAL || (kind != CTD_FLOAT && !TYPE_UNSIGNED(type));
    m_builder.types[index].flags |= is_signed ? CTD_SIGNED : 0;
    m_builder.types[index].detail = detail;
    return index;
}

uint32_t shapes::add_logical(tree type, ctd_logical logical, uint64_t digits)
{
    if (int_size_in_bytes(type) != ctd_logical_types[logical].size)
        return add_unsupported(type, "a logical type that is not as <ctdc.h> defines it");
    const uint32_t index = add_scalar(CTD_LOGICAL, type, logical);
    m_builder.types[index].length = digits;
    return index;
}

uint32_t shapes::add_tagged(tree type)
{
    const bool is_enum = TREE_CODE(type) == ENUMERAL_TYPE;
    const bool is_complete = COMPLETE_TYPE_P(type);
    if (!is_enum && is_complete) {
        tree first = TYPE_FIELDS(type);
        if (first && TREE_CODE(first) != FIELD_DECL)
            first = first_field(type);
        if (first && DECL_ATTRIBUTES(first)) {
            marks found;
            read_marks(first, &found);
            if (found.decimal_digits)
                return add_logical(type, CTD_DECIMAL, found.decimal_digits);
        }
    }
    if (is_enum && is_complete && TYPE_PRECISION(type) > 64)
        return add_unsupported(type, "an enum of more than 64 bits");

    bool is_typedef_name;
    const char *full_name =
        m_depth != depth::layouts && c_dialect_cxx() ? full_name_of(type) : nullptr;
    const uint32_t name = add_string(first_name(type, &is_typedef_name));
    const uint32_t index = add_type(is_enum                         ? CTD_ENUM
                                    : TREE_CODE(type) == UNION_TYPE ? CTD_UNION
                                                                    : CTD_STRUCT,
                                    type);
    ctd_type &tagged = m_builder.types[index];
    tagged.name = full_name ? add_string(full_name) : name;
    tagged.alias = full_name ? name : 0;
    if (is_complete && c_dialect_cxx()) {
        tagged.flags |= class_flags(type);
        tagged.detail = reusable_tail(type);
    }
    tagged.flags |=
        (name && is_typedef_name ? CTD_TYPEDEF_NAME : 0) | (is_complete ? 0 : CTD_OPAQUE);
    if (is_enum)
        tagged.flags |=
            (TYPE_UNSIGNED(type) ? 0 : CTD_SIGNED) | (enums_are_short() ? CTD_SHORT_ENUM : 0);
    return index;
}

uint32_t shapes::intern_plain(tree type)
{
    if (is_integer_type(type))
        return add_scalar(TYPE_MAIN_VARIANT(type) == char_type_node ? CTD_CHAR : CTD_INT, type,
                          TYPE_PRECISION(type));
    tree owner;
    tree member;
    if (c_dialect_cxx() && split_member_pointer(type, &owner, &member)) {
        const uint32_t index = add_type(CTD_MEMBER_POINTER, type);
        m_builder.types[index].name = add_string(class_name(owner));
        return index;
    }
    switch (TREE_CODE(type)) {
    case VOID_TYPE:
        return add_type(CTD_VOID, type);
    case BOOLEAN_TYPE:
        return add_type(CTD_BOOL, type);
    case REAL_TYPE:
        return float_format(type) == CTD_FLOAT_FORMAT_COUNT
                   ? add_unsupported(type, "of an unknown floating format")
                   : add_scalar(CTD_FLOAT, type, float_format(type));
    case COMPLEX_TYPE:
        return add_type(CTD_COMPLEX, type);
    case VECTOR_TYPE:
        return TYPE_VECTOR_SUBPARTS(type).is_constant()
                   ? add_type(CTD_VECTOR, type)
                   : add_unsupported(type, "a scalable vector");
    case POINTER_TYPE:
    case REFERENCE_TYPE:
    case NULLPTR_TYPE:
        return add_type(CTD_POINTER, type);
    case ARRAY_TYPE:
        /* In an interface it can only be what a parameter points to, so its element is enough. */
        return TYPE_SIZE_UNIT(type) && TREE_CODE(TYPE_SIZE_UNIT(type)) != INTEGER_CST &&
                       m_depth == depth::layouts
                   ? add_unsupported(type, "a variable-length array")
                   : add_type(CTD_ARRAY, type);
    case FUNCTION_TYPE:
    case METHOD_TYPE:
        return add_type(CTD_FUNCTION, type);
    case ENUMERAL_TYPE:
    case RECORD_TYPE:
    case UNION_TYPE:
        return add_tagged(type);
    default:
        return add_unsupported(
            type, ctd_format(m_arena, "of the kind '%s'", get_tree_code_name(TREE_CODE(type))));
    }
}

/* Qualifiers and typedefs do not make a new shape, unless they change a record's alignment. Derived
 * types keep their variant, because the main one may have lost the typedef of its element. */
static tree representative(tree spelt, tree plain)
{
    if (RECORD_OR_UNION_TYPE_P(plain) && COMPLETE_TYPE_P(spelt) &&
        TYPE_ALIGN(spelt) != TYPE_ALIGN(TYPE_MAIN_VARIANT(plain)))
        return spelt;
    const bool never_returns = TREE_CODE(plain) == FUNCTION_TYPE && TYPE_VOLATILE(spelt);
    if (never_returns)
        return spelt;
    return TREE_CODE(plain) == ARRAY_TYPE ? plain : TYPE_MAIN_VARIANT(plain);
}

uint32_t shapes::index_of(tree representative)
{
    memory &known = m_memories[representative];
    if (!known.has_index) {
        known.index = intern_plain(representative);
        known.has_index = true;
    }
    return known.index;
}

/* Returns a link. */
uint32_t shapes::add_typedef(tree declaration, uint32_t target)
{
    const uint32_t inner = intern(DECL_ORIGINAL_TYPE(declaration)).spelling;
    const uint32_t name = add_string(member_name(declaration));
    const uint32_t index = add_type(CTD_TYPEDEF, void_type_node);
    ctd_type &node = m_builder.types[index];
    node.name = name;
    node.target = target;
    node.spelling = inner;
    if (TYPE_USER_ALIGN(TREE_TYPE(declaration)) &&
        TYPE_ALIGN(TREE_TYPE(declaration)) != TYPE_ALIGN(DECL_ORIGINAL_TYPE(declaration)))
        node.align = TYPE_ALIGN_UNIT(TREE_TYPE(declaration));
    return ctd_link_to(index);
}

shapes::use shapes::read_use(tree type)
{
    if (TREE_CODE(type) != ARRAY_TYPE)
        return read_typedefs(type);
    use array = read_typedefs(type);
    tree element = strip_array_types(type);
    if (typedef_of(element))
        array.marks |= intern(element).marks & CTD_NAMED_ORDERS;
    return array;
}

shapes::use shapes::read_typedefs(tree type)
{
    if (!TYPE_NAME(type) && TYPE_MAIN_VARIANT(type) == type)
        return {index_of(type), qualifier_marks(type), 0};
    if (!typedef_of(type) && !c_dialect_cxx())
        return {index_of(representative(type, type)), qualifier_marks(type), 0};
    marks found;
    tree plain = type;
    ctd_logical logical = CTD_LOGICAL_COUNT;
    while (tree declaration = logical == CTD_LOGICAL_COUNT ? typedef_of(plain) : NULL_TREE) {
        read_marks(declaration, &found);
        if (is_integer_type(plain)) {
            const char *name = IDENTIFIER_POINTER(DECL_NAME(declaration));
            found.bits |= ctd_marks_of_typedef(name);
            if (!(found.bits & CTD_NAMED_ORDERS))
                found.bits |= ctd_order_named_by(name);
            logical = ctd_logical_of_typedef(name);
        }
        plain = DECL_ORIGINAL_TYPE(declaration);
    }
    if (tree declaration = naming_typedef_of(plain))
        read_marks(declaration, &found);
    use result = {logical == CTD_LOGICAL_COUNT ? index_of(representative(type, plain))
                                               : add_logical(plain, logical, 0),
                  found.bits | qualifier_marks(type), 0};
    if (tree declaration = m_depth == depth::layouts ? NULL_TREE : typedef_of(type))
        result.spelling = TREE_TYPE(declaration) == type ? add_typedef(declaration, result.type)
                                                         : intern(TREE_TYPE(declaration)).spelling;
    m_has_marked_typedefs |= (found.bits & (CTD_KEYED | CTD_BOOLEAN)) != 0;
    return result;
}

void shapes::fill_derived(uint32_t type)
{
    const uint32_t kind = m_builder.types[type].kind;
    tree source = type_tree(type);
    tree owner;
    tree held = TREE_CODE(source) == NULLPTR_TYPE ? void_type_node : TREE_TYPE(source);
    if (kind == CTD_MEMBER_POINTER)
        split_member_pointer(source, &owner, &held);
    const use target = intern(held);
    ctd_type &derived = m_builder.types[type];
    derived.target = target.type;
    derived.spelling = target.spelling;
    if (TREE_CODE(source) == REFERENCE_TYPE)
        derived.flags |= CTD_REFERENCE | (TYPE_REF_IS_RVALUE(source) ? CTD_RVALUE : 0);
    if (kind == CTD_POINTER || kind == CTD_ARRAY)
        derived.target_marks =
            target.marks & (CTD_OPTIONAL | CTD_BOOLEAN | CTD_KEYED | CTD_RAW_BYTE);
    if (kind == CTD_POINTER)
        derived.target_marks |=
            target.marks & (CTD_CONST | CTD_VOLATILE | CTD_ATOMIC | CTD_MANAGED | CTD_NAMED_ORDERS);
    if (kind == CTD_VECTOR)
        derived.length = TYPE_VECTOR_SUBPARTS(source).to_constant();
    if (kind == CTD_ARRAY) {
        derived.length = array_length(source);
        derived.flags |= derived.length ? 0 : CTD_FLEXIBLE;
    }
    if (kind == CTD_FUNCTION)
        fill_function(type);
}

void shapes::fill_enum(uint32_t type)
{
    const uint32_t first = m_builder.table.member_count;
    for (tree entry = TYPE_VALUES(type_tree(type)); entry; entry = TREE_CHAIN(entry)) {
        tree value = enumerator_value(entry);
        if (!value || TREE_CODE(value) != INTEGER_CST)
            continue;
        const uint32_t index = add_member(TREE_PURPOSE(entry), CTD_NONE, entry);
        const bool is_negative = tree_int_cst_sgn(value) < 0;
        m_builder.members[index].offset = TREE_INT_CST_LOW(value);
        m_builder.members[index].marks = is_negative ? CTD_NEGATIVE : 0;
    }
    m_builder.types[type].first = first;
    m_builder.types[type].count = m_builder.table.member_count - first;
}
