/* Finds the two ends of each rename that crosses structs. */
#include "core/compare/structural/structural.h"

#include "core/shape/arms.h"
#include "core/shape/defaults.h"

/* One end of a move. */
struct end {
    struct ctd_candidate *candidate;
    const struct ctd_way *way;
    uint32_t holder;
    const char *path;
};

const struct ctd_way *ctd_way_into(struct ctd_arena *arena, const struct ctd_way *outer,
                                   uint32_t member)
{
    struct ctd_way *way = ctd_alloc_raw(arena, 1, sizeof *way);
    *way = (struct ctd_way){outer, member};
    return way;
}

bool ctd_is_moved(const struct ctd_comparer *comparer, const struct ctd_candidate *lone)
{
    return lone->rename && comparer->check->rule->paths[lone->rename - 1].crosses_structs &&
           ctd_may_convert(comparer);
}

/* One that is always there, so that reaching its fields needs no test. */
static bool is_plain_struct(const struct ctd_table *table, const struct ctd_candidate *candidate)
{
    const struct ctd_slot *slot = &candidate->slot;
    const struct ctd_type *type = &table->types[slot->type];
    return candidate->takes_part && type->kind == CTD_STRUCT && !(type->flags & CTD_OPAQUE) &&
           ctd_contained_member(table, type) == CTD_NONE && slot->flag == CTD_NONE &&
           !(slot->marks & (CTD_OPTIONAL | CTD_IN_UNION | CTD_ATOMIC | CTD_MANAGED));
}

/* `ends` has one place for each path of the rule. */
static void find_ends(struct ctd_comparer *comparer, enum ctd_side side,
                      const struct ctd_candidates *candidates, struct end outer, struct end *ends)
{
    const struct ctd_table *table = comparer->tables[side];
    for (CTD_EACH(field, *candidates)) {
        if (!field->state)
            continue;
        struct end end = {field, outer.way, candidates->type,
                          ctd_path_join(comparer->arena, outer.path, field->name)};
        const struct ctd_site site = {.segment = end.path, .is_field = true, .state = field->state};
        if (ctd_is_moved(comparer, field) && !(field->slot.marks & CTD_IN_UNION) &&
            !ctd_is_tag(table, field->slot.flag))
            ends[field->rename - 1 + side] = end;
        if (is_plain_struct(table, field) && ctd_holds_moved_field(comparer, field, 1U << side) &&
            ctd_descend(comparer, &site)) {
            struct ctd_candidates inner;
            ctd_collect_candidates(comparer, &site, side, field->slot.type, &inner);
            end.way = ctd_way_into(comparer->arena, outer.way, field->slot.member);
            find_ends(comparer, side, &inner, end, ends);
            ctd_ascend(comparer);
        }
    }
}

const struct ctd_move *ctd_pair_moves(struct ctd_comparer *comparer,
                                      const struct ctd_pairing *pairing, uint32_t *count)
{
    const uint32_t paths = comparer->check->rule->path_count;
    struct ctd_move *moves = NULL;
    uint32_t capacity = 0;
    *count = 0;
    if (!pairing->site->state || !ctd_may_convert(comparer))
        return NULL;
    struct end *ends = ctd_alloc(comparer->arena, paths, sizeof *ends);
    for (enum ctd_side side = CTD_PRODUCER; side <= CTD_CONTRACT; side++)
        find_ends(comparer, side, &pairing->sides[side], (struct end){0}, ends);
    for (uint32_t i = 0; i + 1 < paths; i++) {
        const struct end *from = &ends[i];
        const struct end *to = &ends[i + 1];
        if (!from->candidate || !to->candidate || to->candidate->rename != i + 1 ||
            comparer->uses[i].paired)
            continue;
        comparer->uses[i].paired = true;
        const struct ctd_site site = {
            .parent = pairing->site,
            .segment = to->path,
            .is_field = true,
            .places = {{from->holder, from->candidate->slot.member},
                       {to->holder, to->candidate->slot.member}},
            .state =
                ctd_path_merge(&comparer->matcher, from->candidate->state, to->candidate->state)};
        const struct ctd_move move = {{from->candidate, to->candidate}, {from->way, to->way}, site};
        if (from->candidate->takes_part && to->candidate->takes_part)
            CTD_PUSH(comparer->arena, moves, *count, capacity, move);
    }
    return moves;
}

bool ctd_open_lone_struct(struct ctd_comparer *comparer, const struct ctd_pairing *pairing,
                          const struct ctd_couple *lone, struct ctd_site *site,
                          struct ctd_pairing *inside)
{
    const enum ctd_side side = lone->candidates[CTD_CONTRACT] ? CTD_CONTRACT : CTD_PRODUCER;
    const struct ctd_table *table = comparer->tables[side];
    const struct ctd_candidate *holder = lone->candidates[side];
    const bool takes_defaults = side == CTD_CONTRACT && (comparer->flags & CTD_CONVERTS) &&
                                (comparer->flags & CTD_ALLOWS_UNFED);
    if (!ctd_may_convert(comparer) || !is_plain_struct(table, holder) ||
        !(ctd_holds_moved_field(comparer, holder, 1U << side) ||
          (takes_defaults && ctd_holds_defaults(comparer->arena, table, holder->slot.type))))
        return false;
    *site = ctd_couple_site(comparer, pairing, lone);
    *inside = (struct ctd_pairing){.site = site};
    struct ctd_candidates *fields = &inside->sides[side];
    inside->sides[!side].type = pairing->sides[!side].type;
    ctd_collect_candidates(comparer, site, side, holder->slot.type, fields);
    inside->couples = ctd_alloc(comparer->arena, fields->count, sizeof *inside->couples);
    for (uint32_t i = 0; i < fields->count; i++)
        if (fields->items[i].takes_part)
            inside->couples[inside->count++].candidates[side] = &fields->items[i];
    return !fields->has_union && !fields->has_tag && ctd_descend(comparer, site);
}
