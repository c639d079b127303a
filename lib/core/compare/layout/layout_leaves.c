/* Pairs leaves by offset. Each contract leaf needs a producer leaf of the same offset, width and
 * type, and each producer leaf a contract leaf or room to be new. Of a union, one arm is enough.
 *
 * Nothing is flattened in memory: one side is walked, and the other searched by offset. Two arrays
 * that coincide are settled by their first elements, which may then pair only with each other. */
#include "core/compare/layout/layout.h"

enum {
    STEP_BUDGET = 2000000
};

/* A field or an element, with an offset from its parent. Children are made when first needed. */
struct node {
    struct ctd_candidate candidate;
    struct ctd_site site;
    const struct ctd_type *type;
    struct node **children;
    uint32_t count;
    uint32_t capacity;
    bool is_expanded;
    bool is_in_union;
};

/* The part of one side that is searched. */
struct scope {
    struct node *node;
    uint64_t offset;
};

struct flattening {
    struct ctd_comparer *comparer;
    struct node roots[2];
    struct scope scopes[2];
    enum ctd_placement placement;
    struct ctd_room room;
};

/* What the other side has at one offset. */
struct search {
    struct node *wanted;
    uint64_t offset;
    struct node *found;    /* a leaf that starts there; or, for an array, one that coincides */
    struct node *flexible; /* an array of no length that starts there */
    uint64_t excused;      /* how many bits from there on are ignored or reserved */
    bool is_match;
    bool is_occupied; /* the offset is inside some leaf */
    bool is_in_whole; /* that leaf is a struct or union that a lock only names */
    bool is_in_tail;  /* it is past the first element of a flexible array */
};

static bool settle(struct flattening *flattening, enum ctd_side side, struct node *node,
                   uint64_t offset, bool reports);

static bool spend(struct flattening *flattening, const struct node *node)
{
    struct ctd_comparer *comparer = flattening->comparer;
    if (++comparer->work > STEP_BUDGET && !comparer->walk.gave_up)
        ctd_walk_give_up(&comparer->walk, &node->site, "'any_names' has too many leaves to pair");
    return ctd_descend(comparer, &node->site);
}

static bool is_leaf(const struct node *node)
{
    if (node->candidate.slot.marks & CTD_ANONYMOUS)
        return false;
    return !(node->type->kind == CTD_ARRAY ||
             (ctd_is_record(node->type) && !(node->type->flags & CTD_OPAQUE)));
}

static struct node *add_child(struct flattening *flattening, enum ctd_side side,
                              struct node *parent, const struct ctd_candidate *candidate)
{
    struct ctd_arena *arena = flattening->comparer->arena;
    struct node *child = ctd_alloc(arena, 1, sizeof *child);
    child->candidate = *candidate;
    child->candidate.has_any_type |= parent->candidate.has_any_type;
    child->type = ctd_type_at(flattening->comparer, side, candidate->slot.type);
    child->is_in_union = parent->is_in_union || parent->type->kind == CTD_UNION;
    child->is_expanded = candidate->slot.marks & CTD_ANONYMOUS;
    parent->children = ctd_grow(arena, parent->children, sizeof(struct node *), parent->count, 1,
                                &parent->capacity);
    /* Bases, and bit-fields under another byte order, do not come in the order of their offsets. */
    uint32_t at = parent->count++;
    for (; at && parent->children[at - 1]->candidate.offset > candidate->offset; at--)
        parent->children[at] = parent->children[at - 1];
    parent->children[at] = child;
    return child;
}

static void expand_record(struct flattening *flattening, enum ctd_side side, struct node *node)
{
    struct ctd_comparer *comparer = flattening->comparer;
    const struct ctd_member *members = comparer->tables[side]->members;
    struct ctd_candidates sides[2] = {{.type = CTD_NONE}, {.type = CTD_NONE}};
    ctd_collect_candidates(comparer, &node->site, side, node->candidate.slot.type, &sides[side]);
    struct node **by_member = ctd_alloc(comparer->arena, sides[side].count, sizeof(struct node *));
    for (uint32_t i = 0; i < sides[side].count; i++) {
        struct ctd_candidate *candidates[2] = {NULL, NULL};
        struct ctd_candidate *candidate = candidates[side] = &sides[side].items[i];
        const uint32_t holder = members[candidate->slot.member].parent;
        const bool is_laid_out_elsewhere =
            candidate->slot.marks & node->candidate.slot.marks & CTD_BASE &&
            (candidate->slot.marks & CTD_VIRTUAL);
        if ((candidate->slot.marks & CTD_UNNAMED) || is_laid_out_elsewhere ||
            ((candidate->slot.marks & CTD_BASE) && !candidate->width))
            continue;
        ctd_number_bits_as(comparer->tables[side], candidate,
                           comparer->tables[CTD_CONTRACT]->big_endian);
        candidate->offset -= holder == CTD_NONE ? 0 : members[holder].offset;
        by_member[i] =
            add_child(flattening, side,
                      holder == CTD_NONE ? node : by_member[holder - node->type->first], candidate);
        by_member[i]->site = ctd_candidate_site(comparer, &node->site, sides, candidates);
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
    struct ctd_candidate element = {
        .slot = ctd_slot_of_element(comparer->tables[side], &node->candidate.slot),
        .width = ctd_type_at(comparer, side, node->type->target)->size * 8,
    };
    element.has_any_type = ctd_apply_element_options(comparer, site.state, side, &element.slot);
    add_child(flattening, side, node, &element)->site = site;
}

static bool is_flexible(const struct node *node)
{
    return node->type->flags & CTD_FLEXIBLE;
}

static struct ctd_site site_of_pair(struct ctd_comparer *comparer, const struct node *producer,
                                    const struct node *contract)
{
    struct ctd_site site = contract->site;
    site.places[CTD_PRODUCER] = producer->site.places[CTD_PRODUCER];
    site.state = ctd_path_merge(&comparer->matcher, site.state, producer->site.state);
    return site;
}

static void compare_pair(struct ctd_comparer *comparer, struct node *producer,
                         struct node *contract)
{
    const struct ctd_site site = site_of_pair(comparer, producer, contract);
    ctd_compare_layout_fields(
        comparer, &site, (struct ctd_candidate *[]){&producer->candidate, &contract->candidate},
        CTD_EMBEDDED);
}

/* Whether two leaves seem to match. It reports nothing and proves nothing: compare the chosen pair.
 * It has its own memory of pairs, since what it assumes on the way to a failure must not outlive
 * it. */
static bool passes_trial(struct ctd_comparer *comparer, struct node *producer,
                         struct node *contract, ctd_record_comparison *compare_records)
{
    /* A report that is already full only counts, and spends nothing on words. */
    struct ctd_report report = {.count = CTD_MAX_FINDINGS, .has_drift = true, .has_fault = true};
    struct ctd_comparer trial = *comparer;
    trial.walk.report = &report;
    trial.walk.found = 0;
    trial.is_trial = true;
    trial.pairs = (struct ctd_map){.arena = comparer->arena};
    trial.compare_records = compare_records;
    compare_pair(&trial, producer, contract);
    comparer->matcher = trial.matcher;
    comparer->work = trial.work;
    comparer->twin_budget = trial.twin_budget;
    return !trial.walk.found || trial.walk.gave_up;
}

static void assume_match(struct ctd_comparer *comparer, const struct ctd_site *site,
                         const uint32_t types[2], enum ctd_placement placement)
{
    (void)comparer, (void)site, (void)types, (void)placement;
}

/* A trial looks only one struct deep behind a pointer, which bounds its cost. */
static void compare_one_level(struct ctd_comparer *comparer, const struct ctd_site *site,
                              const uint32_t types[2], enum ctd_placement placement)
{
    comparer->compare_records = assume_match;
    ctd_compare_leaves(comparer, site, types, placement);
    comparer->compare_records = compare_one_level;
}

/* Where there is no other candidate, it is enough that the two are of one kind. */
static bool leaves_match(const struct flattening *flattening, enum ctd_side side, struct node *node,
                         struct node *wanted)
{
    struct ctd_comparer *comparer = flattening->comparer;
    struct node *producer = side == CTD_PRODUCER ? node : wanted;
    struct node *contract = side == CTD_PRODUCER ? wanted : node;
    const struct ctd_slot slots[2] = {producer->candidate.slot, contract->candidate.slot};
    if (node->candidate.width != wanted->candidate.width)
        return false;
    if (node->is_in_union || wanted->is_in_union || ctd_is_record(node->type))
        return passes_trial(comparer, producer, contract,
                            comparer->compare_records == assume_match ? assume_match
                                                                      : compare_one_level);
    return (comparer->flags & CTD_ANY_TYPES) || node->candidate.has_any_type ||
           wanted->candidate.has_any_type ||
           !ctd_minds(comparer, ctd_tell_apart(comparer, slots, CTD_STORED), CTD_STORED);
}

static bool arrays_coincide(const struct flattening *flattening, enum ctd_side side,
                            const struct node *node, const struct node *wanted)
{
    return node->type->kind == CTD_ARRAY && wanted->type->kind == CTD_ARRAY &&
           node->type->length == wanted->type->length &&
           ctd_type_at(flattening->comparer, side, node->type->target)->size ==
               ctd_type_at(flattening->comparer, !side, wanted->type->target)->size;
}

/* Settles the first element of `array` against that of `other`, which coincides with it. */
static bool settle_first(struct flattening *flattening, enum ctd_side side, struct node *array,
                         struct scope other, bool reports)
{
    const struct scope outer = flattening->scopes[!side];
    flattening->scopes[!side] = other;
    const bool is_settled = settle(flattening, side, array->children[0], other.offset, reports);
    flattening->scopes[!side] = outer;
    return is_settled;
}

/* Looks in `node` of `side` at `offset`, which counts from the node's start. */
static void find(struct flattening *flattening, enum ctd_side side, struct node *node,
                 uint64_t offset, struct search *search)
{
    struct node *wanted = search->wanted;
    const uint32_t excuses = CTD_IGNORE | (side == CTD_CONTRACT ? CTD_RESERVED : 0);
    const bool may_end_in_flexible = !is_leaf(node) && node->type->kind != CTD_ARRAY;
    if (offset >= node->candidate.width && !is_flexible(node) && !may_end_in_flexible)
        return;
    if (node->candidate.slot.marks & excuses) {
        if (offset < node->candidate.width && node->candidate.width - offset > search->excused)
            search->excused = node->candidate.width - offset;
    } else if (is_leaf(node)) {
        search->is_occupied = true;
        search->is_in_whole |= ctd_is_record(node->type);
        if (!offset && is_leaf(wanted) && !search->is_match) {
            search->found = node;
            search->is_match = leaves_match(flattening, side, node, wanted);
        }
    } else if (!offset && arrays_coincide(flattening, side, node, wanted)) {
        search->found = node;
        search->is_match =
            !node->is_in_union ||
            settle_first(flattening, !side, wanted, (struct scope){node, search->offset}, false);
    } else if (spend(flattening, node)) {
        expand(flattening, side, node);
        if (node->type->kind == CTD_UNION) {
            for (uint32_t i = 0; i < node->count && !search->is_match; i++)
                find(flattening, side, node->children[i], offset, search);
        } else if (node->type->kind == CTD_ARRAY) {
            const uint64_t stride = node->children[0]->candidate.width;
            search->flexible =
                is_flexible(node) && !offset && !search->flexible ? node : search->flexible;
            search->is_in_tail |= is_flexible(node) && offset >= stride;
            if (stride)
                find(flattening, side, node->children[0], offset % stride, search);
        } else {
            uint32_t after;
            CTD_BISECT(after, node->count, node->children[after]->candidate.offset <= offset);
            struct node *child = after ? node->children[after - 1] : NULL;
            if (child)
                find(flattening, side, child, offset - child->candidate.offset, search);
        }
        /* A struct or union that a lock only names pairs with a whole one. */
        if (!offset && !search->is_match && ctd_is_record(wanted->type) &&
            ctd_is_record(node->type) && node != &flattening->roots[side] &&
            !(node->candidate.slot.marks & CTD_ANONYMOUS)) {
            search->found = node;
            search->is_match = leaves_match(flattening, side, node, wanted);
        }
        ctd_ascend(flattening->comparer);
    }
}

static struct search search_other_side(struct flattening *flattening, enum ctd_side side,
                                       struct node *wanted, uint64_t offset)
{
    const struct scope scope = flattening->scopes[!side];
    struct search search = {.wanted = wanted, .offset = offset};
    find(flattening, !side, scope.node, offset - scope.offset, &search);
    /* The bits may be spread over several fields. */
    for (uint64_t more = search.excused; more && search.excused < wanted->candidate.width;) {
        struct search next = {.wanted = wanted, .offset = offset + search.excused};
        find(flattening, !side, scope.node, next.offset - scope.offset, &next);
        search.excused += more = next.excused;
    }
    return search;
}

static bool is_excused(const struct search *search)
{
    return search->excused && search->excused >= search->wanted->candidate.width;
}

static bool settle_contract_leaf(struct flattening *flattening, struct node *leaf, uint64_t offset,
                                 bool reports)
{
    const struct search search = search_other_side(flattening, CTD_CONTRACT, leaf, offset);
    struct ctd_site site = leaf->site;
    if (!reports || (is_excused(&search) && !search.is_match))
        return search.is_match || is_excused(&search);
    if (search.found) {
        compare_pair(flattening->comparer, search.found, leaf);
    } else {
        site.places[CTD_PRODUCER] = flattening->roots[CTD_PRODUCER].site.places[CTD_PRODUCER];
        ctd_differ_by_lone_field(flattening->comparer, &site, CTD_FIELD_GONE, &leaf->candidate.slot,
                                 offset);
    }
    return search.is_match;
}

/* A difference in a leaf that both sides have is left to the contract's pass, if that gets there.
 */
static bool settle_producer_leaf(struct flattening *flattening, struct node *leaf, uint64_t offset,
                                 bool reports)
{
    const struct search search = search_other_side(flattening, CTD_PRODUCER, leaf, offset);
    if (search.found && search.is_in_tail) {
        if (reports)
            compare_pair(flattening->comparer, leaf, search.found);
        return search.is_match;
    }
    if (search.found || search.is_in_whole || is_excused(&search))
        return true;
    const enum ctd_difference_kind kind =
        search.is_occupied ? CTD_NEW_OVER_FIELD
                           : ctd_place_in_padding(&flattening->room, offset, leaf->candidate.width,
                                                  flattening->placement);
    if (reports) {
        struct ctd_site site = leaf->site;
        site.places[CTD_CONTRACT] = flattening->roots[CTD_CONTRACT].site.places[CTD_CONTRACT];
        ctd_differ_by_lone_field(flattening->comparer, &site, kind, &leaf->candidate.slot, offset);
    }
    return !ctd_minds(flattening->comparer, kind, CTD_STORED);
}

static bool takes_no_part(const struct node *node)
{
    return node->candidate.slot.marks & (CTD_IGNORE | CTD_RESERVED);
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
    const struct search search = search_other_side(flattening, side, node, offset);
    if (search.is_match && !search.is_in_tail)
        return settle_first(flattening, side, node, (struct scope){search.found, offset}, reports);
    /* The size of an element says where each after the first lies. */
    if (side == CTD_CONTRACT && is_flexible(node) && search.flexible && !node->is_in_union &&
        search.flexible->children[0]->candidate.width != element->candidate.width) {
        const struct ctd_site site =
            site_of_pair(flattening->comparer, search.flexible->children[0], element);
        if (reports)
            ctd_compare_size(flattening->comparer, &(struct ctd_origin){&site, NULL, 0, NULL},
                             (uint32_t[]){search.flexible->type->target, node->type->target},
                             false);
        return false;
    }
    const bool first_is_enough = is_flexible(node) || !element->candidate.width;
    for (uint64_t i = 0; i < (first_is_enough ? 1 : node->type->length); i++)
        if (!settle(flattening, side, element, offset + i * element->candidate.width, reports))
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
            is_settled &=
                settle(flattening, side, child, offset + child->candidate.offset, reports);
    }
    ctd_ascend(flattening->comparer);
    return is_settled;
}

/* Raises the room's end of data to the end of the contract's last leaf in `node`. */
static void find_data_end(struct flattening *flattening, struct node *node, uint64_t offset)
{
    const uint64_t end = offset + node->candidate.width;
    if (end <= flattening->room.data_end)
        return;
    if (is_leaf(node) || takes_no_part(node) || !node->candidate.width) {
        flattening->room.data_end = end;
    } else if (spend(flattening, node)) {
        expand(flattening, CTD_CONTRACT, node);
        for (uint32_t i = node->count; i--;) {
            struct node *child = node->children[i];
            find_data_end(flattening, child,
                          node->type->kind == CTD_ARRAY ? end - child->candidate.width
                                                        : offset + child->candidate.offset);
        }
        ctd_ascend(flattening->comparer);
    }
}

static void start(struct flattening *flattening, const struct ctd_site *site,
                  const struct ctd_slot slots[2])
{
    for (enum ctd_side side = CTD_PRODUCER; side <= CTD_CONTRACT; side++) {
        struct node *root = &flattening->roots[side];
        root->type = ctd_type_at(flattening->comparer, side, slots[side].type);
        root->candidate.slot = slots[side];
        root->candidate.width = slots[side].bits ? slots[side].bits : root->type->size * 8;
        root->site = *site;
        flattening->scopes[side].node = root;
        if (!is_leaf(root))
            expand(flattening, side, root);
    }
}

void ctd_find_leaves(struct ctd_comparer *comparer, const struct ctd_site *site,
                     const struct ctd_slot slots[2], uint64_t offset)
{
    struct flattening flattening = {.comparer = comparer};
    start(&flattening, site, slots);
    settle(&flattening, CTD_CONTRACT, &flattening.roots[CTD_CONTRACT], offset, true);
}

void ctd_compare_leaves(struct ctd_comparer *comparer, const struct ctd_site *site,
                        const uint32_t types[2], enum ctd_placement placement)
{
    struct flattening flattening = {.comparer = comparer, .placement = placement};
    start(&flattening, site,
          (struct ctd_slot[]){ctd_slot_of_type(types[0]), ctd_slot_of_type(types[1])});
    flattening.room.size = flattening.roots[CTD_CONTRACT].candidate.width;
    find_data_end(&flattening, &flattening.roots[CTD_CONTRACT], 0);
    settle(&flattening, CTD_PRODUCER, &flattening.roots[CTD_PRODUCER], 0, true);
    settle(&flattening, CTD_CONTRACT, &flattening.roots[CTD_CONTRACT], 0, true);
}
