/* Notes each CTDC_UPGRADE_WITH in the ledger. */
#include "plugin/convert/upgraders.h"

#include "plugin/checks/versions.h"
#include "plugin/gcc/ledger.h"
#include "plugin/shapes/attributes.h"
#include "plugin/shapes/diagnostics.h"

enum upgrader_item {
    TYPE,
    NUMBER,
    FUNCTION,
};

static tree record_behind(tree parameter)
{
    tree pointer = parameter ? TREE_VALUE(parameter) : NULL_TREE;
    tree target = pointer && TREE_CODE(pointer) == POINTER_TYPE ? TREE_TYPE(pointer) : NULL_TREE;
    return target && RECORD_OR_UNION_TYPE_P(target) && COMPLETE_TYPE_P(target) ? target : NULL_TREE;
}

/* NULL_TREE unless it is like `bool function(type *, const old *)`. */
static tree old_type_of(tree function, tree type)
{
    if (TREE_CODE(function) != FUNCTION_DECL || TREE_CODE(TREE_TYPE(function)) != FUNCTION_TYPE ||
        TREE_CODE(TREE_TYPE(TREE_TYPE(function))) != BOOLEAN_TYPE)
        return NULL_TREE;
    tree parameters = TYPE_ARG_TYPES(TREE_TYPE(function));
    tree record = record_behind(parameters);
    if (!record || TYPE_MAIN_VARIANT(record) != TYPE_MAIN_VARIANT(type) ||
        stdarg_p(TREE_TYPE(function)) || type_num_arguments(TREE_TYPE(function)) != 2)
        return NULL_TREE;
    return record_behind(TREE_CHAIN(parameters));
}

static void list_upgraders(tree type, vec<upgrader> *upgraders)
{
    for (tree link = ledger_newest(ledger::upgraders); link; link = TREE_CHAIN(link)) {
        tree entry = TREE_VALUE(link);
        tree function = TREE_VEC_ELT(entry, FUNCTION);
        if (TREE_VEC_ELT(entry, TYPE) == type)
            upgraders->safe_push({tree_to_uhwi(TREE_VEC_ELT(entry, NUMBER)), function,
                                  TYPE_MAIN_VARIANT(old_type_of(function, type)), CTD_NONE});
    }
}

static const char *clash(tree type, uint64_t number, tree function)
{
    auto_vec<upgrader> earlier;
    list_upgraders(type, &earlier);
    for (const upgrader &other : earlier)
        if (other.number == number && other.function != function)
            return "gives this version a second function";
    for (tree link = ledger_newest(ledger::upgrades); link; link = TREE_CHAIN(link))
        if (TREE_VEC_ELT(TREE_VALUE(link), TYPE) == type)
            return "comes after a CTDC_UPGRADE of its type, which did not use it; move it up";
    return nullptr;
}

static tree handle_upgrader(tree *node, tree, tree arguments, int, bool *drop)
{
    *drop = true;
    if (has_broken_argument(arguments))
        return NULL_TREE;
    tree type = type_argument(nth_argument(arguments, 0));
    tree function = folded_argument(nth_argument(arguments, 2));
    uint64_t number = 0;
    const char *problem;
    version_mark mark = {};
    if (type && !find_version_mark(type, "CTDC_UPGRADE_WITH", location_of_node(*node), &mark))
        return NULL_TREE;
    type = mark.type;
    if (TREE_CODE(function) == ADDR_EXPR)
        function = TREE_OPERAND(function, 0);
    if (!read_version_number(nth_argument(arguments, 1), &number))
        problem = "needs a constant whole number that is not negative";
    else if (!type || !old_type_of(function, type))
        problem = "needs a function like 'bool upgrade(TYPE *record, const struct old *stored)'";
    else
        problem = clash(type, number, function);
    if (problem)
        report_misuse(location_of_node(*node), "CTDC_UPGRADE_WITH %s", problem);
    else
        ledger_add(ledger::upgraders,
                   {type, build_int_cstu(long_long_unsigned_type_node, number), function});
    return NULL_TREE;
}

void register_upgrader_attribute()
{
    static const attribute_spec spec = plain_attribute("ctdc_upgrade_with", 3, 3, handle_upgrader);
    register_attribute(&spec);
}

void take_upgraders(tree type, vec<upgrader> *upgraders)
{
    ledger_add(ledger::upgrades, {type});
    list_upgraders(type, upgraders);
}
