/* GCC's types as shapes, with side tables that lead back to the trees.
 *
 * One of these holds trees without rooting them, so it must not outlive a callback from GCC. */
#ifndef CTDC_SHAPES_H
#define CTDC_SHAPES_H

#include "plugin/gcc/gcc-compat.h"

#include "plugin/gcc/scratch.h"

struct marks;

/* A value for each of GCC's types. Their numbers are dense, so this needs no hashing. */
template <typename value> class by_type
{
  public:
    explicit by_type(ctd_arena *arena) : m_arena(arena)
    {
    }

    /* A value starts as zeros, and never moves. */
    value &operator[](const_tree type)
    {
        const unsigned page = TYPE_UID(type) / page_length;
        if (page >= m_pages.length() || !m_pages[page])
            add_page(page);
        return m_pages[page][TYPE_UID(type) % page_length];
    }

  private:
    static const unsigned page_length = 64;

    __attribute__((noinline)) void add_page(unsigned page)
    {
        if (page >= m_pages.length())
            m_pages.safe_grow_cleared(page + 1);
        m_pages[page] = static_cast<value *>(ctd_alloc(m_arena, page_length, sizeof(value)));
    }

    ctd_arena *m_arena;
    auto_vec<value *> m_pages;
};

/* How much is read. Each has all that the one before has. */
enum class depth {
    layouts,
    interface, /* typedefs, parameters, the full names of classes, and every base by its name */
    passing,   /* see passing_of */
};

class shapes
{
  public:
    explicit shapes(depth wanted = depth::layouts);

    /* Makes room for the types of a large file. Pages that are never touched cost nothing, whereas
     * growing would copy the tables. */
    void expect_many();

    /* Adds a type with all that it reaches, and reports any mark there that makes no sense. */
    ctd_shape add(tree type);

    /* The type of a function, with what only its declaration says. */
    uint32_t add_function(tree declaration);

    /* A link to the typedef by which a type is written, or 0. Add the type first. */
    uint32_t spelling_of(tree type)
    {
        return intern(type).spelling;
    }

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
    /* A FIELD_DECL; for an enumerator, its entry in TYPE_VALUES; for a base, the derived class. */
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
        uint32_t spelling;
    };

    /* A field whose marks are settled once every type is filled in. */
    struct marked_member {
        uint32_t record;
        uint32_t member;
    };

    /* What is known of one of GCC's types. */
    struct memory {
        bool has_use;
        bool has_index; /* as one that stands for others */
        use as_spelt;
        uint32_t index;
    };

    use intern(tree type)
    {
        memory &known = m_memories[type];
        if (!known.has_use) {
            known.as_spelt = read_use(type);
            known.has_use = true;
        }
        return known.as_spelt;
    }
    use read_use(tree type);
    use read_typedefs(tree type);
    uint32_t add_typedef(tree declaration, uint32_t target);
    uint32_t index_of(tree representative);
    uint32_t intern_plain(tree type);
    uint32_t add_type(ctd_kind kind, tree type);
    __attribute__((always_inline)) uint32_t add_member(tree name, uint32_t type, tree origin)
    {
        m_member_trees.safe_push(origin);
        return ctd_add_member(
            &m_builder,
            name ? ctd_add_string(&m_builder, IDENTIFIER_POINTER(name), IDENTIFIER_LENGTH(name))
                 : 0,
            type);
    }
    uint32_t add_string(const char *text)
    {
        return ctd_add_text(&m_builder, text);
    }
    uint32_t add_logical(tree type, ctd_logical logical, uint64_t digits);
    uint32_t add_unsupported(tree type, const char *what);
    uint32_t add_scalar(ctd_kind kind, tree type, uint32_t detail);
    uint32_t add_tagged(tree type);

    void fill_queue();
    void fill_derived(uint32_t type);
    void fill_enum(uint32_t type);
    void fill_function(uint32_t type);
    void name_parameters(uint32_t type, tree declaration);
    void fill_record(uint32_t type);
    void add_bases(tree record);
    void add_slots(uint32_t type, tree record);
    void add_fields(uint32_t record, tree holder, uint32_t parent);
    use intern_odd_field(tree field);
    void add_marks(uint32_t member, tree field);
    void mark_container(uint32_t record);
    void add_default(uint32_t member, tree value);
    void add_notes(uint32_t member, tree field);
    void settle_marks();
    const char *link_sibling(const marked_member &marked, const char *name, bool is_count);

    const depth m_depth;
    scratch m_arena;
    ctd_builder m_builder;
    by_type<memory> m_memories{m_arena};
    auto_vec<tree> m_type_trees;
    auto_vec<tree> m_member_trees;
    auto_vec<marked_member> m_marked_members;
    uint32_t m_filled = 0;
    /* Of the record that is being filled in. */
    bool m_may_be_packed = false;
    bool m_names_bases = false;
    bool m_has_marked_fields = false;
    bool m_has_marked_typedefs = false; /* with a mark that may not suit them */
    /* The members of one large record by name, for finding siblings. */
    hash_map<tree, uint32_t> m_siblings;
    uint32_t m_siblings_of = CTD_NONE;
};

/* How to show the findings of one check. */
struct presentation {
    ctd_subject subject;
    const shapes *producer_shapes;
    const shapes *contract_shapes; /* NULL for a lock */
    location_t check_location;
    bool points_at_check; /* the error is at the check, and the producer's field is a note */
    bool only_faults;
    bool warns;
};

void report_findings(const presentation &how, const ctd_report &report);

#endif
