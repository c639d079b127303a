/* Function types: their parameters, and how they are called. */
#include "plugin/shapes/shapes.h"

#include "plugin/gcc/compilation.h"
#include "plugin/shapes/constants.h"

/* The attributes that make another function type, such as stdcall and regparm(3). */
static const char *convention_of(ctd_arena *arena, tree function)
{
    ctd_text text = {arena, nullptr, 0, 0};
    for (tree link = TYPE_ATTRIBUTES(function); link; link = TREE_CHAIN(link)) {
        const attribute_spec *spec = lookup_attribute_spec(get_attribute_name(link));
        tree argument = TREE_VALUE(link) ? TREE_VALUE(TREE_VALUE(link)) : NULL_TREE;
        if (!spec || !spec->affects_type_identity || !strcmp(spec->name, "nocf_check") ||
            !strcmp(spec->name, "abi_tag"))
            continue;
        ctd_text_printf(&text, "%s%s", text.length ? " " : "", spec->name);
        if (const char *value = argument ? constant_text(arena, argument) : nullptr)
            ctd_text_printf(&text, "(%s)", value);
    }
    return text.bytes;
}

static tree first_parameter(tree function)
{
    tree first = TYPE_ARG_TYPES(function);
    return TREE_CODE(function) == METHOD_TYPE ? TREE_CHAIN(first) : first;
}

void shapes::fill_function(uint32_t type)
{
    tree function = type_tree(type);
    const uint32_t first = m_builder.table.member_count;
    for (tree link = first_parameter(function); link && !VOID_TYPE_P(TREE_VALUE(link));
         link = TREE_CHAIN(link)) {
        const use parameter = intern(TREE_VALUE(link));
        const uint32_t member = add_member(NULL_TREE, parameter.type, NULL_TREE);
        m_builder.members[member].spelling = parameter.spelling;
    }
    ctd_type &filled = m_builder.types[type];
    filled.first = first;
    filled.count = m_builder.table.member_count - first;
    filled.flags |= stdarg_p(function)      ? CTD_VARIADIC
                    : prototype_p(function) ? 0
                                            : CTD_UNPROTOTYPED;
    filled.flags |= TREE_CODE(function) == METHOD_TYPE ? CTD_METHOD
                    : TYPE_VOLATILE(function)          ? CTD_NORETURN
                                                       : 0;
    if (TYPE_ATTRIBUTES(function))
        filled.convention = add_string(convention_of(m_arena, function));
    if (m_depth == depth::passing)
        filled.passing = add_string(passing_of(m_arena, function));
}

/* C keeps the bounds of array parameters in an attribute, for its own warnings. C++ drops them. */
void shapes::name_parameters(uint32_t type, tree declaration)
{
    tree function = TREE_TYPE(declaration);
    const bool is_method = TREE_CODE(function) == METHOD_TYPE;
    const bool has_arrays = lookup_attribute("access", TYPE_ATTRIBUTES(function));
    tree named = DECL_ARGUMENTS(declaration);
    tree link = first_parameter(function);
    rdwr_map arrays(has_arrays ? 13 : 0);
    if (has_arrays)
        init_attr_rdwr_indices(&arrays, TYPE_ATTRIBUTES(function));
    named = named && is_method ? DECL_CHAIN(named) : named;
    for (uint32_t i = 0; i < m_builder.types[type].count; i++, link = TREE_CHAIN(link)) {
        ctd_member &parameter = m_builder.members[m_builder.types[type].first + i];
        /* The members of a parameter pack are numbered, as in args#0. */
        if (named && DECL_NAME(named) && ctd_is_identifier(IDENTIFIER_POINTER(DECL_NAME(named))))
            parameter.name = add_string(IDENTIFIER_POINTER(DECL_NAME(named)));
        named = named ? DECL_CHAIN(named) : NULL_TREE;
        if (TREE_PURPOSE(link))
            parameter.default_text = add_string(expression_text(m_arena, TREE_PURPOSE(link)));
        const attr_access *array = has_arrays ? arrays.get(static_cast<int>(i)) : nullptr;
        if (!array || !array->internal_p || m_builder.types[parameter.type].kind != CTD_POINTER)
            continue;
        parameter.type = add_type(CTD_POINTER, TREE_VALUE(link));
        m_builder.types[parameter.type].flags |= CTD_DECAYED;
        m_builder.types[parameter.type].length =
            array->minsize == HOST_WIDE_INT_M1U ? 0 : array->minsize;
    }
}

uint32_t shapes::add_function(tree declaration)
{
    const uint32_t type = add_type(CTD_FUNCTION, TREE_TYPE(declaration));
    m_builder.types[type].flags |= TREE_THIS_VOLATILE(declaration) ? CTD_NORETURN : 0;
    fill_queue();
    name_parameters(type, declaration);
    fill_queue();
    return type;
}
