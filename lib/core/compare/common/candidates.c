/* Collects the candidates of a struct or union, and applies the rule's options to them. */
#include "core/compare/common/candidates.h"

#include "core/shape/arms.h"
#include "core/shape/marks.h"

#include <inttypes.h>
#include <stdio.h>

static const char *apply_sibling(struct ctd_arena *arena, const struct ctd_table *table,
                                 const struct ctd_type *record, const struct ctd_rule_path *path,
                                 struct ctd_slot *slot)
{
    const bool is_count = path->option == CTD_OPTION_COUNTED_BY;
    const uint32_t sibling =
        *path->sibling ? ctd_find_member(table, record, slot->member, path->sibling) : CTD_NONE;
    const char *refusal = is_count ? ctd_mark_problem(table, slot, CTD_COUNTED) : NULL;
    if (!refusal)
        refusal = ctd_sibling_problem(arena, table, slot->member, sibling, path->sibling, is_count);
    if (refusal)
        return refusal;
    *(is_count ? &slot->count : &slot->flag) = sibling;
    slot->marks |= is_count ? CTD_COUNTED : 0;
    return NULL;
}

/* Applies one option to a candidate of `record`, or to an element if that is NULL. Returns NULL, or
 * why it does not apply. */
static const char *apply_option(struct ctd_comparer *comparer, const struct ctd_table *table,
                                const struct ctd_type *record, uint32_t index,
                                struct ctd_candidate *candidate)
{
    const struct ctd_rule_path *path = &comparer->check->rule->paths[index];
    struct ctd_slot *slot = &candidate->slot;
    switch (path->option) {
    case CTD_OPTION_OPTIONAL:
        slot->marks |= CTD_OPTIONAL;
        return NULL;
    case CTD_OPTION_ANY_TYPES:
        candidate->has_any_type = !comparer->is_survey;
        return NULL;
    case CTD_OPTION_BOOLEAN:
    case CTD_OPTION_KEYED: {
        const enum ctd_mark mark = path->option == CTD_OPTION_KEYED ? CTD_KEYED : CTD_BOOLEAN;
        const char *refusal = ctd_mark_problem(table, slot, mark);
        slot->marks |= refusal ? 0 : (uint32_t)mark;
        return refusal;
    }
    default:
        break;
    }
    if (!record)
        return "is an element, not a field";
    if (path->sibling)
        return apply_sibling(comparer->arena, table, record, path, slot);
    if (comparer->is_survey)
        return NULL;
    if (path->option == CTD_OPTION_RENAME) {
        candidate->rename = index + !path->is_rename_target;
    } else {
        slot->marks |= path->option == CTD_OPTION_IGNORE ? CTD_IGNORE : CTD_RESERVED;
        comparer->excluded_a_field = true;
    }
    return NULL;
}

static void apply_options(struct ctd_comparer *comparer, enum ctd_side side,
                          const struct ctd_type *record, struct ctd_candidate *candidate)
{
    const struct ctd_rule *rule = comparer->check->rule;
    const enum ctd_side real_side = comparer->is_survey ? comparer->surveyed : side;
    /* Whether a field can be keyed or boolean depends on its other marks, so those go last. */
    for (int last = 0; last <= 1; last++) {
        for (uint32_t i = 0; i < candidate->state->count; i++) {
            const struct ctd_path_position *position = &candidate->state->positions[i];
            const struct ctd_rule_path *path = &rule->paths[position->path];
            if (last != (path->option == CTD_OPTION_KEYED || path->option == CTD_OPTION_BOOLEAN) ||
                !ctd_path_is_complete(rule, position) ||
                (path->option == CTD_OPTION_RENAME &&
                 path->is_rename_target != (real_side == CTD_CONTRACT)))
                continue;
            const char *refusal =
                apply_option(comparer, comparer->tables[side], record, position->path, candidate);
            struct ctd_path_use *use = &comparer->uses[position->path];
            use->named = true;
            use->applied |= !refusal;
            use->refusal = use->refusal ? use->refusal : refusal;
        }
    }
}

bool ctd_apply_element_options(struct ctd_comparer *comparer, const struct ctd_path_state *state,
                               enum ctd_side side, struct ctd_slot *slot)
{
    if (!state)
        return false;
    struct ctd_candidate element = {.slot = *slot, .state = state};
    apply_options(comparer, side, NULL, &element);
    *slot = element.slot;
    return element.has_any_type;
}

/* A path may use a field's C name, its CTDC_NAME or, where fields pair by it, its position. */
static const struct ctd_path_state *candidate_state(struct ctd_comparer *comparer,
                                                    const struct ctd_path_state *inside,
                                                    const struct ctd_table *table,
                                                    const struct ctd_candidate *candidate)
{
    struct ctd_path_matcher *matcher = &comparer->matcher;
    const struct ctd_member *member = &table->members[candidate->slot.member];
    const struct ctd_path_state *state =
        ctd_path_advance(matcher, inside, ctd_string(table, member->name));
    if (member->alias)
        state = ctd_path_merge(matcher, state, ctd_path_advance(matcher, inside, candidate->name));
    if ((comparer->flags & CTD_BY_POSITION) && candidate->takes_part) {
        char position[sizeof "@4294967295"];
        (void)snprintf(position, sizeof position, "@%" PRIu32, candidate->position);
        state = ctd_path_merge(matcher, state, ctd_path_advance(matcher, inside, position));
    }
    return state;
}

/* In a structural policy a count or a flag is part of its field, not a field itself. */
static void exclude_parts(const struct ctd_table *table, const struct ctd_type *record,
                          struct ctd_candidates *candidates)
{
    uint32_t position = 0;
    for (uint32_t i = 0; i < candidates->count; i++) {
        const struct ctd_slot *slot = &candidates->items[i].slot;
        if (slot->count != CTD_NONE)
            candidates->items[slot->count - record->first].takes_part = false;
        if (slot->flag != CTD_NONE)
            candidates->items[slot->flag - record->first].takes_part = false;
        candidates->has_tag |= ctd_is_tag(table, slot->flag);
    }
    for (uint32_t i = 0; i < candidates->count; i++) {
        candidates->items[i].position = position;
        position += candidates->items[i].takes_part;
    }
}

bool ctd_holds_moved_field(struct ctd_comparer *comparer, const struct ctd_candidate *candidate,
                           unsigned sides)
{
    const struct ctd_path_state *inside =
        ctd_path_advance(&comparer->matcher, candidate->state, ".");
    for (uint32_t i = 0; inside && i < inside->count; i++) {
        const struct ctd_rule_path *path = &comparer->check->rule->paths[inside->positions[i].path];
        if (path->crosses_structs && (sides >> path->is_rename_target & 1) &&
            inside->positions[i].matched > path->shared_length)
            return true;
    }
    return false;
}

/* Replaces each embedded struct that a rename reaches into with its own candidates, so that fields
 * at different depths can pair. */
static void splice(struct ctd_comparer *comparer, const struct ctd_site *site, enum ctd_side side,
                   struct ctd_candidates *candidates)
{
    const struct ctd_candidates outer = *candidates;
    uint32_t capacity = 0;
    candidates->items = NULL;
    candidates->count = 0;
    for (CTD_EACH(candidate, outer)) {
        const struct ctd_type *type = ctd_type_at(comparer, side, candidate->slot.type);
        if (!candidate->takes_part || !ctd_is_record(type) || (type->flags & CTD_OPAQUE) ||
            !ctd_holds_moved_field(comparer, candidate, 1U << CTD_PRODUCER | 1U << CTD_CONTRACT) ||
            !ctd_descend(comparer, site)) {
            CTD_PUSH(comparer->arena, candidates->items, candidates->count, capacity, *candidate);
            continue;
        }
        struct ctd_site inner_site = *site;
        struct ctd_candidates inner;
        inner_site.parent = site;
        inner_site.segment = candidate->name;
        inner_site.is_field = true;
        inner_site.state = candidate->state;
        ctd_collect_candidates(comparer, &inner_site, side, candidate->slot.type, &inner);
        ctd_ascend(comparer);
        for (CTD_EACH(spliced, inner)) {
            spliced->name = ctd_path_join(comparer->arena, candidate->name, spliced->name);
            spliced->offset += candidate->offset;
            spliced->is_spliced = true;
            spliced->outer_member = candidate->slot.member;
            CTD_PUSH(comparer->arena, candidates->items, candidates->count, capacity, *spliced);
        }
        candidates->has_ignored |= inner.has_ignored;
        candidates->has_renamed |= inner.has_renamed;
    }
}

void ctd_collect_candidates(struct ctd_comparer *comparer, const struct ctd_site *site,
                            enum ctd_side side, uint32_t type, struct ctd_candidates *candidates)
{
    const struct ctd_table *table = comparer->tables[side];
    const struct ctd_type *record = &table->types[type];
    const bool is_structural = comparer->flags & CTD_STRUCTURAL;
    const bool goes_by_c_names =
        !is_structural && (comparer->tables[!side]->lacks_marks || comparer->check->listener);
    struct ctd_candidate *items = ctd_alloc_raw(comparer->arena, record->count, sizeof *items);
    uint32_t marks = 0;
    uint32_t aliases = 0;
    *candidates = (struct ctd_candidates){.items = items, .count = record->count, .type = type};
    for (uint32_t i = 0; i < record->count; i++) {
        const struct ctd_member *member = &table->members[record->first + i];
        items[i] = (struct ctd_candidate){
            .name =
                goes_by_c_names ? ctd_string(table, member->name) : ctd_member_name(table, member),
            .slot = {member->type, member->marks, member->bits, record->first + i, member->count,
                     member->flag},
            .offset = member->offset,
            .width = ctd_member_width(table, member),
            .takes_part = !(member->marks & (CTD_ANONYMOUS | CTD_UNNAMED)),
        };
        marks |= member->marks;
        aliases |= member->alias;
    }
    if (is_structural)
        exclude_parts(table, record, candidates);

    const struct ctd_path_state *inside =
        site->segment ? ctd_path_advance(&comparer->matcher, site->state, ".") : site->state;
    for (uint32_t i = 0; inside && i < record->count; i++) {
        if (items[i].slot.marks & (CTD_ANONYMOUS | CTD_UNNAMED))
            continue;
        items[i].state = candidate_state(comparer, inside, table, &items[i]);
        if (items[i].state)
            apply_options(comparer, side, record, &items[i]);
        marks |= items[i].slot.marks;
        candidates->has_renamed |= items[i].rename != 0;
    }
    if (inside && is_structural)
        exclude_parts(table, record, candidates);

    /* A layout still pairs a producer's reserved field, which may be a retired one. */
    const uint32_t no_part =
        CTD_IGNORE | (is_structural || side == CTD_CONTRACT ? CTD_RESERVED : 0);
    for (uint32_t i = 0; (marks & no_part) && i < record->count; i++)
        items[i].takes_part &= !(items[i].slot.marks & no_part);
    /* One mistake is one error: drift that follows from it would only distract. */
    if (marks & CTD_MISUSED)
        comparer->walk.gave_up = comparer->walk.report->has_fault = true;
    candidates->has_ignored = marks & CTD_IGNORE;
    candidates->has_union = marks & CTD_IN_UNION;
    candidates->has_alias = aliases != 0;
    candidates->has_base = marks & CTD_BASE;
    if (inside && !is_structural && !comparer->is_survey)
        splice(comparer, site, side, candidates);
}

struct ctd_site ctd_candidate_site(struct ctd_comparer *comparer, const struct ctd_site *parent,
                                   const struct ctd_candidates sides[2],
                                   struct ctd_candidate *const candidates[2])
{
    const struct ctd_candidate *producer = candidates[CTD_PRODUCER];
    const struct ctd_candidate *contract = candidates[CTD_CONTRACT];
    const struct ctd_candidate *named = contract ? contract : producer;
    struct ctd_site site = {
        .parent = parent,
        .segment = named->name,
        .is_field = true,
        .places = {{sides[CTD_PRODUCER].type, producer ? producer->slot.member : CTD_NONE},
                   {sides[CTD_CONTRACT].type, contract ? contract->slot.member : CTD_NONE}},
        .offsets = {producer ? parent->offsets[CTD_PRODUCER] + producer->offset : 0,
                    contract ? parent->offsets[CTD_CONTRACT] + contract->offset : 0},
        .state = named->state,
    };
    if (producer && producer->state)
        site.state = ctd_path_merge(&comparer->matcher, producer->state, site.state);
    if (comparer->flags & CTD_BY_POSITION)
        site.segment = ctd_format(comparer->arena, "@%" PRIu32, named->position);
    return site;
}
