/* Walks function bodies for the calls that ctdc checks or replaces. */
#include "plugin/calls.h"

#include "plugin/checks/accepts.h"
#include "plugin/shapes/attributes.h"
#include "plugin/convert/convert.h"
#include "plugin/gcc/cxx.h"
#include "plugin/gcc/ledger.h"

static tree handle_marker(tree *node, tree, tree, int, bool *drop)
{
    *drop = true;
    ledger_add(ledger::markers, {*node});
    return NULL_TREE;
}

void register_marker_attribute()
{
    static const attribute_spec spec = plain_attribute("ctdc_marker", 0, 0, handle_marker);
    register_attribute(&spec);
}

static void visit_body(tree function);

/* A call is seen before its arguments, so a check still finds CTDC_TRUST among them. */
static tree visit(tree *node, int *, void *visited)
{
    while (is_call_of(*node, "ctdc_trust_"))
        *node = fold_convert(TREE_TYPE(*node), CALL_EXPR_ARG(*node, 0));
    if (is_call_of(*node, "ctdc_convert_"))
        *node = expand_conversion(*node);
    else if (is_call_of(*node, "ctdc_upgrade_"))
        *node = expand_upgrade(*node);
    else if (VL_EXP_CLASS_P(*node))
        check_call(*node);

    tree declaration = TREE_CODE(*node) == DECL_EXPR ? DECL_EXPR_DECL(*node) : NULL_TREE;
    if (declaration && VAR_P(declaration))
        walk_tree(&DECL_INITIAL(declaration), visit, visited,
                  static_cast<hash_set<tree> *>(visited));
    /* GNU C's nested functions get no event of their own. */
    if (TREE_CODE(*node) == BIND_EXPR && !c_dialect_cxx())
        for (tree local = BIND_EXPR_VARS(*node); local; local = DECL_CHAIN(local))
            if (TREE_CODE(local) == FUNCTION_DECL && DECL_CONTEXT(local) == current_function_decl)
                visit_body(local);
    return NULL_TREE;
}

static void visit_body(tree function)
{
    hash_set<tree> visited;
    tree outer = current_function_decl;
    current_function_decl = function;
    walk_tree(&DECL_SAVED_TREE(function), visit, &visited, &visited);
    current_function_decl = outer;
}

void visit_calls(tree function)
{
    bool is_needed = has_boundaries();
    for (tree link = ledger_newest(ledger::markers); link; link = TREE_CHAIN(link))
        is_needed |= TREE_USED(TREE_VEC_ELT(TREE_VALUE(link), 0));
    if (is_needed) {
        visit_body(function);
        forget_folded_trees();
    }
}
