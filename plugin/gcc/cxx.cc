/* What only the C++ front end knows. */
#define CTDC_FRONT_END_HEADER "cp/cp-tree.h"
#include "plugin/gcc/cxx.h"

tree name_in_scope(const char *scope, tree identifier)
{
    char *name = concat(scope, "::", IDENTIFIER_POINTER(identifier), nullptr);
    tree joined = get_identifier(name);
    free(name);
    return joined;
}

const char *scoped_name(tree declaration, tree identifier)
{
    if (!c_dialect_cxx() || !DECL_P(declaration))
        return IDENTIFIER_POINTER(identifier);
    for (tree scope = CP_DECL_CONTEXT(declaration); scope != global_namespace;
         scope = TYPE_P(scope) ? CP_TYPE_CONTEXT(scope) : CP_DECL_CONTEXT(scope))
        if (TREE_CODE(scope) == NAMESPACE_DECL && DECL_NAME(scope))
            identifier = name_in_scope(IDENTIFIER_POINTER(DECL_NAME(scope)), identifier);
    return IDENTIFIER_POINTER(identifier);
}

const char *scope_prefix(tree type)
{
    tree declaration = c_dialect_cxx() ? TYPE_NAME(type) : NULL_TREE;
    return declaration ? scoped_name(declaration, get_identifier("")) : "";
}

void forget_folded_trees()
{
    if (c_dialect_cxx())
        clear_fold_cache();
}

bool is_in_template(tree type)
{
    return c_dialect_cxx() && uses_template_parms(type);
}

bool is_template_instance(tree type)
{
    return c_dialect_cxx() && CLASS_TYPE_P(type) && CLASSTYPE_TEMPLATE_INSTANTIATION(type);
}

static void list_names(tree first, bool with_objects, vec<tree> *declarations)
{
    for (tree declaration = first; declaration; declaration = DECL_CHAIN(declaration)) {
        if (TREE_CODE(declaration) == NAMESPACE_DECL && !DECL_NAMESPACE_ALIAS(declaration))
            list_names(NAMESPACE_LEVEL(declaration)->names, with_objects, declarations);
        if (with_objects && VAR_OR_FUNCTION_DECL_P(declaration) &&
            !(DECL_LANG_SPECIFIC(declaration) && DECL_TEMPLATE_INFO(declaration)) &&
            (VAR_P(declaration) || !DECL_DELETED_FN(declaration)))
            declarations->safe_push(declaration);
        if (TREE_CODE(declaration) != TYPE_DECL || DECL_SELF_REFERENCE_P(declaration))
            continue;
        tree type = TREE_TYPE(declaration);
        const bool is_tag = DECL_IMPLICIT_TYPEDEF_P(declaration);
        if (is_tag || !DECL_CLASS_SCOPE_P(declaration))
            declarations->safe_push(declaration);
        if (is_tag && RECORD_OR_UNION_TYPE_P(type))
            list_names(TYPE_FIELDS(type), false, declarations);
    }
}

void list_namespaces(bool with_objects, vec<tree> *declarations)
{
    if (c_dialect_cxx())
        list_names(NAMESPACE_LEVEL(global_namespace)->names, with_objects, declarations);
}

bool is_in_standard_library(tree declaration)
{
    if (!c_dialect_cxx())
        return false;
    tree outermost = TREE_CODE(declaration) == NAMESPACE_DECL ? declaration
                                                              : decl_namespace_context(declaration);
    while (outermost != global_namespace && CP_DECL_CONTEXT(outermost) != global_namespace)
        outermost = CP_DECL_CONTEXT(outermost);
    return outermost == std_node ||
           (DECL_NAME(outermost) && !strncmp(IDENTIFIER_POINTER(DECL_NAME(outermost)), "__", 2));
}

const char *linked_name(tree declaration)
{
    if (!c_dialect_cxx() || DECL_EXTERN_C_P(declaration))
        return IDENTIFIER_POINTER(DECL_NAME(declaration));
    if (VAR_P(declaration) &&
        (!TREE_PUBLIC(declaration) || CP_DECL_CONTEXT(declaration) == global_namespace))
        return scoped_name(declaration, DECL_NAME(declaration));
    const char *symbol = IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME(declaration));
    return symbol + (*symbol == '*');
}

bool is_inline_in_cxx(tree declaration)
{
    return c_dialect_cxx() && (VAR_P(declaration) ? DECL_INLINE_VAR_P(declaration)
                                                  : DECL_DECLARED_INLINE_P(declaration) &&
                                                        !DECL_EXTERN_C_P(declaration));
}

bool is_thread_local(tree variable)
{
    return c_dialect_cxx() ? CP_DECL_THREAD_LOCAL_P(variable) : DECL_THREAD_LOCAL_P(variable);
}
