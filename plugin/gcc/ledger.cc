/* Lists of trees that survive garbage collection and precompiled headers. */
#include "plugin/gcc/ledger.h"

static tree &head_of(ledger list)
{
    char name[] = "ctdc ledger ?";
    name[sizeof name - 2] = static_cast<char>('0' + static_cast<int>(list));
    return TREE_TYPE(get_identifier_with_length(name, sizeof name - 1));
}

tree ledger_add(ledger list, std::initializer_list<tree> items)
{
    tree entry = make_tree_vec(static_cast<int>(items.size()));
    int index = 0;
    for (tree item : items)
        TREE_VEC_ELT(entry, index++) = item;
    flag_plugin_added |= list != ledger::locks;
    tree &head = head_of(list);
    head = tree_cons(NULL_TREE, entry, head);
    return entry;
}

tree ledger_newest(ledger list)
{
    return head_of(list);
}

void ledger_drop_newest(ledger list)
{
    tree &head = head_of(list);
    head = TREE_CHAIN(head);
}

void ledger_read(ledger list, vec<tree> *entries)
{
    for (tree node = head_of(list); node; node = TREE_CHAIN(node))
        entries->safe_push(TREE_VALUE(node));
    entries->reverse();
}

tree pack_location(location_t location)
{
    tree holder = make_node(NOP_EXPR);
    SET_EXPR_LOCATION(holder, location);
    return holder;
}

location_t unpack_location(tree packed)
{
    return EXPR_LOCATION(packed);
}
