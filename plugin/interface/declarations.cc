/* Functions, variables, typedefs, types and enumerators, from GCC's trees. */
#include "plugin/interface/declarations.h"

#include "plugin/gcc/cxx.h"
#include "plugin/shapes/attributes.h"
#include "plugin/shapes/type-facts.h"
#include "plugin/shapes/type-names.h"

extern "C" {
#include "core/lock/words.h"
}

namespace
{

struct reader {
    ctd_arena *arena;
    shapes *all;
    const ctd_interface *wanted;
    ctd_interface *interface;
};

tree origin_of(const ctd_declaration &declaration)
{
    return static_cast<tree>(const_cast<void *>(declaration.origin));
}

/* Returns the declaration for the rest to be filled in, or null if it is not wanted. */
ctd_declaration *add(const reader &from, ctd_declaration_kind kind, const char *name, tree origin,
                     tree type)
{
    const ctd_declaration *locked = from.wanted ? ctd_find_declaration(from.wanted, name) : nullptr;
    if (from.wanted && !locked)
        return nullptr;
    const bool is_shared = kind == CTD_DECLARES_FUNCTION || kind == CTD_DECLARES_VARIABLE ||
                           (locked && locked->kind == CTD_DECLARES_TYPE);
    if (locked && !is_shared && !may_be_locked(location_of_node(origin), locked->header))
        return nullptr;
    ctd_declaration declaration = {};
    declaration.kind = kind;
    declaration.name = name;
    declaration.origin = origin;
    declaration.type = type ? from.all->add(type).type : CTD_NONE;
    return ctd_interface_add(from.interface, &declaration);
}

void add_enumerators(const reader &from, tree type)
{
    for (tree entry = TYPE_VALUES(type); entry; entry = TREE_CHAIN(entry)) {
        tree origin = DECL_P(TREE_VALUE(entry)) ? TREE_VALUE(entry) : type;
        if (ctd_declaration *added = add(from, CTD_DECLARES_ENUMERATOR,
                                         IDENTIFIER_POINTER(TREE_PURPOSE(entry)), origin, type))
            added->value = constant_text(from.arena, enumerator_value(entry));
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

void add_type_names(const reader &from, tree declaration)
{
    tree type = TREE_TYPE(declaration);
    type_name found;
    if (is_in_template(type))
        return;
    const bool is_named = read_type_name(declaration, &found);
    if (is_named && found.is_tag)
        add(from, CTD_DECLARES_TYPE, display_name(from.arena, type), type, type);
    else if (is_named || DECL_ORIGINAL_TYPE(declaration))
        add(from, CTD_DECLARES_TYPEDEF, scoped_name(declaration, DECL_NAME(declaration)),
            declaration, type);
    if (!is_named && read_indirect_name(declaration, &found))
        add(from, CTD_DECLARES_TYPE, found.name, found.type, found.type);
    if (TREE_CODE(type) == ENUMERAL_TYPE && !DECL_ORIGINAL_TYPE(declaration))
        add_enumerators(from, type);
}

/* The attributes that make another function type, such as stdcall and regparm(3). */
const char *convention_of(ctd_arena *arena, tree function)
{
    ctd_text text = {arena, nullptr, 0, 0};
    for (tree link = TYPE_ATTRIBUTES(function); link; link = TREE_CHAIN(link)) {
        const attribute_spec *spec = lookup_attribute_spec(get_attribute_name(link));
        tree argument = TREE_VALUE(link) ? TREE_VALUE(TREE_VALUE(link)) : NULL_TREE;
        if (!spec || !spec->affects_type_identity || !strcmp(spec->name, "nocf_check"))
            continue;
        ctd_text_printf(&text, "%s%s", text.length ? " " : "", spec->name);
        if (const char *value = argument ? constant_text(arena, argument) : nullptr)
            ctd_text_printf(&text, "(%s)", value);
    }
    return text.bytes;
}

void add_linked(const reader &from, tree declaration)
{
    tree type = TREE_TYPE(declaration);
    const bool is_function = TREE_CODE(declaration) == FUNCTION_DECL;
    const bool is_local = !TREE_PUBLIC(declaration) || is_inline_in_cxx(declaration) ||
                          (!from.wanted && DECL_VISIBILITY_SPECIFIED(declaration) &&
                           DECL_VISIBILITY(declaration) >= VISIBILITY_HIDDEN);
    const char *name = linked_name(declaration);
    if (!ctd_is_name_char(*name) || strchr(name, ' ')) /* a static operator */
        return;
    if (is_local && !is_function) {
        ctd_declaration *added = add(from, CTD_DECLARES_CONSTANT, name, declaration, NULL_TREE);
        if (added && TREE_READONLY(declaration) && DECL_INITIAL(declaration))
            added->value = constant_text(from.arena, DECL_INITIAL(declaration));
        return;
    }
    ctd_declaration *added = add(from,
                                 is_local      ? CTD_DECLARES_INLINE
                                 : is_function ? CTD_DECLARES_FUNCTION
                                               : CTD_DECLARES_VARIABLE,
                                 name, declaration, type);
    if (!added)
        return;
    const char *label = DECL_ASSEMBLER_NAME_SET_P(declaration)
                            ? IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME_RAW(declaration))
                            : "";
    if (*label == '*' && strcmp(label + 1, name) != 0)
        added->symbol = label + 1;
    added->lacks_prototype = is_function && !prototype_p(type) && !stdarg_p(type);
    added->is_const = !is_function && TREE_READONLY(declaration);
    added->convention = is_function                    ? convention_of(from.arena, type)
                        : is_thread_local(declaration) ? "thread_local"
                                                       : nullptr;
}

void add_uses(ctd_text *uses, tree type, bool opens_records)
{
    while (tree declaration = typedef_of(type)) {
        ctd_text_printf(uses, "%s ", IDENTIFIER_POINTER(DECL_NAME(declaration)));
        type = DECL_ORIGINAL_TYPE(declaration);
        opens_records = false;
    }
    if (RECORD_OR_UNION_TYPE_P(type) && opens_records) {
        for (tree field = TYPE_FIELDS(type); field; field = DECL_CHAIN(field))
            if (TREE_CODE(field) == FIELD_DECL)
                add_uses(uses, TREE_TYPE(field), !TYPE_NAME(TREE_TYPE(field)));
    } else if (POINTER_TYPE_P(type) || TREE_CODE(type) == ARRAY_TYPE) {
        add_uses(uses, TREE_TYPE(type), false);
    } else if (TREE_CODE(type) == FUNCTION_TYPE) {
        add_uses(uses, TREE_TYPE(type), false);
        for (tree link = TYPE_ARG_TYPES(type); link; link = TREE_CHAIN(link))
            add_uses(uses, TREE_VALUE(link), false);
    }
}

} // namespace

void read_declarations(shapes *all, const ctd_interface *wanted, ctd_interface *interface)
{
    const reader from = {interface->names.arena, all, wanted, interface};
    auto_vec<tree> declarations;
    list_file_scope(&declarations, true);
    for (tree declaration : declarations) {
        if (TREE_TYPE(declaration) == error_mark_node ||
            DECL_SOURCE_LOCATION(declaration) <= BUILTINS_LOCATION)
            continue;
        if (TREE_CODE(declaration) == TYPE_DECL)
            add_type_names(from, declaration);
        else if (VAR_OR_FUNCTION_DECL_P(declaration) && DECL_NAME(declaration) &&
                 !DECL_ARTIFICIAL(declaration))
            add_linked(from, declaration);
    }
    for (tree declaration : declarations)
        if (TREE_CODE(declaration) == CONST_DECL)
            place_enumerator(interface, declaration);
}

void read_typedef_uses(ctd_interface *interface)
{
    for (uint32_t i = 0; i < interface->count; i++) {
        ctd_declaration &declaration = *interface->declarations[i];
        ctd_text uses = {interface->names.arena, nullptr, 0, 0};
        if (ctd_is_constant(&declaration))
            continue;
        tree origin = origin_of(declaration);
        tree type = DECL_P(origin) ? TREE_TYPE(origin) : origin;
        ctd_text_puts(&uses, " ");
        add_uses(&uses, type, false);
        if (declaration.kind <= CTD_DECLARES_TYPEDEF && RECORD_OR_UNION_TYPE_P(type))
            add_uses(&uses, TYPE_MAIN_VARIANT(type), true);
        declaration.uses = uses.bytes;
    }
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

const char *constant_text(ctd_arena *arena, tree expression)
{
    if (TREE_CODE(expression) == IDENTIFIER_NODE || error_operand_p(expression))
        return nullptr;
    tree constant = folded_argument(expression);
    char digits[WIDE_INT_PRINT_BUFFER_SIZE];
    switch (TREE_CODE(constant)) {
    case INTEGER_CST:
        if (TYPE_PRECISION(TREE_TYPE(constant)) > 2 * HOST_BITS_PER_WIDE_INT)
            return nullptr;
        print_dec(wi::to_wide(constant), digits, TYPE_SIGN(TREE_TYPE(constant)));
        return ctd_format(arena, "%s", digits);
    case REAL_CST:
        return real_text(arena, constant);
    case STRING_CST:
        return ctd_quoted(arena, TREE_STRING_POINTER(constant), TREE_STRING_LENGTH(constant) - 1);
    default:
        return nullptr;
    }
}
