/* A using-declaration leaves no trace but a binding to a declaration of another namespace. */
#define CTDC_FRONT_END_HEADER "cp/cp-tree.h"
#include "plugin/gcc/cxx-members.h"

#include "plugin/gcc/cxx.h"

extern "C" {
#include "core/interface/model/name_words.h"
}

/* What lies in the standard library has no place, so only the library's own names are locked. */
static using_name read_binding(ctd_arena *arena, tree space, tree name, tree binding)
{
    ctd_text targets = {arena, nullptr, 0, 0};
    auto_vec<tree> foreign;
    tree origin = global_namespace;
    for (ovl_iterator each(binding); each; ++each) {
        tree found = strip_using_decl(*each);
        if (DECL_P(found) &&
            (TREE_CODE(found) == NAMESPACE_DECL ? DECL_NAMESPACE_ALIAS(found) != NULL_TREE
                                                : decl_namespace_context(found) != space))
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
    if (space != global_namespace && DECL_NAME(space))
        name = name_in_scope(scoped_name(space, DECL_NAME(space)), name);
    return {IDENTIFIER_POINTER(name), targets.bytes, origin};
}

static void list_usings_in(ctd_arena *arena, tree space, vec<using_name> *usings)
{
    for (tree slot : *DECL_NAMESPACE_BINDINGS(space)) {
        tree name = TREE_CODE(slot) == BINDING_VECTOR ? BINDING_VECTOR_NAME(slot) : OVL_NAME(slot);
        tree binding = name ? get_namespace_binding(space, name) : NULL_TREE;
        if (!binding)
            continue;
        const using_name found = read_binding(arena, space, name, binding);
        if (found.targets)
            usings->safe_push(found);
        else if (TREE_CODE(binding) == NAMESPACE_DECL && !is_in_standard_library(binding))
            list_usings_in(arena, binding, usings);
    }
}

void list_usings(ctd_arena *arena, vec<using_name> *usings)
{
    list_usings_in(arena, global_namespace, usings);
}
