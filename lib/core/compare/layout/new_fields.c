/* Says where a new field lies: in reserved bits, in a union, in padding, or over an old field. */
#include "core/compare/layout/layout.h"

#include <sys/param.h>

/* For one member of the producer: whether it is, or holds, a field that the contract also has. */
struct ctd_old_arms {
    bool is_old;
    uint64_t end; /* for a union, how far its old arms reach */
    uint32_t align;
};

static struct ctd_old_arms *find_old_arms(const struct ctd_comparer *comparer,
                                          const struct ctd_candidates *candidates)
{
    const struct ctd_table *table = comparer->tables[CTD_PRODUCER];
    const struct ctd_type *record = &table->types[candidates->type];
    struct ctd_old_arms *arms = ctd_alloc(comparer->arena, record->count, sizeof *arms);
    for (CTD_EACH(candidate, *candidates)) {
        const uint32_t member =
            candidate->is_spliced ? candidate->outer_member : candidate->slot.member;
        if (candidate->partner || (candidate->slot.marks & CTD_IGNORE))
            arms[member - record->first].is_old = true;
    }
    /* Children follow their parents, so going backwards finishes each before its parent. */
    for (uint32_t i = record->count; i--;) {
        const struct ctd_member *member = &table->members[record->first + i];
        if (!arms[i].is_old || member->parent == CTD_NONE)
            continue;
        struct ctd_old_arms *holder = &arms[member->parent - record->first];
        holder->is_old = true;
        holder->end = MAX(holder->end, member->offset + ctd_member_width(table, member));
        holder->align = MAX(holder->align, table->types[member->type].align);
    }
    return arms;
}

static void survey(const struct ctd_comparer *comparer, const struct ctd_pairing *pairing,
                   struct ctd_room *room)
{
    const struct ctd_candidates *contracts = &pairing->sides[CTD_CONTRACT];
    const struct ctd_table *table = comparer->tables[CTD_CONTRACT];
    room->is_surveyed = true;
    room->reserved.arena = room->occupied.arena = comparer->arena;
    room->size = table->types[contracts->type].size * 8;
    for (CTD_EACH(candidate, *contracts)) {
        /* Debug information does not say where a virtual base lies. */
        if (candidate->slot.marks &
            (CTD_ANONYMOUS | CTD_UNNAMED | (table->lacks_marks ? CTD_VIRTUAL : 0)))
            continue;
        if (candidate->slot.marks & CTD_RESERVED)
            ctd_ranges_add(&room->reserved, candidate->offset, candidate->width);
        else if (candidate->takes_part)
            ctd_ranges_add(&room->occupied, candidate->offset, candidate->width);
        room->data_end = MAX(room->data_end, candidate->offset + candidate->width);
    }
    ctd_ranges_merge(&room->reserved);
    ctd_ranges_merge(&room->occupied);
    if (pairing->sides[CTD_PRODUCER].has_union)
        room->old_arms = find_old_arms(comparer, &pairing->sides[CTD_PRODUCER]);
}

/* How far `candidate` may reach as part of a new arm, or 0 if it belongs to none. */
static uint64_t new_arm_limit(const struct ctd_comparer *comparer, const struct ctd_type *record,
                              const struct ctd_room *room, const struct ctd_candidate *candidate,
                              bool may_grow)
{
    const struct ctd_table *table = comparer->tables[CTD_PRODUCER];
    if (candidate->is_spliced || !(candidate->slot.marks & CTD_IN_UNION))
        return 0;
    uint32_t holder = table->members[candidate->slot.member].parent;
    while (holder != CTD_NONE && !room->old_arms[holder - record->first].is_old)
        holder = table->members[holder].parent;
    if (holder == CTD_NONE)
        return record->kind != CTD_UNION ? 0 : may_grow ? UINT64_MAX : room->size;
    if (table->types[table->members[holder].type].kind != CTD_UNION)
        return 0;
    const struct ctd_old_arms *arms = &room->old_arms[holder - record->first];
    const uint64_t start = table->members[holder].offset;
    const uint64_t unit = arms->align ? (uint64_t)arms->align * 8 : 8;
    return start + (arms->end - start + unit - 1) / unit * unit;
}

/* If the contract's `member` is the last of a union's arm, where that union ends; else 0. */
static uint64_t arm_limit(const struct ctd_table *table, const struct ctd_type *record,
                          uint32_t member, enum ctd_placement placement)
{
    const struct ctd_member *members = table->members;
    const bool is_last = member + 1 == record->first + record->count;
    for (uint32_t holder = members[member].parent; holder != CTD_NONE;
         holder = members[holder].parent) {
        if (table->types[members[holder].type].kind == CTD_UNION)
            return members[holder].offset + ctd_member_width(table, &members[holder]);
        if (!is_last && members[member + 1].parent == holder)
            return 0;
    }
    /* The whole of this type has been found to fit its own union. */
    if (placement == CTD_ARM_TAIL && (is_last || record->kind == CTD_UNION))
        return UINT64_MAX;
    return record->kind == CTD_UNION ? record->size * 8 : 0;
}

enum ctd_placement ctd_place_field(const struct ctd_comparer *comparer,
                                   const struct ctd_pairing *pairing, struct ctd_room *room,
                                   const struct ctd_couple *couple, enum ctd_placement placement)
{
    const struct ctd_table *table = comparer->tables[CTD_CONTRACT];
    const struct ctd_candidate *producer = couple->candidates[CTD_PRODUCER];
    const struct ctd_candidate *contract = couple->candidates[CTD_CONTRACT];
    const bool is_in_arm = (contract->slot.marks & CTD_IN_UNION) || placement == CTD_ARM_TAIL;
    room->after_arm.start = producer->offset + producer->width;
    room->after_arm.end = is_in_arm && !contract->is_spliced
                              ? arm_limit(table, &table->types[pairing->sides[CTD_CONTRACT].type],
                                          contract->slot.member, placement)
                              : 0;
    return room->after_arm.end && room->after_arm.start <= room->after_arm.end ? CTD_ARM_TAIL
                                                                               : CTD_EMBEDDED;
}

/* An array of no length at the end stands for data that follows, and so does a type that ends in
 * one. */
static bool ends_in_flexible(const struct ctd_table *table, uint32_t index)
{
    const struct ctd_type *type = &table->types[index];
    while (ctd_is_record(type) && type->count)
        type = &table->types[table->members[type->first + type->count - 1].type];
    return type->flags & CTD_FLEXIBLE;
}

enum ctd_difference_kind ctd_place_in_padding(const struct ctd_room *room, uint64_t offset,
                                              uint64_t width, enum ctd_placement placement)
{
    if (offset < room->data_end && width <= room->data_end - offset)
        return CTD_NEW_IN_HOLE;
    if (offset < room->size)
        return CTD_NEW_IN_TAIL;
    return placement == CTD_OUTERMOST ? CTD_NEW_AT_END : CTD_NEW_AT_INNER_END;
}

enum ctd_difference_kind ctd_place_new_field(struct ctd_comparer *comparer,
                                             const struct ctd_pairing *pairing,
                                             struct ctd_room *room,
                                             const struct ctd_candidate *candidate,
                                             enum ctd_placement placement)
{
    const uint64_t end = candidate->offset + candidate->width;
    if (candidate->slot.marks & CTD_RESERVED)
        return CTD_NEW_EMPTY_FIELD;
    if (!room->is_surveyed)
        survey(comparer, pairing, room);
    if (ctd_ranges_hold(&room->reserved, candidate->offset, candidate->width))
        return CTD_NEW_IN_RESERVED;
    if (!candidate->width &&
        (candidate->offset < room->data_end ||
         !ends_in_flexible(comparer->tables[CTD_PRODUCER], candidate->slot.type)))
        return CTD_NEW_EMPTY_FIELD;
    if (room->after_arm.end && candidate->offset >= room->after_arm.start &&
        end <= room->after_arm.end)
        return CTD_NEW_ARM;
    const uint64_t limit = new_arm_limit(
        comparer, ctd_type_at(comparer, CTD_PRODUCER, pairing->sides[CTD_PRODUCER].type), room,
        candidate, ctd_may_grow(comparer, placement));
    if (limit)
        return end <= limit || ctd_ranges_hold(&room->reserved, limit, end - limit)
                   ? CTD_NEW_ARM
                   : CTD_NEW_LARGER_ARM;
    const enum ctd_difference_kind kind =
        ctd_ranges_overlap(&room->occupied, candidate->offset, candidate->width)
            ? CTD_NEW_OVER_FIELD
            : ctd_place_in_padding(room, candidate->offset, candidate->width, placement);
    return ctd_minds(comparer, kind, CTD_STORED) &&
                   ctd_ranges_overlap(&room->reserved, candidate->offset, candidate->width)
               ? CTD_NEW_PARTLY_RESERVED
               : kind;
}
