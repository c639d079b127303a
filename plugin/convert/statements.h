/* A small builder of GENERIC, the tree language that both front ends hand on. */
#ifndef CTDC_STATEMENTS_H
#define CTDC_STATEMENTS_H

#include "plugin/gcc/gcc-compat.h"

class statements
{
  public:
    explicit statements(location_t location) : m_location(location)
    {
    }

    void add(tree statement);

    /* Converts the value. Atomic objects are stored, and by `load` read, as C would. Both swap the
     * bytes of a type such as __be16 where they must. A bool is loaded as its whole byte. */
    void assign(tree object, tree value);
    tree load(tree object) const;

    tree variable(tree type, tree value = NULL_TREE);
    void clear(tree object);
    void call(built_in_function function, tree address, tree argument, tree size);

    /* Keeps earlier stores ahead of later reads, whatever their types. */
    void barrier();

    /* Runs `write`, and returns what it added instead of keeping it. */
    template <typename writer> tree capture(writer write)
    {
        tree outer = m_list;
        m_list = NULL_TREE;
        write();
        std::swap(outer, m_list);
        return outer ? outer : build_empty_stmt(m_location);
    }

    /* A condition that is plainly true makes no branch, and `otherwise` is not run. */
    template <typename first, typename second>
    void branch(tree condition, first then, second otherwise)
    {
        if (integer_onep(condition))
            return then();
        tree if_true = capture(then);
        add(build3_loc(m_location, COND_EXPR, void_type_node, condition, if_true,
                       capture(otherwise)));
    }

    template <typename writer> void when(tree condition, writer then)
    {
        branch(condition, then, [] {});
    }

    /* Runs `body(index)` for each index below `count`. */
    template <typename writer> void repeat(tree count, writer body)
    {
        tree index = variable(size_type_node, size_zero_node);
        add(build1(LOOP_EXPR, void_type_node, capture([&] {
                       leave_loop_if(compare(GE_EXPR, index, count));
                       body(index);
                       increment(index);
                   })));
    }

    /* A switch on an integer. `cases` calls `start_case`, with NULL_TREE for the default. */
    template <typename writer> void choose(tree value, writer cases)
    {
        tree type = TREE_TYPE(value);
        tree outer = m_case_type;
        m_case_type = build_nonstandard_integer_type(TYPE_PRECISION(type) > 32 ? 64 : 32,
                                                     TYPE_UNSIGNED(type));
        add_switch(fold_convert(m_case_type, value), capture(cases));
        m_case_type = outer;
    }
    void start_case(tree constant);

    tree new_label() const;
    void place_label(tree label);
    void go_to(tree label);

    /* While this is set, nothing is written but variables. */
    void skip_stores(bool skips)
    {
        m_skips_stores = skips;
    }

    void leave_loop_if(tree condition);
    void increment(tree counter);

    /* The expression that runs `body` and has the value of `result`, from `result_variable`. */
    tree finish(tree result, tree body) const;
    tree result_variable(tree type) const;

    static tree compare(tree_code code, tree left, tree right);
    static tree is_set(tree value);
    static tree dereference(tree pointer);
    static tree member(tree object, tree field);
    static tree element(tree sequence, tree index); /* of an array, or behind a pointer */
    static tree first_element(tree sequence);       /* its address, from an array or a pointer */

    /* The object of this type at `address`, which need not be aligned, and may alias anything. */
    static tree view(tree type, tree address);

    /* A variant of a scalar type whose bytes are in the opposite order. */
    static tree swapped_type(tree type);

    location_t location() const
    {
        return m_location;
    }

  private:
    void add_switch(tree value, tree cases);

    location_t m_location;
    tree m_list = NULL_TREE;
    tree m_variables = NULL_TREE;
    tree m_case_type = NULL_TREE;
    bool m_skips_stores = false;
};

/* C's && and ||. */
tree both(tree earlier, tree later);
tree either(tree earlier, tree later);

#endif
