/* In a namespace, `using` leaves no trace but a binding to a declaration of another namespace. */
#define CTDC_FRONT_END_HEADER "cp/cp-tree.h"
#include "plugin/gcc/cxx-members.h"

#include "plugin/gcc/cxx.h"
#include "plugin/gcc/cxx-classes.h"

static void add(ctd_interface *interface, tree name, const ctd_text &targets, tree origin)
{
    ctd_declaration alias = {};
    alias.kind = CTD_DECLARES_USING;
    alias.name = IDENTIFIER_POINTER(name);
    alias.type = CTD_NONE;
    alias.origin = origin;
    alias.value = ctd_quoted(targets.arena, targets.bytes, targets.length);
    ctd_interface_add(interface, &alias);
}

/* GCC keeps no place for a `using`, so it gets that of its last target. What lies in the standard
 * library gives it none, so only the library's own names are locked. */
static void add_binding(ctd_interface *interface, tree space, tree name, tree binding)
{
    ctd_text targets = {interface->names.arena, nullptr, 0, 0};
    auto_vec<tree> foreign;
    tree origin = global_namespace;
    for (ovl_iterator each(binding); each; ++each) {
        tree found = strip_using_decl(*each);
        if (DECL_P(found) &&
            (TREE_CODE(found) == NAMESPACE_DECL || decl_namespace_context(found) != space))
            foreign.safe_push(found);
    }
    foreign.qsort([](const void *left, const void *right) {
        return static_cast<int>(DECL_UID(*static_cast<const tree *>(left)) -
                                DECL_UID(*static_cast<const tree *>(right)));
    });
    for (tree found : foreign) {
        tree target = TREE_CODE(found) == NAMESPACE_DECL ? ORIGINAL_NAMESPACE(found) : found;
        const char *word = scoped_name(target, DECL_NAME(target));
        if (!ctd_word_is_in(word, ctd_text_string(&targets)))
            ctd_text_printf(&targets, "%s%s", targets.length ? " " : "", word);
        origin = is_in_standard_library(target) ? origin : found;
    }
    if (!targets.length)
        return;
    if (space != global_namespace && DECL_NAME(space))
        name = name_in_scope(scoped_name(space, DECL_NAME(space)), name);
    add(interface, name, targets, origin);
}

static void add_usings_in(ctd_interface *interface, tree space)
{
    for (tree slot : *DECL_NAMESPACE_BINDINGS(space)) {
        tree name = TREE_CODE(slot) == BINDING_VECTOR ? BINDING_VECTOR_NAME(slot) : OVL_NAME(slot);
        tree binding = name ? get_namespace_binding(space, name) : NULL_TREE;
        if (binding && (TREE_CODE(binding) != NAMESPACE_DECL || DECL_NAMESPACE_ALIAS(binding)))
            add_binding(interface, space, name, binding);
        else if (binding && !is_in_standard_library(binding))
            add_usings_in(interface, binding);
    }
}

/* In a class, the targets are the bases that the name is taken from. */
static void add_usings_of(ctd_interface *interface, tree record, const char *owner)
{
    for (tree first = TYPE_FIELDS(record); first; first = DECL_CHAIN(first)) {
        ctd_text bases = {interface->names.arena, nullptr, 0, 0};
        tree name = TREE_CODE(first) == USING_DECL ? DECL_NAME(first) : NULL_TREE;
        if (!name || TREE_PRIVATE(first) || IDENTIFIER_CTOR_P(name) || IDENTIFIER_CONV_OP_P(name))
            continue;
        for (tree next = first; next; next = DECL_CHAIN(next)) {
            tree base = TREE_CODE(next) == USING_DECL && DECL_NAME(next) == name
                            ? USING_DECL_SCOPE(next)
                            : NULL_TREE;
            tree tag = base && CLASS_TYPE_P(base) ? TYPE_IDENTIFIER(base) : NULL_TREE;
            if (tag && !IDENTIFIER_ANON_P(tag))
                ctd_text_printf(&bases, "%s%s::%s", bases.length ? " " : "",
                                IDENTIFIER_POINTER(tag), IDENTIFIER_POINTER(name));
        }
        if (bases.length)
            add(interface, name_in_scope(owner, name), bases, first);
    }
}

void add_usings(ctd_interface *interface, const vec<scope_member> &members)
{
    add_usings_in(interface, global_namespace);
    for (const scope_member &member : members) {
        tree tag = member.declaration;
        tree type = TREE_TYPE(tag);
        if (!DECL_IMPLICIT_TYPEDEF_P(tag) || !CLASS_TYPE_P(type) || member.template_name ||
            member.traits || CLASSTYPE_USE_TEMPLATE(type) || TYPE_UNNAMED_P(type))
            continue;
        const char *full = full_name_of(type);
        add_usings_of(interface, type, full ? full : scoped_name(tag, DECL_NAME(tag)));
    }
}
