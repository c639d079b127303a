/* What only the C++ front end knows. */
#define CTDC_FRONT_END_HEADER "cp/cp-tree.h"
#include "plugin/gcc/cxx.h"

const char *unsupported_class(tree record)
{
    if (!c_dialect_cxx())
        return nullptr;
    if (TYPE_PTRMEMFUNC_P(record))
        return "a pointer to a member";
    if (CLASS_TYPE_P(record) && CLASSTYPE_NON_STD_LAYOUT(record))
        return "a class without standard layout";
    return nullptr;
}

const char *scoped_name(tree declaration, tree identifier)
{
    if (!c_dialect_cxx() || !DECL_P(declaration))
        return IDENTIFIER_POINTER(identifier);
    for (tree scope = CP_DECL_CONTEXT(declaration); scope != global_namespace;
         scope = TYPE_P(scope) ? CP_TYPE_CONTEXT(scope) : CP_DECL_CONTEXT(scope))
        if (TREE_CODE(scope) == NAMESPACE_DECL && DECL_NAME(scope)) {
            char *name = concat(IDENTIFIER_POINTER(DECL_NAME(scope)),
                                "::", IDENTIFIER_POINTER(identifier), nullptr);
            identifier = get_identifier(name);
            free(name);
        }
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

static void list_types(tree first, vec<tree> *declarations)
{
    for (tree declaration = first; declaration; declaration = DECL_CHAIN(declaration)) {
        if (TREE_CODE(declaration) == NAMESPACE_DECL && !DECL_NAMESPACE_ALIAS(declaration))
            list_types(NAMESPACE_LEVEL(declaration)->names, declarations);
        if (TREE_CODE(declaration) != TYPE_DECL || DECL_SELF_REFERENCE_P(declaration))
            continue;
        tree type = TREE_TYPE(declaration);
        const bool is_tag = DECL_IMPLICIT_TYPEDEF_P(declaration);
        if (is_tag || !DECL_CLASS_SCOPE_P(declaration))
            declarations->safe_push(declaration);
        if (is_tag && RECORD_OR_UNION_TYPE_P(type))
            list_types(TYPE_FIELDS(type), declarations);
    }
}

void list_namespace_types(vec<tree> *declarations)
{
    if (c_dialect_cxx())
        list_types(NAMESPACE_LEVEL(global_namespace)->names, declarations);
}
