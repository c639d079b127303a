/* Compares types by their representation. Structs and unions go back to the policy's own code. */
#include "core/compare/layout/physical.h"

#include "core/compare/layout/causes.h"
#include "core/compare/common/enums.h"
#include "core/compare/common/candidates.h"
#include "core/shape/spelling.h"

#include <inttypes.h>
#include <string.h>

/* The whole types that a message quotes, when a difference is found somewhere inside them. */
struct origin {
    const struct ctd_site *site;
    const struct ctd_slot *slots;
    uint32_t parameter; /* from 1; 0 for a return type; CTD_NONE outside a function */
};

static void compare(struct ctd_comparer *comparer, const struct origin *origin,
                    const struct ctd_slot slots[2], enum ctd_placement placement);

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

static void report(struct ctd_comparer *comparer, const struct origin *origin,
                   enum ctd_finding_kind kind)
{
    if (ctd_count_unlisted(comparer, kind))
        return;
    const char *role = "";
    if (origin->parameter == 0)
        role = ": the return type";
    else if (origin->parameter != CTD_NONE)
        role = ctd_format(comparer->arena, ": parameter %" PRIu32, origin->parameter);
    ctd_report(comparer, origin->site, kind, "@%s is %s, expected %s%s", role,
               spelled(comparer, origin->slots, CTD_PRODUCER),
               spelled(comparer, origin->slots, CTD_CONTRACT),
               ctd_width_cause(comparer, origin->slots));
}

static uint64_t width_of(const struct ctd_comparer *comparer, const struct ctd_slot slots[2],
                         enum ctd_side side)
{
    return slots[side].bits ? slots[side].bits
                            : ctd_type_at(comparer, side, slots[side].type)->size * 8;
}

/* What an integer-like type counts as, or CTD_VOID. A bit-field of plain char is an integer. */
static enum ctd_kind integer_kind(const struct ctd_type *type, const struct ctd_slot *slot)
{
    if (type->kind == CTD_CHAR && slot->bits)
        return CTD_INT;
    const bool is_integer = type->kind == CTD_BOOL || type->kind == CTD_CHAR ||
                            type->kind == CTD_INT || type->kind == CTD_ENUM;
    return is_integer ? type->kind : CTD_VOID;
}

static bool same_integer(const struct ctd_comparer *comparer, const struct ctd_slot slots[2],
                         const enum ctd_kind kinds[2])
{
    const struct ctd_type *producer = ctd_type_at(comparer, CTD_PRODUCER, slots[0].type);
    const struct ctd_type *contract = ctd_type_at(comparer, CTD_CONTRACT, slots[1].type);
    const bool same_width = width_of(comparer, slots, 0) == width_of(comparer, slots, 1);
    const bool is_layout = !(comparer->flags & CTD_STRUCTURAL);
    if (kinds[0] == CTD_ENUM && kinds[1] == CTD_ENUM)
        return same_width || !is_layout || !producer->size || !contract->size;
    if (kinds[0] == CTD_ENUM || kinds[1] == CTD_ENUM) {
        /* A lock may name an enum behind a pointer without its size. */
        const bool is_sized = producer->size && contract->size;
        return is_layout && same_width && is_sized && (kinds[0] == CTD_INT || kinds[1] == CTD_INT);
    }
    if (!same_width)
        return false;
    if (kinds[0] == CTD_BOOL || kinds[1] == CTD_BOOL)
        return kinds[0] == kinds[1] || ((slots[0].marks | slots[1].marks) & CTD_BOOLEAN);
    if (kinds[0] == CTD_CHAR || kinds[1] == CTD_CHAR)
        return kinds[0] == kinds[1] || ((producer->flags | contract->flags) & CTD_STAND_IN);
    return ctd_signs_agree(producer, contract) &&
           (slots[0].bits || slots[1].bits || producer->detail == contract->detail);
}

bool ctd_same_kind(const struct ctd_comparer *comparer, const struct ctd_slot slots[2])
{
    const struct ctd_type *producer = ctd_type_at(comparer, CTD_PRODUCER, slots[0].type);
    const struct ctd_type *contract = ctd_type_at(comparer, CTD_CONTRACT, slots[1].type);
    const enum ctd_kind kinds[2] = {integer_kind(producer, &slots[0]),
                                    integer_kind(contract, &slots[1])};
    if (kinds[0] != CTD_VOID && kinds[1] != CTD_VOID)
        return same_integer(comparer, slots, kinds);
    if (producer->kind != contract->kind)
        return false;
    if ((slots[0].bits || slots[1].bits) &&
        width_of(comparer, slots, 0) != width_of(comparer, slots, 1))
        return false;
    switch (producer->kind) {
    case CTD_FLOAT:
    case CTD_LOGICAL:
    case CTD_VECTOR:
    case CTD_POINTER:
        return producer->detail == contract->detail && producer->length == contract->length &&
               (producer->size == contract->size || (comparer->flags & CTD_STRUCTURAL));
    default:
        return true;
    }
}

static bool same_name(const struct ctd_comparer *comparer, const uint32_t types[2])
{
    const struct ctd_check *check = comparer->check;
    const struct ctd_type *producer = ctd_type_at(comparer, CTD_PRODUCER, types[CTD_PRODUCER]);
    const struct ctd_type *contract = ctd_type_at(comparer, CTD_CONTRACT, types[CTD_CONTRACT]);
    if ((producer->flags | contract->flags) & CTD_STAND_IN)
        return true;
    if (!strcmp(ctd_string(comparer->tables[CTD_PRODUCER], producer->name),
                ctd_string(comparer->tables[CTD_CONTRACT], contract->name)) &&
        !((producer->flags ^ contract->flags) & CTD_TYPEDEF_NAME))
        return true;
    return check->has_name && !comparer->is_survey &&
           check->has_name(
               check->context, types[CTD_PRODUCER],
               ctd_type_name(comparer->arena, comparer->tables[CTD_CONTRACT], types[CTD_CONTRACT]));
}

static bool has_known_size(const struct ctd_type *type)
{
    return !(type->flags & CTD_OPAQUE) || type->size || type->align;
}

/* Behind a pointer a named type answers for its own extent, under the rule of its own entry. */
static bool compare_opaque(struct ctd_comparer *comparer, const struct ctd_site *site,
                           const uint32_t types[2], enum ctd_placement placement)
{
    const struct ctd_type *producer = ctd_type_at(comparer, CTD_PRODUCER, types[CTD_PRODUCER]);
    const struct ctd_type *contract = ctd_type_at(comparer, CTD_CONTRACT, types[CTD_CONTRACT]);
    if (!((producer->flags | contract->flags) & CTD_OPAQUE))
        return false;
    /* A lock leaves out the name of an embedded system type, and keeps only its extent. */
    const bool is_nameless = ((producer->flags & CTD_OPAQUE) && !producer->name) ||
                             (!contract->name && has_known_size(producer));
    comparer->compared_a_field = true;
    if (!is_nameless && !same_name(comparer, types))
        ctd_report(comparer, site, CTD_FINDING_TYPE, "@ refers to %s, expected %s",
                   ctd_type_name(comparer->arena, comparer->tables[0], types[0]),
                   ctd_type_name(comparer->arena, comparer->tables[1], types[1]));
    else if (has_known_size(producer) && has_known_size(contract) &&
             (is_nameless || (!(comparer->flags & CTD_STRUCTURAL) && placement != CTD_OUTERMOST)))
        ctd_compare_extent(comparer, site, types, placement == CTD_ARM_TAIL);
    return true;
}

bool ctd_compare_opaque(struct ctd_comparer *comparer, const struct ctd_site *site,
                        const uint32_t types[2])
{
    return compare_opaque(comparer, site, types, CTD_EMBEDDED);
}

static void compare_signatures(struct ctd_comparer *comparer, const struct origin *origin,
                               const uint32_t types[2])
{
    const struct ctd_type *producer = ctd_type_at(comparer, CTD_PRODUCER, types[CTD_PRODUCER]);
    const struct ctd_type *contract = ctd_type_at(comparer, CTD_CONTRACT, types[CTD_CONTRACT]);
    const bool same_arity =
        producer->count == contract->count && !((producer->flags ^ contract->flags) & CTD_VARIADIC);
    struct ctd_pair *pair;
    if (!ctd_pair_open(comparer, origin->site, types, CTD_AS_EMBEDDED, &pair))
        return;
    for (uint32_t parameter = 0; parameter <= (same_arity ? contract->count : 0); parameter++) {
        struct ctd_slot slots[2];
        for (enum ctd_side side = CTD_PRODUCER; side <= CTD_CONTRACT; side++) {
            const struct ctd_type *function = ctd_type_at(comparer, side, types[side]);
            slots[side] = ctd_slot_of_type(
                parameter ? comparer->tables[side]->members[function->first + parameter - 1].type
                          : function->target);
        }
        compare(comparer, &(struct origin){origin->site, slots, parameter}, slots, CTD_EMBEDDED);
    }
    if (!same_arity)
        ctd_report(comparer, origin->site, CTD_FINDING_TYPE,
                   "@ takes %" PRIu32 "%s parameter%s, expected %" PRIu32 "%s", producer->count,
                   producer->flags & CTD_VARIADIC ? " or more" : "",
                   producer->count == 1 && !(producer->flags & CTD_VARIADIC) ? "" : "s",
                   contract->count, contract->flags & CTD_VARIADIC ? " or more" : "");
    ctd_pair_close(comparer, pair);
}

static void compare_elements(struct ctd_comparer *comparer, const struct origin *origin,
                             struct ctd_slot elements[2])
{
    const struct ctd_site site = ctd_site_inside(comparer, origin->site, "[]");
    bool has_any_type = false;
    for (enum ctd_side side = CTD_PRODUCER; side <= CTD_CONTRACT; side++)
        has_any_type |= ctd_apply_element_options(comparer, site.state, side, &elements[side]);
    if (has_any_type)
        ctd_compare_size(comparer, &site, (uint32_t[]){elements[0].type, elements[1].type}, false);
    else
        compare(comparer, &(struct origin){&site, elements, origin->parameter}, elements,
                CTD_EMBEDDED);
}

static void compare_targets(struct ctd_comparer *comparer, const struct origin *origin,
                            const struct ctd_slot slots[2], enum ctd_placement placement)
{
    const struct ctd_type *producer = ctd_type_at(comparer, CTD_PRODUCER, slots[0].type);
    const struct ctd_type *contract = ctd_type_at(comparer, CTD_CONTRACT, slots[1].type);
    const bool may_lengthen = placement == CTD_ARM_TAIL && !(contract->flags & CTD_FLEXIBLE);
    struct ctd_slot targets[2] = {ctd_slot_of_element(comparer->tables[0], &slots[0]),
                                  ctd_slot_of_element(comparer->tables[1], &slots[1])};
    if (!ctd_descend(comparer, origin->site))
        return;
    if (producer->kind == CTD_ARRAY && producer->length != contract->length &&
        !(may_lengthen && producer->length > contract->length))
        report(comparer, origin,
               comparer->flags & CTD_STRUCTURAL ? CTD_FINDING_CAPACITY : CTD_FINDING_SIZE);
    if (producer->kind == CTD_ARRAY || ((slots[0].marks | slots[1].marks) & CTD_COUNTED))
        compare_elements(comparer, origin, targets);
    else
        compare(comparer, origin, targets, CTD_OUTERMOST);
    ctd_ascend(comparer);
}

static void compare(struct ctd_comparer *comparer, const struct origin *origin,
                    const struct ctd_slot slots[2], enum ctd_placement placement)
{
    const uint32_t types[2] = {slots[0].type, slots[1].type};
    const struct ctd_type *producer = ctd_type_at(comparer, CTD_PRODUCER, types[CTD_PRODUCER]);
    const struct ctd_type *contract = ctd_type_at(comparer, CTD_CONTRACT, types[CTD_CONTRACT]);
    if ((producer->kind == CTD_UNSUPPORTED || contract->kind == CTD_UNSUPPORTED) &&
        ctd_refuse_unsupported(comparer, origin->site, types))
        return;
    if (ctd_is_unknown(producer) || ctd_is_unknown(contract)) {
        comparer->compared_a_field = true;
        return;
    }
    if (!ctd_same_kind(comparer, slots)) {
        report(comparer, origin, CTD_FINDING_TYPE);
    } else if (producer->kind == CTD_FUNCTION) {
        compare_signatures(comparer, origin, types);
    } else if (ctd_is_tagged(producer) && producer->kind == contract->kind) {
        if (compare_opaque(comparer, origin->site, types, placement))
            return;
        if (producer->kind == CTD_ENUM)
            ctd_compare_enums(comparer, origin->site, types);
        else
            comparer->compare_records(comparer, origin->site, types, placement);
    } else if (producer->target != CTD_NONE) {
        compare_targets(comparer, origin, slots, placement);
    } else {
        comparer->compared_a_field = true;
    }
}

void ctd_compare_physical(struct ctd_comparer *comparer, const struct ctd_site *site,
                          const struct ctd_slot slots[2], enum ctd_placement placement)
{
    compare(comparer, &(struct origin){site, slots, CTD_NONE}, slots, placement);
}
