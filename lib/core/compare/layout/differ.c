/* A policy's words for each difference. */
#include "core/compare/layout/layout.h"

#include "core/shape/spelling.h"

#include <inttypes.h>

const char *ctd_offset_text(struct ctd_arena *arena, uint64_t offset, bool in_bits)
{
    return in_bits || offset % 8 ? ctd_format(arena, "bit %" PRIu64, offset)
                                 : ctd_format(arena, "offset %" PRIu64, offset / 8);
}

const char *ctd_packing_cause(const struct ctd_comparer *comparer, const uint32_t types[2])
{
    const struct ctd_type *producer = ctd_type_at(comparer, CTD_PRODUCER, types[CTD_PRODUCER]);
    const struct ctd_type *contract = ctd_type_at(comparer, CTD_CONTRACT, types[CTD_CONTRACT]);
    const bool contract_is_packed = contract->flags & CTD_PACKED;
    if (!(producer->flags & CTD_PACKED))
        return contract_is_packed ? "; the contract is packed, and this type is not" : "";
    if (contract_is_packed && (producer->align == contract->align || !contract->align))
        return "";
    if (producer->flags & CTD_PACKED_BY_FLAG)
        return "; it is packed by -fpack-struct";
    if (producer->flags & CTD_PACKED_BY_PRAGMA)
        return "; it is packed by a '#pragma pack', which an earlier header may have left on";
    return "; it is packed by attribute 'packed'";
}

const char *ctd_width_cause(const struct ctd_comparer *comparer, const struct ctd_slot slots[2])
{
    const struct ctd_type *producer = ctd_type_at(comparer, CTD_PRODUCER, slots[0].type);
    const struct ctd_type *contract = ctd_type_at(comparer, CTD_CONTRACT, slots[1].type);
    const uint32_t marks = slots[0].marks | slots[1].marks;
    if (producer->size == contract->size)
        return "";
    if ((producer->flags | contract->flags) & CTD_SHORT_ENUM)
        return "; -fshort-enums shrinks enums";
    if (producer->kind == CTD_ENUM && contract->kind == CTD_ENUM && contract->size < producer->size)
        return "; check its range, and whether the contract was built with -fshort-enums";
    if (marks & CTD_FOLLOWS_TIME_BITS)
        return "; the width of this typedef follows _TIME_BITS";
    if (marks & CTD_FOLLOWS_FILE_OFFSET_BITS)
        return "; the width of this typedef follows _FILE_OFFSET_BITS";
    return "";
}

static const char *spelled(const struct ctd_comparer *comparer, const struct ctd_slot slots[2],
                           enum ctd_side side)
{
    const struct ctd_type *type = ctd_type_at(comparer, side, slots[side].type);
    const char *text =
        ctd_spelled(comparer->arena, comparer->tables[side], slots[side].type, slots[side].bits);
    if (type->kind != CTD_ENUM || slots[side].bits || !type->size)
        return text;
    return ctd_format(comparer->arena, "%s of %s", text, ctd_bytes(comparer->arena, type->size));
}

static const char *advice_on_new_field(enum ctd_difference_kind kind, bool may_grow)
{
    if (kind == CTD_NEW_LARGER_ARM)
        return "; it makes its union larger";
    if (kind == CTD_NEW_PARTLY_RESERVED)
        return "; it lies only partly in reserved bits";
    if (may_grow && kind == CTD_NEW_IN_TAIL)
        return "; it is in the contract's tail padding, so sizeof cannot tell the versions apart";
    return may_grow && kind == CTD_NEW_AT_INNER_END
               ? "; an embedded type or array element must keep its size"
               : "";
}

static struct ctd_finding *report_lone_field(struct ctd_comparer *comparer,
                                             const struct ctd_difference *difference)
{
    const enum ctd_finding_kind kind = ctd_opinions[difference->kind].finding;
    const enum ctd_side side = kind == CTD_FINDING_MISSING ? CTD_CONTRACT : CTD_PRODUCER;
    const struct ctd_site *site = difference->origin->site;
    const struct ctd_slot *slot = &difference->slots[side];
    return ctd_report(comparer, site, kind, "%s field '%s' (%s) at %s%s", ctd_finding_tag(kind),
                      ctd_site_path(comparer->arena, site),
                      ctd_spelled(comparer->arena, comparer->tables[side], slot->type, slot->bits),
                      difference->detail,
                      advice_on_new_field(difference->kind, comparer->flags & CTD_MAY_GROW));
}

static struct ctd_finding *report(struct ctd_comparer *comparer,
                                  const struct ctd_difference *difference)
{
    const struct ctd_origin *origin = difference->origin;
    const enum ctd_finding_kind kind =
        difference->kind == CTD_OTHER_LENGTH && (comparer->flags & CTD_STRUCTURAL)
            ? CTD_FINDING_CAPACITY
            : ctd_opinions[difference->kind].finding;
    if (ctd_count_unlisted(comparer, kind))
        return NULL;
    if (ctd_is_new_field(difference->kind) || difference->kind == CTD_FIELD_GONE)
        return report_lone_field(comparer, difference);
    const char *role = "";
    if (origin->parameter)
        role = origin->parameter == CTD_THE_RESULT
                   ? ": the return type"
                   : ctd_format(comparer->arena, ": parameter %" PRIu32, origin->parameter);
    if (difference->detail)
        return ctd_report(comparer, origin->site, kind, "@%s %s", role, difference->detail);
    return ctd_report(comparer, origin->site, kind, "@%s is %s, expected %s%s", role,
                      spelled(comparer, origin->slots, CTD_PRODUCER),
                      spelled(comparer, origin->slots, CTD_CONTRACT),
                      ctd_width_cause(comparer, origin->slots));
}

struct ctd_finding *ctd_differ(struct ctd_comparer *comparer,
                               const struct ctd_difference *difference)
{
    struct ctd_listener *listener = comparer->check->listener;
    if (!ctd_minds(comparer, difference->kind, difference->role))
        return NULL;
    if (!listener)
        return report(comparer, difference);
    comparer->walk.found++;
    if (!comparer->is_trial)
        listener->hear(listener, difference);
    return NULL;
}

void ctd_differ_at(struct ctd_comparer *comparer, const struct ctd_site *site,
                   const struct ctd_slot slots[2], enum ctd_difference_kind kind,
                   const char *format, ...)
{
    if (!ctd_minds(comparer, kind, CTD_STORED) ||
        ctd_count_unlisted(comparer, ctd_opinions[kind].finding))
        return;
    struct ctd_text detail = {.arena = comparer->arena};
    va_list arguments;
    va_start(arguments, format);
    ctd_text_vprintf(&detail, format, arguments);
    va_end(arguments);
    ctd_differ(comparer, &(struct ctd_difference){kind, &(struct ctd_origin){site, slots, 0, NULL},
                                                  slots, CTD_STORED, detail.bytes});
}
