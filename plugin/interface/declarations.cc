/* Functions, variables, typedefs, types, enumerators and templates, from GCC's trees. */
#include "plugin/interface/declarations.h"

#include "plugin/gcc/cxx.h"
#include "plugin/gcc/cxx-classes.h"
#include "plugin/gcc/cxx-members.h"
#include "plugin/shapes/attributes.h"
#include "plugin/shapes/constants.h"
#include "plugin/shapes/type-facts.h"
#include "plugin/shapes/type-names.h"

namespace
{

struct reader {
    ctd_arena *arena;
    shapes *all;
    const ctd_interface *wanted;
    ctd_interface *interface;
    ctd_text *code;
    uint32_t traits; /* of the declaration in hand */
};

tree origin_of(const ctd_declaration &declaration)
{
    return static_cast<tree>(const_cast<void *>(declaration.origin));
}

ctd_declaration named(ctd_declaration_kind kind, const char *name, const char *alias, tree origin)
{
    ctd_declaration declaration = {};
    declaration.kind = kind;
    declaration.name = name;
    declaration.alias = alias && strcmp(alias, name) != 0 ? alias : nullptr;
    declaration.origin = origin;
    declaration.type = CTD_NONE;
    return declaration;
}

/* A lock that C made knows a nested type by its own name alone. */
bool is_wanted(const reader &from, const ctd_declaration &declaration)
{
    if (!from.wanted)
        return true;
    const bool is_linked =
        declaration.kind == CTD_DECLARES_FUNCTION || declaration.kind == CTD_DECLARES_VARIABLE;
    const ctd_declaration *locked = ctd_find_declaration(from.wanted, declaration.name);
    if (!locked && declaration.alias)
        locked = ctd_find_declaration(from.wanted, declaration.alias);
    return locked && (is_linked || locked->kind == CTD_DECLARES_TYPE ||
                      may_be_locked(location_of_declaration(declaration), locked->header));
}

void keep(const reader &from, ctd_declaration declaration, tree type)
{
    tree origin = origin_of(declaration);
    declaration.traits = from.traits | (TREE_DEPRECATED(origin) ? CTD_IS_DEPRECATED : 0);
    if (from.code && DECL_P(origin))
        declaration.attributes = attributes_of(from.arena, declaration.kind, origin);
    if (from.wanted && declaration.symbol && may_be_locked(location_of_node(origin), nullptr))
        declaration.traits |= CTD_IS_IN_HEADER;
    if (type) {
        declaration.type = from.all->add(type).type;
        declaration.spelling = from.all->spelling_of(type);
    }
    ctd_interface_add(from.interface, &declaration);
}

void add(const reader &from, const ctd_declaration &declaration, tree type)
{
    if (is_wanted(from, declaration))
        keep(from, declaration, type);
}

/* An enum with no name lends its enumerators the scope that it lies in. */
const char *enumerator_name(const reader &from, tree type, const char *bare)
{
    if (!c_dialect_cxx())
        return bare;
    const ctd_shape shape = from.all->add(type);
    const ctd_type &shaped = shape.table->types[shape.type];
    /* The shape of one that a class names by `using` does not tell the class. */
    const bool is_aliased_member =
        (shaped.flags & CTD_TYPEDEF_NAME) && TYPE_CONTEXT(type) && TYPE_P(TYPE_CONTEXT(type));
    if (shaped.kind == CTD_ENUM && shaped.name && !is_aliased_member)
        return ctd_enumerator_name(from.arena, shape.table, shape.type, bare);
    const char *own = member_name(TYPE_NAME(type));
    if (ENUM_IS_SCOPED(type))
        return ctd_format(from.arena, "%s::%s", own, bare);
    return ctd_format(from.arena, "%.*s%s", static_cast<int>(ctd_scope_length(own)), own, bare);
}

void add_enumerators(const reader &from, tree type)
{
    for (tree entry = TYPE_VALUES(type); entry; entry = TREE_CHAIN(entry)) {
        const char *bare = IDENTIFIER_POINTER(TREE_PURPOSE(entry));
        ctd_declaration enumerator =
            named(CTD_DECLARES_ENUMERATOR, enumerator_name(from, type, bare), bare,
                  DECL_P(TREE_VALUE(entry)) ? TREE_VALUE(entry) : type);
        if (!is_wanted(from, enumerator) || !enumerator_value(entry))
            continue;
        enumerator.value = constant_text(from.arena, enumerator_value(entry));
        keep(from, enumerator, type);
    }
}

/* Before GCC 13, a C enum does not lead to the declarations of its enumerators. */
void place_enumerator(ctd_interface *interface, tree declaration)
{
    const ctd_declaration *found =
        ctd_find_declaration(interface, IDENTIFIER_POINTER(DECL_NAME(declaration)));
    if (found && found->kind == CTD_DECLARES_ENUMERATOR)
        const_cast<ctd_declaration *>(found)->origin = declaration;
}

void add_tag(const reader &from, tree type)
{
    const char *plain = display_name(from.arena, type);
    const char *full = c_dialect_cxx() ? full_name_of(type) : nullptr;
    const char *tag = ctd_tag_in(plain);
    if (full && tag)
        full = ctd_format(from.arena, "%.*s%s", static_cast<int>(tag - plain), plain, full);
    const char *name = full ? full : plain;
    add(from, named(CTD_DECLARES_TYPE, name, plain, type), type);
    /* Those of an instance are in its template. */
    if (!from.code || !c_dialect_cxx() || !RECORD_OR_UNION_TYPE_P(type) || strchr(name, '<'))
        return;
    for (tree field = TYPE_FIELDS(type); field; field = DECL_CHAIN(field))
        if (TREE_CODE(field) == FIELD_DECL && DECL_INITIAL(field))
            write_code(from.code, name, field);
}

void add_type_names(const reader &from, tree declaration)
{
    tree type = TREE_TYPE(declaration);
    type_name found;
    const bool is_named = read_type_name(declaration, &found);
    if (is_named && found.is_tag)
        add_tag(from, type);
    else if (is_named || DECL_ORIGINAL_TYPE(declaration))
        add(from, named(CTD_DECLARES_TYPEDEF, member_name(declaration), nullptr, declaration),
            type);
    if (!is_named && read_indirect_name(declaration, &found))
        add(from, named(CTD_DECLARES_TYPE, found.name, nullptr, found.type), found.type);
    if (TREE_CODE(type) == ENUMERAL_TYPE && !DECL_ORIGINAL_TYPE(declaration))
        add_enumerators(from, type);
}

bool ends_in_arguments(const char *name)
{
    return name[strlen(name) - 1] == '>';
}

void add_constant(const reader &from, tree declaration)
{
    const char *symbol = linked_name(declaration);
    /* Only its symbol has the arguments of a variable template. */
    const bool is_instance = c_dialect_cxx() && TREE_PUBLIC(declaration) &&
                             ctd_is_mangled(symbol) && ends_in_arguments(demangled(symbol));
    ctd_declaration constant =
        named(CTD_DECLARES_CONSTANT, is_instance ? demangled(symbol) : member_name(declaration),
              symbol, declaration);
    if (!is_wanted(from, constant))
        return;
    if (TREE_READONLY(declaration) && DECL_INITIAL(declaration))
        constant.value = constant_text(from.arena, DECL_INITIAL(declaration));
    keep(from, constant, NULL_TREE);
    if (from.code)
        write_code(from.code, constant.name, declaration);
}

/* A static member that is given its value in the class is compiled into its users. */
bool is_compiled_in(const reader &from, tree declaration)
{
    /* A program shares an inline variable with the library, unless that is constant. */
    return !TREE_PUBLIC(declaration) ||
           (is_inline_in_cxx(declaration) && (!VAR_P(declaration) || TREE_READONLY(declaration))) ||
           (from.traits & CTD_IS_PURE) ||
           (VAR_P(declaration) && TREE_READONLY(declaration) && DECL_INITIAL(declaration) &&
            DECL_CONTEXT(declaration) && TYPE_P(DECL_CONTEXT(declaration))) ||
           (!from.wanted && DECL_VISIBILITY_SPECIFIED(declaration) &&
            DECL_VISIBILITY(declaration) >= VISIBILITY_HIDDEN);
}

void add_linked(const reader &from, tree declaration, bool is_extern_instance)
{
    const bool is_function = TREE_CODE(declaration) == FUNCTION_DECL;
    const bool is_local =
        (!is_extern_instance || (from.traits & CTD_IS_PURE)) && is_compiled_in(from, declaration);
    if (is_local && !is_function) {
        add_constant(from, declaration);
        return;
    }
    tree callee = is_function && c_dialect_cxx() ? linked_function(declaration) : declaration;
    ctd_declaration linked = named(is_local      ? CTD_DECLARES_INLINE
                                   : is_function ? CTD_DECLARES_FUNCTION
                                                 : CTD_DECLARES_VARIABLE,
                                   linked_name(callee), nullptr, declaration);
    if (!is_wanted(from, linked))
        return;
    const char *label = DECL_ASSEMBLER_NAME_SET_P(callee)
                            ? IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME_RAW(callee))
                            : "";
    if (c_dialect_cxx() && ctd_is_mangled(linked.name)) {
        linked.symbol = linked.name;
        linked.name = demangled(linked.symbol);
        linked.alias = source_name_of(from.arena, declaration, linked.name);
        /* Nothing links to it, and versions of GCC mangle it in different ways. */
        if (is_local && strstr(linked.symbol, "_GLOBAL__N_"))
            linked.symbol = ctd_format(from.arena, "_Z %s", linked.name);
    } else if (*label == '*' && strcmp(label + 1, linked.name) != 0) {
        linked.symbol = label + 1;
    }
    linked.is_const = !is_function && TREE_READONLY(declaration);
    linked.convention = !is_function && is_thread_local(declaration) ? "thread_local" : nullptr;
    if (is_function)
        linked.type = from.all->add_function(callee);
    keep(from, linked, is_function ? NULL_TREE : TREE_TYPE(declaration));
    if (from.code && !is_extern_instance && DECL_INITIAL(declaration) &&
        (is_function ? is_local || DECL_DECLARED_INLINE_P(declaration)
                     : is_inline_in_cxx(declaration)))
        write_code(from.code, linked.name, declaration);
}

/* Overloads and specialisations share one name, and each adds its code to that. */
void add_template(const reader &from, const scope_member &member)
{
    tree declaration = member.declaration;
    const ctd_declaration *first = ctd_find_declaration(from.interface, member.template_name);
    if (!first)
        keep(from, named(CTD_DECLARES_TEMPLATE, member.template_name, nullptr, declaration),
             NULL_TREE);
    else if (const char *more = attributes_of(from.arena, CTD_DECLARES_TEMPLATE, declaration))
        const_cast<ctd_declaration *>(first)->attributes =
            first->attributes ? ctd_format(from.arena, "%s %s", first->attributes, more) : more;
    write_code(from.code, member.template_name, declaration);
}

void list_members(const reader &from, vec<scope_member> *members)
{
    if (!c_dialect_cxx()) {
        auto_vec<tree> declarations;
        list_file_scope(&declarations, true);
        members->reserve(declarations.length());
        for (tree declaration : declarations)
            members->quick_push({declaration, 0, nullptr, false});
        return;
    }
    list_scope_members(from.arena, members);
    if (from.wanted)
        return;
    instantiate_named_classes(*members);
    members->truncate(0);
    list_scope_members(from.arena, members);
}

} // namespace

void read_declarations(shapes *all, const ctd_interface *wanted, ctd_interface *interface,
                       ctd_text *code)
{
    reader from = {interface->names.arena, all, wanted, interface, code, 0};
    auto_vec<scope_member> members;
    list_members(from, &members);
    for (const scope_member &member : members) {
        tree declaration = member.declaration;
        from.traits = member.traits;
        if (TREE_TYPE(declaration) == error_mark_node ||
            DECL_SOURCE_LOCATION(declaration) <= BUILTINS_LOCATION ||
            (member.template_name && wanted))
            continue;
        if (member.template_name)
            add_template(from, member);
        else if (TREE_CODE(declaration) == TYPE_DECL)
            add_type_names(from, declaration);
        else if (VAR_OR_FUNCTION_DECL_P(declaration) && DECL_NAME(declaration) &&
                 !DECL_ARTIFICIAL(declaration))
            add_linked(from, declaration, member.is_extern_instance);
    }
    for (const scope_member &member : members)
        if (TREE_CODE(member.declaration) == CONST_DECL)
            place_enumerator(interface, member.declaration);
    if (code && c_dialect_cxx())
        add_usings(interface, members);
}

location_t location_of_declaration(const ctd_declaration &declaration)
{
    return location_of_node(origin_of(declaration));
}

bool may_be_locked(location_t location, const char *header)
{
    const expanded_location place = expand_location(location);
    if (!place.file || location <= BUILTINS_LOCATION)
        return false;
    const char *name = lbasename(place.file);
    const char *suffix = strrchr(name, '.');
    return (header && !strcmp(name, lbasename(header))) ||
           (!place.sysp && suffix && TOLOWER(suffix[1]) == 'h');
}
