/* Compares two paired fields, or reports a lone one, in a layout policy. */
#include "core/compare/layout/layout_field.h"

#include "core/compare/layout/causes.h"
#include "core/compare/layout/physical.h"
#include "core/shape/spelling.h"

#include <inttypes.h>

void ctd_compare_widths(struct ctd_comparer *comparer, const struct ctd_site *site,
                        struct ctd_candidate *const candidates[2])
{
    const struct ctd_slot slots[2] = {candidates[0]->slot, candidates[1]->slot};
    const uint64_t width = candidates[CTD_PRODUCER]->width;
    const uint64_t expected = candidates[CTD_CONTRACT]->width;
    comparer->compared_a_field = true;
    if (width == expected || ctd_count_unlisted(comparer, CTD_FINDING_SIZE))
        return;
    if (slots[0].bits || slots[1].bits)
        ctd_report(comparer, site, CTD_FINDING_SIZE,
                   "@ is %" PRIu64 " bit%s wide, expected %" PRIu64, width, width == 1 ? "" : "s",
                   expected);
    else
        ctd_report(comparer, site, CTD_FINDING_SIZE,
                   "@ has size %" PRIu64 ", expected %" PRIu64 "%s", width / 8, expected / 8,
                   ctd_width_cause(comparer, slots));
}

static bool is_big_endian(const struct ctd_table *table, const struct ctd_slot *slot)
{
    return slot->marks & (CTD_BIG_ENDIAN | CTD_LITTLE_ENDIAN) ? slot->marks & CTD_BIG_ENDIAN
                                                              : table->big_endian;
}

static void compare_byte_order(struct ctd_comparer *comparer, const struct ctd_site *site,
                               const struct ctd_slot slots[2])
{
    const bool is_big = is_big_endian(comparer->tables[CTD_PRODUCER], &slots[CTD_PRODUCER]);
    if (is_big == is_big_endian(comparer->tables[CTD_CONTRACT], &slots[CTD_CONTRACT]) ||
        !ctd_has_byte_order(comparer->tables[0], slots[0].type, slots[0].bits) ||
        !ctd_has_byte_order(comparer->tables[1], slots[1].type, slots[1].bits))
        return;
    const bool is_explicit =
        (slots[0].marks | slots[1].marks) & (CTD_BIG_ENDIAN | CTD_LITTLE_ENDIAN);
    ctd_report(comparer, site, CTD_FINDING_TYPE, "@ is %s-endian, expected %s-endian%s",
               is_big ? "big" : "little", is_big ? "little" : "big",
               is_explicit ? "; check scalar_storage_order" : "");
}

/* `any_types` still looks at where the fields of an embedded struct lie. */
static bool are_embedded_records(const struct ctd_comparer *comparer,
                                 const struct ctd_slot slots[2])
{
    const struct ctd_type *producer = ctd_type_at(comparer, CTD_PRODUCER, slots[0].type);
    const struct ctd_type *contract = ctd_type_at(comparer, CTD_CONTRACT, slots[1].type);
    while (producer->kind == CTD_ARRAY && contract->kind == CTD_ARRAY &&
           producer->length == contract->length) {
        producer = ctd_type_at(comparer, CTD_PRODUCER, producer->target);
        contract = ctd_type_at(comparer, CTD_CONTRACT, contract->target);
    }
    return ctd_is_record(producer) && producer->kind == contract->kind &&
           !((producer->flags | contract->flags) & CTD_OPAQUE);
}

void ctd_compare_layout_fields(struct ctd_comparer *comparer, const struct ctd_site *site,
                               struct ctd_candidate *const candidates[2])
{
    const struct ctd_slot slots[2] = {candidates[0]->slot, candidates[1]->slot};
    if (candidates[0]->has_any_type || candidates[1]->has_any_type ||
        ((comparer->flags & CTD_ANY_TYPES) && !are_embedded_records(comparer, slots))) {
        ctd_compare_widths(comparer, site, candidates);
        return;
    }
    ctd_compare_physical(comparer, site, slots, CTD_EMBEDDED);
    compare_byte_order(comparer, site, slots);
}

struct ctd_finding *ctd_report_lone_field(struct ctd_comparer *comparer,
                                          const struct ctd_site *site, enum ctd_side side,
                                          const struct ctd_slot *slot, uint64_t offset,
                                          const char *advice)
{
    const enum ctd_finding_kind kind = side ? CTD_FINDING_MISSING : CTD_FINDING_EXTRA;
    if (ctd_count_unlisted(comparer, kind))
        return NULL;
    return ctd_report(comparer, site, kind, "%s field '%s' (%s) at %s%s", ctd_finding_tag(kind),
                      ctd_site_path(comparer->arena, site),
                      ctd_spelled(comparer->arena, comparer->tables[side], slot->type, slot->bits),
                      ctd_offset_text(comparer->arena, offset, slot->bits), advice);
}
