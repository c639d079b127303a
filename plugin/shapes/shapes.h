/* GCC's types as shapes, with side tables that lead back to the trees.
 *
 * One of these holds trees without rooting them, so it must not outlive a callback from GCC. */
#ifndef CTDC_SHAPES_H
#define CTDC_SHAPES_H

#include "plugin/gcc/gcc-compat.h"

#include "plugin/gcc/scratch.h"

struct marks;

class shapes
{
  public:
    shapes();

    /* Adds a type with all that it reaches, and reports any mark there that makes no sense. */
    ctd_shape add(tree type);

    const ctd_table *table() const
    {
        return &m_builder.table;
    }
    ctd_builder *builder()
    {
        return &m_builder;
    }
    tree type_tree(uint32_t type) const
    {
        return m_type_trees[type];
    }
    /* A FIELD_DECL; for an enumerator, its entry in TYPE_VALUES. */
    tree member_tree(uint32_t member) const
    {
        return m_member_trees[member];
    }
    location_t location(const ctd_place &place) const;

  private:
    /* A type as it was spelt: what it is, and the marks of the typedefs on the way. */
    struct use {
        uint32_t type;
        uint32_t marks;
    };

    /* A field whose marks are settled once every type is filled in. */
    struct marked_member {
        uint32_t record;
        uint32_t member;
    };

    use intern(tree type);
    uint32_t index_of(tree representative);
    uint32_t intern_plain(tree type);
    uint32_t add_type(ctd_kind kind, tree type);
    uint32_t add_member(tree name, uint32_t type, tree origin);
    uint32_t add_string(const char *text);
    uint32_t add_logical(tree type, ctd_logical logical, uint64_t digits);
    uint32_t add_unsupported(tree type, const char *what);
    uint32_t add_float(tree type);
    uint32_t add_tagged(tree type);
    void fill(uint32_t type);
    void fill_enum(uint32_t type);
    void fill_function(uint32_t type);
    void fill_record(uint32_t type);
    void add_fields(uint32_t record, tree holder, uint32_t parent);
    void add_field(uint32_t record, tree field, uint32_t parent);
    void mark_container(uint32_t record);
    void add_default(uint32_t member, tree value);
    void add_notes(uint32_t member, tree field);
    void settle_marks();
    const char *link_sibling(const marked_member &marked, const char *name, bool is_count);

    scratch m_arena;
    ctd_builder m_builder;
    hash_map<tree, use> m_uses;
    hash_map<tree, uint32_t> m_indices; /* of the types that they stand for */
    auto_vec<tree> m_type_trees;
    auto_vec<tree> m_member_trees;
    auto_vec<marked_member> m_marked_members;
    uint32_t m_filled = 0;
    bool m_has_marked_typedefs = false; /* with a mark that may not suit them */
    /* The members of one large record by name, for finding siblings. */
    hash_map<tree, uint32_t> m_siblings;
    uint32_t m_siblings_of = CTD_NONE;
};

#endif
