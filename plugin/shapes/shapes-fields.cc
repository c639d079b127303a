/* The fields of structs and unions as members, with their marks. */
#include "plugin/shapes/shapes.h"

#include "plugin/gcc/compilation.h"
#include "plugin/gcc/cxx-classes.h"
#include "plugin/shapes/attributes.h"
#include "plugin/shapes/constants.h"
#include "plugin/shapes/diagnostics.h"
#include "plugin/shapes/marks.h"
#include "plugin/shapes/type-facts.h"

extern "C" {
#include "core/shape/marks.h"
#include "core/shape/typedefs.h"
}

/* Above this many members a record's names are hashed, to keep the search for siblings linear. */
static const uint32_t largest_searched_record = 64;

void shapes::fill_record(uint32_t type)
{
    tree record = TYPE_MAIN_VARIANT(type_tree(type));
    const uint32_t first = m_builder.table.member_count;
    m_may_be_packed = false;
    m_names_bases = c_dialect_cxx() &&
                    (m_depth != depth::layouts || (m_builder.types[type].flags & CTD_IRREGULAR));
    if (m_names_bases)
        add_bases(record);
    add_fields(type, record, CTD_NONE);
    m_builder.types[type].first = first;
    m_builder.types[type].count = m_builder.table.member_count - first;
    if (m_may_be_packed || TYPE_PACKED(record))
        m_builder.types[type].flags |= packing_of(record);
    if (m_builder.types[type].count == 2 && m_builder.types[type].kind == CTD_STRUCT)
        mark_container(type);
    if (m_names_bases)
        add_slots(type, record);
}

/* Without its scope, so that the bases of two versions in two namespaces pair. */
static const char *base_name(tree base)
{
    const char *name = class_name(base);
    return name ? name + ctd_scope_length(name) : "base";
}

void shapes::add_bases(tree record)
{
    auto_vec<base_class> bases;
    list_bases(record, &bases);
    for (const base_class &base : bases) {
        const uint32_t type = intern(base.type).type;
        const uint32_t index = add_member(get_identifier(base_name(base.type)), type, record);
        m_builder.members[index].offset = base.offset * BITS_PER_UNIT;
        m_builder.members[index].marks = base.marks;
    }
}

void shapes::add_slots(uint32_t type, tree record)
{
    auto_vec<virtual_slot> slots;
    list_slots(record, &slots);
    if (slots.is_empty())
        return;
    const uint32_t table = add_type(CTD_SLOTS, void_type_node);
    m_type_trees[table] = NULL_TREE;
    m_builder.types[table].first = m_builder.table.member_count;
    m_builder.types[table].count = slots.length();
    m_builder.types[type].slots = ctd_link_to(table);
    for (const virtual_slot &slot : slots) {
        const uint32_t index = add_member(get_identifier(slot.signature), CTD_NONE, NULL_TREE);
        m_builder.members[index].offset = slot.number;
        m_builder.members[index].alias = slot.base ? add_string(base_name(slot.base)) : 0;
    }
}

void shapes::mark_container(uint32_t record)
{
    const char *names[2];
    for (uint32_t i = 0; i < 2; i++) {
        tree field = member_tree(m_builder.types[record].first + i);
        tree declaration = DECL_P(field) ? typedef_of(TREE_TYPE(field)) : NULL_TREE;
        names[i] = declaration ? IDENTIFIER_POINTER(DECL_NAME(declaration)) : nullptr;
    }
    if (names[0] || names[1])
        ctd_mark_container(&m_builder, record, names);
}

static uint64_t offset_in_bits(tree field)
{
    tree bytes = DECL_FIELD_OFFSET(field);
    if (!bytes || TREE_CODE(bytes) != INTEGER_CST)
        return 0;
    return TREE_INT_CST_LOW(bytes) * BITS_PER_UNIT + TREE_INT_CST_LOW(DECL_FIELD_BIT_OFFSET(field));
}

void shapes::add_fields(uint32_t record, tree holder, uint32_t parent)
{
    const ctd_member *outer = parent == CTD_NONE ? nullptr : &m_builder.members[parent];
    const bool is_in_union =
        TREE_CODE(holder) == UNION_TYPE || (outer && (outer->marks & CTD_IN_UNION));
    const uint32_t inherited = byte_order_of(holder) | (is_in_union ? CTD_IN_UNION : 0) |
                               (outer ? outer->marks & (CTD_PRIVATE | CTD_PROTECTED) : 0);
    const uint64_t start = outer ? outer->offset : 0;
    for (tree field = TYPE_FIELDS(holder); field; field = DECL_CHAIN(field)) {
        tree type = TREE_TYPE(field);
        if (TREE_CODE(field) != FIELD_DECL || type == error_mark_node)
            continue;
        if (m_names_bases && is_base_field(field))
            continue;
        if (m_names_bases && is_table_pointer(field)) {
            const uint32_t pointer = intern(ptr_type_node).type;
            add_member(get_identifier("_vptr"), pointer, field);
            continue;
        }
        const bool is_ordinary = DECL_NAME(field) && !DECL_BIT_FIELD_TYPE(field);
        if (!is_ordinary && DECL_BIT_FIELD_TYPE(field) && integer_zerop(DECL_SIZE(field)))
            continue;
        const use held = is_ordinary ? intern(type) : intern_odd_field(field);
        const uint32_t index = add_member(DECL_NAME(field), held.type, field);
        ctd_member &member = m_builder.members[index];
        member.offset = start + offset_in_bits(field);
        member.parent = parent;
        member.marks =
            held.marks | inherited |
            (TREE_READONLY(field) && TREE_CODE(TREE_TYPE(field)) != REFERENCE_TYPE ? CTD_CONST
                                                                                   : 0) |
            (TREE_PRIVATE(field) ? CTD_PRIVATE : 0) | (TREE_PROTECTED(field) ? CTD_PROTECTED : 0);
        member.marks |= m_names_bases && is_mutable(field) ? CTD_MUTABLE : 0;
        member.spelling = held.spelling;
        m_may_be_packed |= is_less_aligned_than_its_type(field);
        if (!is_ordinary && DECL_BIT_FIELD_TYPE(field))
            member.bits = static_cast<uint32_t>(tree_to_uhwi(DECL_SIZE(field)));
        if (DECL_ATTRIBUTES(field))
            add_marks(index, field);
        if (DECL_ATTRIBUTES(field) || (held.marks & (CTD_KEYED | CTD_BOOLEAN)) ||
            TREE_CODE(type) == ARRAY_TYPE || TREE_CODE(type) == POINTER_TYPE)
            m_marked_members.safe_push({record, index});
        if (held.marks & CTD_ANONYMOUS)
            add_fields(record, type, index);
    }
}

/* A bit-field, or a field with no name. */
shapes::use shapes::intern_odd_field(tree field)
{
    tree type = DECL_BIT_FIELD_TYPE(field) ? DECL_BIT_FIELD_TYPE(field) : TREE_TYPE(field);
    if (is_anonymous_member(field)) {
        const uint32_t index =
            add_type(TREE_CODE(type) == UNION_TYPE ? CTD_UNION : CTD_STRUCT, type);
        m_type_trees[index] = NULL_TREE;
        return {index, CTD_ANONYMOUS, 0};
    }
    use held = intern(type);
    held.marks |= !DECL_NAME(field) && DECL_BIT_FIELD_TYPE(field) ? CTD_UNNAMED : 0;
    return held;
}

void shapes::add_marks(uint32_t member, tree field)
{
    marks found;
    read_marks(field, &found);
    m_builder.members[member].marks |= found.bits;
    m_builder.members[member].alias = add_string(found.name);
    if (found.default_value)
        add_default(member, found.default_value);
    if (found.has_notes)
        add_notes(member, field);
    m_has_marked_fields = true;
}

static const char *argument_text(ctd_arena *arena, tree value)
{
    if (!value || TREE_CODE(value) == STRING_CST)
        return value ? TREE_STRING_POINTER(value) : nullptr;
    return constant_text(arena, value);
}

void shapes::add_default(uint32_t member, tree value)
{
    m_builder.members[member].default_kind = TREE_CODE(value) == STRING_CST ? CTD_DEFAULT_STRING
                                             : TREE_CODE(value) == REAL_CST ? CTD_DEFAULT_REAL
                                                                            : CTD_DEFAULT_INTEGER;
    m_builder.members[member].default_text = add_string(argument_text(m_arena, value));
}

void shapes::add_notes(uint32_t member, tree field)
{
    for (tree link = DECL_ATTRIBUTES(field); link; link = TREE_CHAIN(link)) {
        const ctd_note_kind kind = note_kind_of(link);
        if (kind != CTD_NOTE_KIND_COUNT &&
            (ctd_note_kinds[kind].may_repeat || !ctd_find_note(table(), member, kind)))
            ctd_add_note(&m_builder, member, kind,
                         argument_text(m_arena, nth_argument(TREE_VALUE(link), 0)),
                         argument_text(m_arena, nth_argument(TREE_VALUE(link), 1)));
    }
}

const char *shapes::link_sibling(const marked_member &marked, const char *name, bool is_count)
{
    const ctd_type *record = &m_builder.types[marked.record];
    uint32_t sibling = CTD_NONE;
    if (record->count <= largest_searched_record) {
        sibling = ctd_find_member(table(), record, marked.member, name);
    } else {
        if (m_siblings_of != marked.record) {
            m_siblings_of = marked.record;
            m_siblings.empty();
            for (uint32_t member = record->first; member < record->first + record->count; member++)
                if (DECL_P(member_tree(member)) && DECL_NAME(member_tree(member)))
                    m_siblings.put(DECL_NAME(member_tree(member)), member);
        }
        if (const uint32_t *found = m_siblings.get(get_identifier(name)))
            sibling = *found;
    }
    const char *problem =
        ctd_sibling_problem(m_arena, table(), marked.member, sibling, name, is_count);
    if (!problem)
        (is_count ? m_builder.members[marked.member].count
                  : m_builder.members[marked.member].flag) = sibling;
    return problem;
}

/* One mistake is one error, however many checks reach the field. */
static void report_once(tree field, bool is_contained, const char *problem)
{
    static uid_set reported;
    if (reported.add(DECL_UID(field)))
        return;
    if (is_contained)
        report_misuse(DECL_SOURCE_LOCATION(field), "this container %s", problem);
    else
        report_misuse(DECL_SOURCE_LOCATION(field), "field '%s' %s",
                      DECL_NAME(field) ? IDENTIFIER_POINTER(DECL_NAME(field)) : "", problem);
}

/* A mark in `CTDC_LIST(int MARK)` lands on the container's own field. */
static const char *misplaced_mark(const ctd_member &member, const marks &found)
{
    if (found.has_notes && (member.marks & CTD_CONTAINED))
        return "has a mark inside it; put that after the name of the field that is the container";
    const bool is_marked =
        (found.bits & ~CTD_NONSTRING) || found.flag || found.name || found.default_value;
    return is_marked && (member.marks & CTD_CONTAINED)
               ? "has a mark inside it, which would mark its own field; put the mark on a typedef "
                 "of the element type"
               : nullptr;
}

/* Siblings come first, since a map's entries are judged by their counts and flags. */
void shapes::settle_marks()
{
    for (int is_last_pass = !m_has_marked_fields; is_last_pass <= 1; is_last_pass++) {
        for (const marked_member &marked : m_marked_members) {
            ctd_member &member = m_builder.members[marked.member];
            if (!DECL_ATTRIBUTES(member_tree(marked.member)) &&
                (!is_last_pass || !(m_has_marked_typedefs || (member.marks & CTD_KEYED))))
                continue;
            marks found;
            const char *problem = nullptr;
            if (DECL_ATTRIBUTES(member_tree(marked.member))) {
                read_marks(member_tree(marked.member), &found);
                problem = misplaced_mark(member, found);
            }
            if (is_last_pass && !problem)
                problem =
                    ctd_field_problem(m_arena, table(), marked.member, found.default_spelling);
            if (!is_last_pass && !problem && found.count)
                problem = link_sibling(marked, found.count, true);
            if (!is_last_pass && !problem && found.flag)
                problem = link_sibling(marked, found.flag, false);
            if (problem) {
                report_once(member_tree(marked.member), member.marks & CTD_CONTAINED, problem);
                member.marks |= CTD_MISUSED;
            }
        }
    }
    m_marked_members.truncate(0);
}
