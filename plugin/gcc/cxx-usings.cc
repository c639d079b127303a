/* A using-declaration leaves no trace but a binding to a declaration of another namespace. */
#define CTDC_FRONT_END_HEADER "cp/cp-tree.h"
#include "plugin/gcc/cxx-members.h"

#include "plugin/gcc/cxx.h"

/* GCC keeps no place for a `using`, so it gets that of its last target. What lies in the standard
 * library gives it none, so only the library's own names are locked. */
static void add_binding(ctd_interface *interface, tree space, tree name, tree binding)
{
    ctd_arena *arena = interface->names.arena;
    ctd_text targets = {arena, nullptr, 0, 0};
    auto_vec<tree> foreign;
    ctd_declaration alias = {};
    alias.origin = global_namespace;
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
        alias.origin = is_in_standard_library(target) ? alias.origin : found;
    }
    if (!targets.length)
        return;
    if (space != global_namespace && DECL_NAME(space))
        name = name_in_scope(scoped_name(space, DECL_NAME(space)), name);
    alias.kind = CTD_DECLARES_USING;
    alias.name = IDENTIFIER_POINTER(name);
    alias.type = CTD_NONE;
    alias.value = ctd_quoted(arena, targets.bytes, targets.length);
    ctd_interface_add(interface, &alias);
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

void add_usings(ctd_interface *interface)
{
    add_usings_in(interface, global_namespace);
}
