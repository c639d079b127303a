/* Pairs leaves by offset. Each contract leaf needs a producer leaf of the same offset, width and
 * type, and each producer leaf a contract leaf or room to be new. Of a union, one arm is enough.
 *
 * Nothing is flattened in memory: one side is walked, and the other searched by offset. Two arrays
 * that coincide are settled by their first elements. */
#include "core/layout_leaves.h"

#include "core/layout_field.h"
#include "core/new_fields.h"
#include "core/physical.h"

enum {
    STEP_BUDGET = 2000000
};

/* A field or an element, with an offset from its parent. Children are made when first needed. */
struct node {
    struct ctd_member member;
    struct ctd_site site;
    const struct ctd_type *type;
    struct node **children;
    uint32_t count;
    uint32_t capacity;
    bool is_expanded;
};

struct flattening {
    struct ctd_comparer *comparer;
    struct node roots[2];
    enum ctd_placement placement;
    struct ctd_room room;
};

/* What the other side has at one offset. */
struct search {
    const struct node *wanted;
    struct node *found; /* a leaf that starts there; or, for an array, one that coincides */
    bool is_match;
    bool is_excused;  /* the bits are in an ignored field, or in reserved ones */
    bool is_occupied; /* the offset is inside some leaf */
};

static bool spend(struct flattening *flattening, const struct node *node)
{
    struct ctd_comparer *comparer = flattening->comparer;
    if (++comparer->work > STEP_BUDGET && !comparer->gave_up)
        ctd_give_up(comparer, &node->site, "'any_names' has too many leaves to pair");
    return ctd_descend(comparer, &node->site);
}

static bool is_leaf(const struct node *node)
{
    if (node->member.slot.marks & CTD_ANONYMOUS)
        return false;
    return !(node->type->kind == CTD_ARRAY ||
             (ctd_is_record(node->type) && !(node->type->flags & CTD_OPAQUE)));
}

static struct node *add_child(struct flattening *flattening, enum ctd_side side,
                              struct node *parent, const struct ctd_member *member)
{
    struct ctd_arena *arena = flattening->comparer->arena;
    struct node *child = ctd_alloc(arena, 1, sizeof *child);
    child->member = *member;
    child->member.has_any_type |= parent->member.has_any_type;
    child->type = ctd_type_at(flattening->comparer, side, member->slot.type);
    child->is_expanded = member->slot.marks & CTD_ANONYMOUS;
    parent->children = ctd_grow(arena, parent->children, sizeof(struct node *), parent->count, 1,
                                &parent->capacity);
    parent->children[parent->count++] = child;
    return child;
}

static void expand_record(struct flattening *flattening, enum ctd_side side, struct node *node)
{
    struct ctd_comparer *comparer = flattening->comparer;
    const struct ctd_row *rows = comparer->tables[side]->rows;
    struct ctd_members sides[2] = {{.type = CTD_NONE}, {.type = CTD_NONE}};
    ctd_collect_members(comparer, &node->site, side, node->member.slot.type, &sides[side]);
    struct node **by_row = ctd_alloc(comparer->arena, sides[side].count, sizeof(struct node *));
    for (uint32_t i = 0; i < sides[side].count; i++) {
        struct ctd_member *members[2] = {NULL, NULL};
        struct ctd_member *member = members[side] = &sides[side].items[i];
        const uint32_t holder = rows[member->slot.row].parent;
        if (member->slot.marks & CTD_UNNAMED)
            continue;
        member->offset -= holder == CTD_NONE ? 0 : rows[holder].offset;
        by_row[i] =
            add_child(flattening, side,
                      holder == CTD_NONE ? node : by_row[holder - node->type->first], member);
        by_row[i]->site = ctd_member_site(comparer, &node->site, sides, members);
    }
}

static void expand(struct flattening *flattening, enum ctd_side side, struct node *node)
{
    struct ctd_comparer *comparer = flattening->comparer;
    if (node->is_expanded)
        return;
    node->is_expanded = true;
    if (node->type->kind != CTD_ARRAY) {
        expand_record(flattening, side, node);
        return;
    }
    const struct ctd_site site = ctd_site_inside(comparer, &node->site, "[]");
    struct ctd_member element = {
        .slot = ctd_slot_of_element(comparer->tables[side], &node->member.slot),
        .width = ctd_type_at(comparer, side, node->type->target)->size * 8,
    };
    element.has_any_type = ctd_apply_element_options(comparer, site.state, side, &element.slot);
    add_child(flattening, side, node, &element)->site = site;
}

static bool is_flexible(const struct node *node)
{
    return node->type->flags & CTD_FLEXIBLE;
}

static bool leaves_match(const struct flattening *flattening, enum ctd_side side,
                         const struct node *node, const struct node *wanted)
{
    struct ctd_slot slots[2];
    slots[side] = node->member.slot;
    slots[!side] = wanted->member.slot;
    return node->member.width == wanted->member.width &&
           ((flattening->comparer->flags & CTD_ANY_TYPES) || node->member.has_any_type ||
            wanted->member.has_any_type || ctd_same_kind(flattening->comparer, slots));
}

/* The last child of a struct that starts at or before `offset`, or NULL. */
static struct node *child_at(const struct node *node, uint64_t offset)
{
    uint32_t low = 0;
    uint32_t high = node->count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (node->children[middle]->member.offset <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? node->children[low - 1] : NULL;
}

/* Looks in `node` of `side` at `offset`, which counts from the node's start. */
static void find(struct flattening *flattening, enum ctd_side side, struct node *node,
                 uint64_t offset, struct search *search)
{
    const struct node *wanted = search->wanted;
    const uint32_t excuses = CTD_IGNORE | (side == CTD_CONTRACT ? CTD_RESERVED : 0);
    const bool may_end_in_flexible = !is_leaf(node) && node->type->kind != CTD_ARRAY;
    if (offset >= node->member.width && !is_flexible(node) && !may_end_in_flexible)
        return;
    if (node->member.slot.marks & excuses) {
        search->is_excused |=
            offset < node->member.width && wanted->member.width <= node->member.width - offset;
    } else if (is_leaf(node)) {
        search->is_occupied = true;
        if (!offset && is_leaf(wanted) && !search->is_match) {
            search->found = node;
            search->is_match = leaves_match(flattening, side, node, wanted);
        }
    } else if (!offset && !is_leaf(wanted) && node->type->kind == CTD_ARRAY &&
               node->type->length == wanted->type->length &&
               node->member.width == wanted->member.width) {
        search->found = node;
    } else if (spend(flattening, node)) {
        expand(flattening, side, node);
        if (node->type->kind == CTD_UNION) {
            for (uint32_t i = 0; i < node->count && !search->is_match; i++)
                find(flattening, side, node->children[i], offset, search);
        } else if (node->type->kind == CTD_ARRAY) {
            if (node->children[0]->member.width)
                find(flattening, side, node->children[0], offset % node->children[0]->member.width,
                     search);
        } else {
            struct node *child = child_at(node, offset);
            if (child)
                find(flattening, side, child, offset - child->member.offset, search);
        }
        ctd_ascend(flattening->comparer);
    }
}

static struct search search_other_side(struct flattening *flattening, enum ctd_side side,
                                       const struct node *wanted, uint64_t offset)
{
    struct search search = {.wanted = wanted};
    find(flattening, !side, &flattening->roots[!side], offset, &search);
    return search;
}

static bool settle_contract_leaf(struct flattening *flattening, struct node *leaf, uint64_t offset,
                                 bool reports)
{
    const struct search search = search_other_side(flattening, CTD_CONTRACT, leaf, offset);
    struct ctd_site site = leaf->site;
    if (!reports || (search.is_excused && !search.is_match))
        return search.is_match || search.is_excused;
    if (search.found) {
        struct ctd_member *members[2] = {&search.found->member, &leaf->member};
        site.places[CTD_PRODUCER] = search.found->site.places[CTD_PRODUCER];
        site.state =
            ctd_path_merge(&flattening->comparer->matcher, site.state, search.found->site.state);
        ctd_compare_layout_fields(flattening->comparer, &site, members);
    } else {
        site.places[CTD_PRODUCER] = flattening->roots[CTD_PRODUCER].site.places[CTD_PRODUCER];
        ctd_report_lone_field(flattening->comparer, &site, CTD_CONTRACT, &leaf->member.slot, offset,
                              "");
    }
    return search.is_match;
}

/* A difference in a leaf that both sides have is left to the contract's pass. */
static bool settle_producer_leaf(struct flattening *flattening, struct node *leaf, uint64_t offset,
                                 bool reports)
{
    const struct search search = search_other_side(flattening, CTD_PRODUCER, leaf, offset);
    const char *problem = "";
    if (search.found || search.is_excused)
        return true;
    if (!search.is_occupied && (flattening->comparer->flags & CTD_MAY_GROW))
        problem = ctd_growth_problem(&flattening->room, offset, leaf->member.width,
                                     flattening->placement);
    if (problem && reports) {
        struct ctd_site site = leaf->site;
        site.places[CTD_CONTRACT] = flattening->roots[CTD_CONTRACT].site.places[CTD_CONTRACT];
        ctd_report_lone_field(flattening->comparer, &site, CTD_PRODUCER, &leaf->member.slot, offset,
                              problem);
    }
    return !problem;
}

static bool settle(struct flattening *flattening, enum ctd_side side, struct node *node,
                   uint64_t offset, bool reports);

static bool takes_no_part(const struct node *node)
{
    return node->member.slot.marks & (CTD_IGNORE | CTD_RESERVED);
}

static bool settle_union(struct flattening *flattening, enum ctd_side side, struct node *node,
                         uint64_t offset, bool reports)
{
    struct node *first = NULL;
    for (uint32_t i = 0; i < node->count; i++) {
        struct node *arm = node->children[i];
        if (takes_no_part(arm))
            continue;
        if (settle(flattening, side, arm, offset, false))
            return !reports || settle(flattening, side, arm, offset, true);
        first = first ? first : arm;
    }
    return !first || (reports && settle(flattening, side, first, offset, true));
}

static bool settle_array(struct flattening *flattening, enum ctd_side side, struct node *node,
                         uint64_t offset, bool reports)
{
    struct node *element = node->children[0];
    const bool first_is_enough = is_flexible(node) || !element->member.width ||
                                 search_other_side(flattening, side, node, offset).found;
    for (uint64_t i = 0; i < (first_is_enough ? 1 : node->type->length); i++)
        if (!settle(flattening, side, element, offset + i * element->member.width, reports))
            return false;
    return true;
}

/* Whether every leaf of `node`, which lies at `offset`, has its place on the other side. */
static bool settle(struct flattening *flattening, enum ctd_side side, struct node *node,
                   uint64_t offset, bool reports)
{
    bool is_settled = true;
    if (takes_no_part(node))
        return true;
    if (!spend(flattening, node))
        return false;
    if (is_leaf(node)) {
        is_settled = side == CTD_CONTRACT ? settle_contract_leaf(flattening, node, offset, reports)
                                          : settle_producer_leaf(flattening, node, offset, reports);
        ctd_ascend(flattening->comparer);
        return is_settled;
    }
    expand(flattening, side, node);
    if (node->type->kind == CTD_UNION)
        is_settled = settle_union(flattening, side, node, offset, reports);
    else if (node->type->kind == CTD_ARRAY)
        is_settled = settle_array(flattening, side, node, offset, reports);
    for (uint32_t i = 0; node->type->kind == CTD_STRUCT && i < node->count; i++) {
        struct node *child = node->children[i];
        if ((is_settled || reports) && (!is_flexible(child) || i + 1 == node->count))
            is_settled &= settle(flattening, side, child, offset + child->member.offset, reports);
    }
    ctd_ascend(flattening->comparer);
    return is_settled;
}

void ctd_compare_leaves(struct ctd_comparer *comparer, const struct ctd_site *site,
                        const uint32_t types[2], enum ctd_placement placement)
{
    struct flattening flattening = {.comparer = comparer, .placement = placement};
    for (enum ctd_side side = CTD_PRODUCER; side <= CTD_CONTRACT; side++) {
        struct node *root = &flattening.roots[side];
        root->type = ctd_type_at(comparer, side, types[side]);
        root->member.slot = ctd_slot_of_type(types[side]);
        root->member.width = root->type->size * 8;
        root->site = *site;
        expand(&flattening, side, root);
    }
    const struct node *contract = &flattening.roots[CTD_CONTRACT];
    flattening.room.size = contract->member.width;
    for (uint32_t i = 0; i < contract->count; i++) {
        const struct ctd_member *member = &contract->children[i]->member;
        if (member->offset + member->width > flattening.room.data_end)
            flattening.room.data_end = member->offset + member->width;
    }
    settle(&flattening, CTD_PRODUCER, &flattening.roots[CTD_PRODUCER], 0, true);
    settle(&flattening, CTD_CONTRACT, &flattening.roots[CTD_CONTRACT], 0, true);
}
