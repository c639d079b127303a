/* Compares two paired fields, or reports a lone one, in a layout policy. */
#include "core/compare/layout/layout.h"

#include <inttypes.h>

enum {
    BYTE_ORDERS = CTD_BIG_ENDIAN | CTD_LITTLE_ENDIAN
};

static bool is_big_endian(const struct ctd_table *table, const struct ctd_slot *slot)
{
    return slot->marks & BYTE_ORDERS ? slot->marks & CTD_BIG_ENDIAN : table->big_endian;
}

static uint64_t mirrored_offset(const struct ctd_candidate *field)
{
    const uint64_t start = field->offset % 8;
    return field->offset - start + (8 - start - field->width);
}

void ctd_number_bits_as(const struct ctd_table *table, struct ctd_candidate *field, bool is_big)
{
    if (!field->slot.bits || field->offset % 8 + field->width > 8 ||
        is_big == is_big_endian(table, &field->slot))
        return;
    field->offset = mirrored_offset(field);
    field->slot.marks &= ~(uint32_t)BYTE_ORDERS;
    field->slot.marks |= is_big ? CTD_BIG_ENDIAN : CTD_LITTLE_ENDIAN;
}

void ctd_align_bit_orders(const struct ctd_comparer *comparer, const struct ctd_pairing *pairing)
{
    const struct ctd_candidates *producers = &pairing->sides[CTD_PRODUCER];
    const struct ctd_candidates *contracts = &pairing->sides[CTD_CONTRACT];
    const struct ctd_candidate *first = NULL; /* gives the order for new fields */
    for (uint32_t i = 0; !first && i < contracts->count; i++)
        first = contracts->items[i].slot.bits % 8 ? &contracts->items[i] : NULL;
    for (uint32_t i = 0; first && i < producers->count; i++) {
        struct ctd_candidate *field = &producers->items[i];
        const bool is_big = is_big_endian(comparer->tables[CTD_CONTRACT],
                                          &(field->partner ? field->partner : first)->slot);
        if (!field->partner || field->partner->offset == mirrored_offset(field))
            ctd_number_bits_as(comparer->tables[CTD_PRODUCER], field, is_big);
    }
}

static const char *byte_order_cause(const struct ctd_comparer *comparer,
                                    const struct ctd_slot slots[2])
{
    if (!((slots[0].marks | slots[1].marks) & BYTE_ORDERS))
        return "";
    if (comparer->check->is_lock && slots[0].bits && !(slots[0].marks & BYTE_ORDERS))
        return "; this target fills a byte from its other end, so reverse the bit-fields of each "
               "byte for it, or use masks";
    return "; check scalar_storage_order";
}

/* A typedef that names no order agrees with either, so that adding an annotation is no change. A
 * lock holds these marks only if it was asked to. */
static void compare_named_order(struct ctd_comparer *comparer, const struct ctd_site *site,
                                const struct ctd_slot slots[2])
{
    const bool is_big = slots[CTD_PRODUCER].marks & CTD_NAMED_BIG_ENDIAN;
    if (((slots[0].marks | slots[1].marks) & CTD_NAMED_ORDERS) == CTD_NAMED_ORDERS &&
        ((comparer->flags & CTD_ENDIAN_TYPEDEFS) || comparer->check->is_lock))
        ctd_differ_at(comparer, site, slots, CTD_OTHER_BYTE_ORDER,
                      "has a typedef for %s-endian, expected %s-endian", is_big ? "big" : "little",
                      is_big ? "little" : "big");
}

static void compare_byte_order(struct ctd_comparer *comparer, const struct ctd_site *site,
                               const struct ctd_slot slots[2])
{
    const bool is_big = is_big_endian(comparer->tables[CTD_PRODUCER], &slots[CTD_PRODUCER]);
    if (is_big == is_big_endian(comparer->tables[CTD_CONTRACT], &slots[CTD_CONTRACT]) ||
        !ctd_has_byte_order(comparer->tables[0], slots[0].type, slots[0].bits) ||
        !ctd_has_byte_order(comparer->tables[1], slots[1].type, slots[1].bits))
        return;
    ctd_differ_at(comparer, site, slots, CTD_OTHER_BYTE_ORDER, "is %s-endian, expected %s-endian%s",
                  is_big ? "big" : "little", is_big ? "little" : "big",
                  byte_order_cause(comparer, slots));
}

void ctd_compare_widths(struct ctd_comparer *comparer, const struct ctd_site *site,
                        struct ctd_candidate *const candidates[2])
{
    const struct ctd_slot slots[2] = {candidates[0]->slot, candidates[1]->slot};
    const uint64_t width = candidates[CTD_PRODUCER]->width;
    const uint64_t expected = candidates[CTD_CONTRACT]->width;
    comparer->compared_a_field = true;
    /* The order of a bit-field decides which bits it has, so it is part of its place. */
    if (width == expected && slots[0].bits && slots[1].bits)
        compare_byte_order(comparer, site, slots);
    if (width == expected)
        return;
    if (slots[0].bits || slots[1].bits)
        ctd_differ_at(comparer, site, slots, CTD_OTHER_WIDTH,
                      "is %" PRIu64 " bit%s wide, expected %" PRIu64, width, width == 1 ? "" : "s",
                      expected);
    else
        ctd_differ_at(comparer, site, slots, CTD_OTHER_WIDTH,
                      "has size %" PRIu64 ", expected %" PRIu64 "%s", width / 8, expected / 8,
                      ctd_width_cause(comparer, slots));
}

/* Whether two fields are structs or unions, or arrays of them of one length; and which. */
static bool find_embedded_records(const struct ctd_comparer *comparer,
                                  const struct ctd_slot slots[2], uint32_t types[2])
{
    types[CTD_PRODUCER] = slots[CTD_PRODUCER].type;
    types[CTD_CONTRACT] = slots[CTD_CONTRACT].type;
    for (;;) {
        const struct ctd_type *producer = ctd_type_at(comparer, CTD_PRODUCER, types[CTD_PRODUCER]);
        const struct ctd_type *contract = ctd_type_at(comparer, CTD_CONTRACT, types[CTD_CONTRACT]);
        if (producer->kind != CTD_ARRAY || contract->kind != CTD_ARRAY ||
            producer->length != contract->length)
            return ctd_is_record(producer) && producer->kind == contract->kind;
        types[CTD_PRODUCER] = producer->target;
        types[CTD_CONTRACT] = contract->target;
    }
}

/* `any_types` still looks at where the fields of an embedded struct lie; in a lock, at its extent.
 */
static void compare_any_types(struct ctd_comparer *comparer, const struct ctd_site *site,
                              struct ctd_candidate *const candidates[2],
                              enum ctd_placement placement)
{
    const struct ctd_slot slots[2] = {candidates[0]->slot, candidates[1]->slot};
    uint32_t types[2];
    if (!find_embedded_records(comparer, slots, types)) {
        ctd_compare_widths(comparer, site, candidates);
    } else if ((ctd_type_at(comparer, CTD_PRODUCER, types[CTD_PRODUCER])->flags |
                ctd_type_at(comparer, CTD_CONTRACT, types[CTD_CONTRACT])->flags) &
               CTD_OPAQUE) {
        comparer->compared_a_field = true;
        ctd_compare_extent(comparer, &(struct ctd_origin){site, slots, 0, NULL}, types,
                           placement == CTD_ARM_TAIL && types[0] == slots[0].type);
    } else {
        ctd_compare_physical(comparer, site, slots, placement, CTD_STORED);
    }
}

static void compare_promises(struct ctd_comparer *comparer, const struct ctd_site *site,
                             const struct ctd_slot slots[2])
{
    struct ctd_value values[2];
    for (enum ctd_side side = CTD_PRODUCER; side <= CTD_CONTRACT; side++)
        ctd_value_of(comparer->tables[side], &slots[side], &values[side]);
    ctd_compare_promises(comparer, site, values);
}

/* A sibling that moved, or that was renamed, is still the same one. */
static void compare_sibling(struct ctd_comparer *comparer, const struct ctd_site *site,
                            const struct ctd_slot slots[2], uint32_t now, uint32_t was,
                            const char *verb)
{
    if (now == CTD_NONE || was == CTD_NONE)
        return;
    const struct ctd_member *producer = &comparer->tables[CTD_PRODUCER]->members[now];
    const struct ctd_member *contract = &comparer->tables[CTD_CONTRACT]->members[was];
    const char *name = ctd_string(comparer->tables[CTD_PRODUCER], producer->name);
    const char *expected = ctd_string(comparer->tables[CTD_CONTRACT], contract->name);
    if (producer->offset != contract->offset && strcmp(name, expected) != 0)
        ctd_differ_at(comparer, site, slots, CTD_OTHER_SIBLING, "is %s '%s', expected '%s'", verb,
                      name, expected);
}

static void compare_as_class_members(struct ctd_comparer *comparer, const struct ctd_site *site,
                                     const struct ctd_slot slots[2])
{
    const uint32_t gained = slots[CTD_PRODUCER].marks & ~slots[CTD_CONTRACT].marks;
    if ((slots[0].marks ^ slots[1].marks) & CTD_VIRTUAL)
        ctd_differ_at(comparer, site, slots, CTD_OTHER_TYPE, "is %s a virtual base",
                      gained & CTD_VIRTUAL ? "now" : "no longer");
    if ((gained & (CTD_PRIVATE | CTD_PROTECTED)) && !(slots[CTD_CONTRACT].marks & CTD_PRIVATE) &&
        !comparer->tables[CTD_CONTRACT]->predates_facts)
        ctd_differ_at(comparer, site, slots, CTD_LESS_ACCESS, "is now %s",
                      gained & CTD_PRIVATE ? "private" : "protected");
}

/* A class with its own destructor or copying is hardly ever made in read-only memory. */
static void compare_qualifiers(struct ctd_comparer *comparer, const struct ctd_site *site,
                               const struct ctd_slot slots[2])
{
    const uint32_t gained = slots[CTD_PRODUCER].marks & ~slots[CTD_CONTRACT].marks;
    if (gained & (CTD_ATOMIC | CTD_VOLATILE))
        ctd_differ_at(comparer, site, slots, CTD_ASSUMPTION_LOST,
                      "is now %s, and built programs do not treat it so",
                      gained & CTD_ATOMIC ? "atomic" : "volatile");
    else if (gained & CTD_CONST)
        ctd_differ_at(comparer, site, slots, CTD_LESS_ACCESS, "is now const");
    else if ((gained & CTD_MUTABLE) && !comparer->tables[CTD_CONTRACT]->lacks_marks &&
             !(ctd_type_at(comparer, CTD_CONTRACT, site->places[CTD_CONTRACT].type)->flags &
               CTD_BY_ADDRESS))
        ctd_differ_at(comparer, site, slots, CTD_ASSUMPTION_LOST,
                      "is now mutable, and built programs may keep it in read-only memory");
}

void ctd_compare_layout_fields(struct ctd_comparer *comparer, const struct ctd_site *site,
                               struct ctd_candidate *const candidates[2],
                               enum ctd_placement placement)
{
    const struct ctd_slot slots[2] = {candidates[0]->slot, candidates[1]->slot};
    if (candidates[0]->has_any_type || candidates[1]->has_any_type) {
        ctd_compare_widths(comparer, site, candidates);
    } else if (comparer->flags & CTD_ANY_TYPES) {
        compare_any_types(comparer, site, candidates, placement);
    } else {
        ctd_compare_physical(comparer, site, slots, placement, CTD_STORED);
        compare_byte_order(comparer, site, slots);
        compare_named_order(comparer, site, slots);
        compare_sibling(comparer, site, slots, slots[0].count, slots[1].count, "counted by");
        compare_sibling(comparer, site, slots, slots[0].flag, slots[1].flag, "present if");
        compare_as_class_members(comparer, site, slots);
        if (comparer->check->listener && !comparer->tables[CTD_CONTRACT]->predates_facts)
            compare_qualifiers(comparer, site, slots);
        if (ctd_may_have_promises(comparer))
            compare_promises(comparer, site, slots);
    }
}

struct ctd_finding *ctd_differ_by_lone_field(struct ctd_comparer *comparer,
                                             const struct ctd_site *site,
                                             enum ctd_difference_kind kind,
                                             const struct ctd_slot *slot, uint64_t offset)
{
    const struct ctd_slot slots[2] = {*slot, *slot};
    if (!ctd_minds(comparer, kind, CTD_STORED) ||
        ctd_count_unlisted(comparer, ctd_opinions[kind].finding))
        return NULL;
    return ctd_differ(
        comparer,
        &(struct ctd_difference){kind, &(struct ctd_origin){site, slots, 0, NULL}, slots,
                                 CTD_STORED, ctd_offset_text(comparer->arena, offset, slot->bits)});
}
