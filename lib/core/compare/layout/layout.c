/* The layout relations.
 *
 * `layout` holds when size and alignment agree, each contract field has a producer field of the
 * same name, offset, width, byte order and type, and every other field lies where one may be new.
 * `layout_prefix` lets what is outermost grow. `overlay` asks only that the producer fit and that
 * paired fields coincide, and `fits` only the first of those. */
#include "core/compare/layout/layout.h"

#include <inttypes.h>

/* -1, 0 or 1, as the producer's field lies before, at or after the contract's. */
static int displacement(const struct ctd_comparer *comparer, const struct ctd_couple *couple)
{
    const struct ctd_candidate *producer = couple->candidates[CTD_PRODUCER];
    const struct ctd_candidate *contract = couple->candidates[CTD_CONTRACT];
    if (!producer || !contract)
        return 0;
    /* An empty base has no bytes, and debug information has no offset for a virtual one. */
    if (((contract->slot.marks & CTD_BASE) && !(contract->width && producer->width)) ||
        ((contract->slot.marks & CTD_VIRTUAL) &&
         (comparer->tables[0]->lacks_marks || comparer->tables[1]->lacks_marks)))
        return 0;
    return (producer->offset > contract->offset) - (producer->offset < contract->offset);
}

/* Reports the run of fields from `first` that moved the same way, and returns its end. A listener
 * hears of each. */
static uint32_t report_displaced(struct ctd_comparer *comparer, const struct ctd_pairing *pairing,
                                 const struct ctd_site *site, uint32_t first)
{
    const struct ctd_couple *couple = &pairing->couples[first];
    const struct ctd_candidate *producer = couple->candidates[CTD_PRODUCER];
    const struct ctd_candidate *contract = couple->candidates[CTD_CONTRACT];
    const uint32_t types[2] = {pairing->sides[0].type, pairing->sides[1].type};
    const bool in_bits = producer->slot.bits || contract->slot.bits;
    uint32_t end = first + 1;
    while (!comparer->check->listener && end < pairing->count &&
           displacement(comparer, &pairing->couples[end]) == displacement(comparer, couple))
        end++;
    if (ctd_count_unlisted(comparer, CTD_FINDING_OFFSET))
        return end;
    const uint32_t others = end - first - 1;
    ctd_differ_at(comparer, site, (struct ctd_slot[]){producer->slot, contract->slot},
                  CTD_FIELD_MOVED, "is at %s, expected %" PRIu64 "%s%s",
                  ctd_offset_text(comparer->arena, producer->offset, in_bits),
                  in_bits ? contract->offset : contract->offset / 8,
                  others
                      ? ctd_format(comparer->arena, ", and %" PRIu32 " field%s after it moved too",
                                   others, others == 1 ? "" : "s")
                      : "",
                  ctd_packing_cause(comparer, types));
    return end;
}

static void judge_lone(struct ctd_comparer *comparer, const struct ctd_pairing *pairing,
                       uint32_t index, struct ctd_room *room, enum ctd_placement placement)
{
    const struct ctd_couple *couple = &pairing->couples[index];
    const enum ctd_side side = couple->candidates[CTD_CONTRACT] ? CTD_CONTRACT : CTD_PRODUCER;
    const struct ctd_candidate *candidate = couple->candidates[side];
    const enum ctd_difference_kind kind =
        side ? CTD_FIELD_GONE : ctd_place_new_field(comparer, pairing, room, candidate, placement);
    if (!ctd_minds(comparer, kind, CTD_STORED))
        return;
    const struct ctd_site site = ctd_couple_site(comparer, pairing, couple);
    struct ctd_finding *finding =
        ctd_differ_by_lone_field(comparer, &site, kind, &candidate->slot, candidate->offset);
    if (finding && !ctd_hint_at_spare_field(comparer, pairing, index, finding) &&
        side == CTD_CONTRACT)
        ctd_hint_at_rename(comparer, pairing, index, finding);
}

static void compare_named_fields(struct ctd_comparer *comparer, const struct ctd_site *site,
                                 const uint32_t types[2], enum ctd_placement placement)
{
    struct ctd_pairing pairing;
    struct ctd_room room = {0};
    uint32_t reported_end = 0;
    ctd_pair_candidates(comparer, site, types, &pairing);
    ctd_align_bit_orders(comparer, &pairing);
    for (uint32_t i = 0; i < pairing.count; i++) {
        const struct ctd_couple *couple = &pairing.couples[i];
        if (!couple->candidates[CTD_PRODUCER] || !couple->candidates[CTD_CONTRACT]) {
            if (!(comparer->flags & CTD_OVERLAY))
                judge_lone(comparer, &pairing, i, &room, placement);
            continue;
        }
        const struct ctd_site field = ctd_couple_site(comparer, &pairing, couple);
        if (comparer->flags & CTD_OVERLAY)
            ctd_compare_widths(comparer, &field, couple->candidates);
        else
            ctd_compare_layout_fields(
                comparer, &field, couple->candidates,
                ctd_place_field(comparer, &pairing, &room, couple, placement));
        if (comparer->check->listener && comparer->tables[CTD_CONTRACT]->note_count &&
            strcmp(couple->candidates[CTD_PRODUCER]->name, field.segment) != 0)
            ctd_differ_at(
                comparer, &field,
                (struct ctd_slot[]){couple->candidates[0]->slot, couple->candidates[1]->slot},
                CTD_FIELD_RENAMED, "is now called '%s'", couple->candidates[CTD_PRODUCER]->name);
        if (i >= reported_end && displacement(comparer, couple))
            reported_end = report_displaced(comparer, &pairing, &field, i);
    }
}

/* Names the field that is to blame, if there is one. */
static bool refuse_lack_of_offsets(struct ctd_comparer *comparer, const struct ctd_site *site,
                                   const uint32_t types[2])
{
    const enum ctd_side side =
        !(ctd_type_at(comparer, CTD_PRODUCER, types[0])->flags & CTD_LACKS_OFFSETS);
    const struct ctd_table *table = comparer->tables[side];
    if (!(table->types[types[side]].flags & CTD_LACKS_OFFSETS))
        return false;
    for (CTD_MEMBERS(member, table, &table->types[types[side]])) {
        const struct ctd_type *held = &table->types[member->type];
        if (held->kind != CTD_UNSUPPORTED)
            continue;
        struct ctd_site field = *site;
        field.parent = site;
        field.segment = ctd_member_name(table, member);
        field.is_field = true;
        field.places[side] = (struct ctd_place){types[side], (uint32_t)(member - table->members)};
        ctd_report(comparer, &field, CTD_FINDING_UNSUPPORTED, "@ is %s, which has no fixed layout",
                   ctd_string(table, held->name));
        return true;
    }
    ctd_report(comparer, site, CTD_FINDING_UNSUPPORTED,
               "@ has a size that varies, or is too large to count in bits");
    return true;
}

static void compare_records(struct ctd_comparer *comparer, const struct ctd_site *site,
                            const uint32_t types[2], enum ctd_placement placement)
{
    const bool may_grow = ctd_may_grow(comparer, placement);
    const struct ctd_slot slots[2] = {ctd_slot_of_type(types[0]), ctd_slot_of_type(types[1])};
    const struct ctd_origin origin = {site, slots, 0, NULL};
    struct ctd_pair *pair;
    if (ctd_are_twins(comparer, site, slots) || refuse_lack_of_offsets(comparer, site, types) ||
        !ctd_pair_open(comparer, site, types, placement, &pair))
        return;
    /* Packing is a cause, so it comes first; any other change of alignment is an effect. */
    const bool is_repacked = *ctd_packing_cause(comparer, types);
    if (is_repacked)
        ctd_compare_alignment(comparer, &origin, types, may_grow);
    const uint64_t found_before = comparer->walk.found;
    if (comparer->flags & CTD_ANY_NAMES)
        ctd_compare_leaves(comparer, site, types, placement);
    else
        compare_named_fields(comparer, site, types, placement);
    /* What is wrong inside an embedded type already explains its extent. */
    if (placement == CTD_OUTERMOST || comparer->walk.found == found_before) {
        if (!is_repacked)
            ctd_compare_alignment(comparer, &origin, types, may_grow);
        ctd_compare_size(comparer, &origin, types, may_grow);
    }
    ctd_compare_classes(comparer, site, types);
    ctd_pair_close(comparer, pair);
}

static void compare_overlaid_fields(struct ctd_comparer *comparer, const struct ctd_site *root,
                                    const uint32_t types[2], bool are_records)
{
    if (are_records)
        compare_named_fields(comparer, root, types, CTD_OUTERMOST);
    if (!comparer->compared_a_field && !comparer->excluded_a_field)
        ctd_report(
            comparer, root, CTD_FINDING_MISSING,
            "no field pairs with one of the contract; pair them with 'rename', or use 'fits'");
}

static void compare_fit(struct ctd_comparer *comparer, const struct ctd_site *root,
                        const uint32_t types[2])
{
    const struct ctd_type *producer = ctd_type_at(comparer, CTD_PRODUCER, types[CTD_PRODUCER]);
    const struct ctd_type *contract = ctd_type_at(comparer, CTD_CONTRACT, types[CTD_CONTRACT]);
    if (contract->align && producer->align > contract->align)
        ctd_report(comparer, root, CTD_FINDING_ALIGN,
                   "@ has alignment %" PRIu32 ", expected at most %" PRIu32, producer->align,
                   contract->align);
    if (producer->size > contract->size)
        ctd_report(comparer, root, CTD_FINDING_SIZE,
                   "@ has size %" PRIu64 ", expected at most %" PRIu64, producer->size,
                   contract->size);
}

void ctd_compare_layout(struct ctd_comparer *comparer, const struct ctd_site *root,
                        const uint32_t types[2])
{
    const struct ctd_slot slots[2] = {ctd_slot_of_type(types[0]), ctd_slot_of_type(types[1])};
    const bool are_records = ctd_is_record(ctd_type_at(comparer, CTD_PRODUCER, types[0])) &&
                             ctd_is_record(ctd_type_at(comparer, CTD_CONTRACT, types[1]));
    comparer->compare_records = compare_records;
    if (ctd_refuse_unsupported(comparer, root, types) ||
        refuse_lack_of_offsets(comparer, root, types))
        return;
    if (are_records && (comparer->flags & CTD_ANY_NAMES)) {
        compare_records(comparer, root, types, CTD_OUTERMOST);
    } else if (comparer->flags & CTD_SAME_LAYOUT) {
        ctd_compare_physical(comparer, root, slots, CTD_OUTERMOST, CTD_STORED);
    } else {
        if (comparer->flags & CTD_OVERLAY)
            compare_overlaid_fields(comparer, root, types, are_records);
        compare_fit(comparer, root, types);
    }
    if (comparer->flags & CTD_NO_PADDING)
        ctd_refuse_padding(comparer, root, types[CTD_PRODUCER]);
}

void ctd_walk_layout(struct ctd_comparer *comparer, const struct ctd_site *root,
                     const struct ctd_listening *listening)
{
    const struct ctd_slot *slots = listening->slots;
    comparer->compare_records = compare_records;
    if (listening->goal == CTD_WALK_FIELDS)
        compare_records(comparer, root, (uint32_t[]){slots[0].type, slots[1].type}, CTD_OUTERMOST);
    else if (listening->goal == CTD_WALK_LEAVES)
        ctd_find_leaves(comparer, root, slots, listening->offset);
    else
        ctd_compare_physical(comparer, root, slots, CTD_OUTERMOST, listening->role);
}
