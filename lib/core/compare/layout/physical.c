/* Walks two types by their representation. Structs and unions go back to layout.c. */
#include "core/compare/layout/layout.h"

#include "core/shape/spelling.h"

#include <inttypes.h>
#include <string.h>

/* Two types, somewhere inside those of `origin`. */
struct meeting {
    const struct ctd_origin *origin;
    const struct ctd_slot *slots;
    enum ctd_placement placement;
    enum ctd_role role;
};

static void compare(struct ctd_comparer *comparer, const struct meeting *meeting);

static void differ(struct ctd_comparer *comparer, const struct meeting *meeting,
                   enum ctd_difference_kind kind, const char *detail)
{
    ctd_differ(comparer, &(struct ctd_difference){kind, meeting->origin, meeting->slots,
                                                  meeting->role, detail});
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
static bool compare_opaque(struct ctd_comparer *comparer, const struct meeting *meeting)
{
    const uint32_t types[2] = {meeting->slots[0].type, meeting->slots[1].type};
    const struct ctd_type *producer = ctd_type_at(comparer, CTD_PRODUCER, types[CTD_PRODUCER]);
    const struct ctd_type *contract = ctd_type_at(comparer, CTD_CONTRACT, types[CTD_CONTRACT]);
    if (!((producer->flags | contract->flags) & CTD_OPAQUE))
        return false;
    /* A lock leaves out the name of an embedded system type, and keeps only its extent. */
    const bool is_nameless = ((producer->flags & CTD_OPAQUE) && !producer->name) ||
                             (!contract->name && has_known_size(producer));
    comparer->compared_a_field = true;
    if (!is_nameless && !same_name(comparer, types))
        differ(comparer, meeting, CTD_OTHER_TAG,
               ctd_format(comparer->arena, "refers to %s, expected %s",
                          ctd_type_name(comparer->arena, comparer->tables[0], types[0]),
                          ctd_type_name(comparer->arena, comparer->tables[1], types[1])));
    else if (has_known_size(producer) && has_known_size(contract) &&
             (is_nameless ||
              (!(comparer->flags & CTD_STRUCTURAL) && meeting->placement != CTD_OUTERMOST)))
        ctd_compare_extent(comparer, meeting->origin, types, meeting->placement == CTD_ARM_TAIL);
    return true;
}

bool ctd_compare_opaque(struct ctd_comparer *comparer, const struct ctd_site *site,
                        const uint32_t types[2])
{
    if (!((ctd_type_at(comparer, 0, types[0])->flags | ctd_type_at(comparer, 1, types[1])->flags) &
          CTD_OPAQUE))
        return false;
    const struct ctd_slot slots[2] = {ctd_slot_of_type(types[0]), ctd_slot_of_type(types[1])};
    return compare_opaque(comparer, &(struct meeting){&(struct ctd_origin){site, slots, 0, NULL},
                                                      slots, CTD_EMBEDDED, CTD_STORED});
}

/* Returns whether the listener's own comparison of the two leaves nothing more to do here. */
static bool leave_to_listener(struct ctd_comparer *comparer, const struct meeting *meeting)
{
    const struct ctd_listener *listener = comparer->check->listener;
    const uint32_t types[2] = {meeting->slots[0].type, meeting->slots[1].type};
    const struct ctd_type *producer = ctd_type_at(comparer, CTD_PRODUCER, types[CTD_PRODUCER]);
    const struct ctd_type *contract = ctd_type_at(comparer, CTD_CONTRACT, types[CTD_CONTRACT]);
    const bool is_field = meeting->origin->site->is_field &&
                          meeting->slots == meeting->origin->slots && !meeting->origin->outer;
    if (is_field && ctd_is_record(contract) && !contract->name &&
        !((producer->flags | contract->flags) & CTD_OPAQUE))
        return false;
    if (!listener->are_one(listener, types))
        differ(comparer, meeting, CTD_OTHER_TAG, NULL);
    if (ctd_is_record(contract) && meeting->role != CTD_NAMED && contract->size &&
        has_known_size(producer))
        ctd_compare_size(comparer, meeting->origin, types, meeting->placement == CTD_ARM_TAIL);
    return true;
}

/* A struct that a function takes is named by the way to it: `open(parameter 2).flags`. */
static void compare_inside(struct ctd_comparer *comparer, const struct meeting *meeting)
{
    const uint32_t types[2] = {meeting->slots[0].type, meeting->slots[1].type};
    const uint32_t parameter = meeting->origin->parameter;
    struct ctd_site site = *meeting->origin->site;
    if (parameter) {
        site.parent = meeting->origin->site;
        site.is_field = false;
        site.segment = parameter == CTD_THE_RESULT
                           ? "(result)"
                           : ctd_format(comparer->arena, "(parameter %" PRIu32 ")", parameter);
    }
    if (ctd_type_at(comparer, CTD_CONTRACT, types[CTD_CONTRACT])->kind == CTD_ENUM)
        ctd_compare_enums(comparer, &site, types);
    else
        comparer->compare_records(comparer, &site, types, meeting->placement);
}

static void compare_signatures(struct ctd_comparer *comparer, const struct meeting *meeting)
{
    const struct ctd_origin *outer = meeting->origin;
    const uint32_t types[2] = {meeting->slots[0].type, meeting->slots[1].type};
    const struct ctd_type *const functions[2] = {ctd_type_at(comparer, CTD_PRODUCER, types[0]),
                                                 ctd_type_at(comparer, CTD_CONTRACT, types[1])};
    const bool is_librarys = meeting->role == CTD_ARGUMENT;
    struct ctd_pair *pair = NULL;
    if (!is_librarys && !ctd_pair_open(comparer, outer->site, types, CTD_EMBEDDED, &pair))
        return;
    const bool do_pair = ctd_compare_calls(comparer, outer, meeting->slots, meeting->role);
    for (uint32_t position = 0; position <= (do_pair ? functions[CTD_CONTRACT]->count : 0);
         position++) {
        struct ctd_slot slots[2];
        for (enum ctd_side side = CTD_PRODUCER; side <= CTD_CONTRACT; side++)
            slots[side] = ctd_slot_of_type(
                position
                    ? comparer->tables[side]->members[functions[side]->first + position - 1].type
                    : functions[side]->target);
        const struct ctd_origin origin = {outer->site, slots, position ? position : CTD_THE_RESULT,
                                          outer};
        const enum ctd_role role = !is_librarys ? CTD_EXCHANGED
                                   : position   ? CTD_ARGUMENT
                                                : CTD_RESULT;
        const uint64_t found = comparer->walk.found;
        compare(comparer, &(struct meeting){&origin, slots, CTD_EMBEDDED, role});
        ctd_compare_argument(comparer, &origin, functions, role, comparer->walk.found > found);
    }
    if (pair)
        ctd_pair_close(comparer, pair);
}

static void compare_elements(struct ctd_comparer *comparer, const struct ctd_origin *outer,
                             struct ctd_slot elements[2])
{
    const struct ctd_site site = ctd_site_inside(comparer, outer->site, "[]");
    const struct ctd_origin origin = {&site, elements, outer->parameter, outer};
    bool has_any_type = false;
    for (enum ctd_side side = CTD_PRODUCER; side <= CTD_CONTRACT; side++)
        has_any_type |= ctd_apply_element_options(comparer, site.state, side, &elements[side]);
    if (has_any_type)
        ctd_compare_size(comparer, &origin, (uint32_t[]){elements[0].type, elements[1].type},
                         false);
    else
        compare(comparer, &(struct meeting){&origin, elements, CTD_EMBEDDED, CTD_STORED});
}

/* Returns whether both point to something that can be compared. */
static bool compare_pointers(struct ctd_comparer *comparer, const struct meeting *meeting,
                             const struct ctd_type *producer, const struct ctd_type *contract)
{
    const struct ctd_type *to = ctd_type_at(comparer, CTD_PRODUCER, producer->target);
    const struct ctd_type *from = ctd_type_at(comparer, CTD_CONTRACT, contract->target);
    const uint32_t changed =
        (producer->target_marks ^ contract->target_marks) & (CTD_CONST | CTD_VOLATILE);
    if (changed & producer->target_marks)
        differ(comparer, meeting, CTD_NOW_QUALIFIED, NULL);
    if (changed & contract->target_marks)
        differ(comparer, meeting, CTD_WAS_QUALIFIED, NULL);
    if ((to->kind == CTD_VOID) == (from->kind == CTD_VOID) || ctd_is_unknown(to) ||
        ctd_is_unknown(from))
        return true;
    differ(comparer, meeting, to->kind == CTD_VOID ? CTD_NOW_VOID : CTD_WAS_VOID, NULL);
    return false;
}

/* A lock that writes the element out has no tag to spell it by. */
static const char *length_text(const struct ctd_comparer *comparer, const struct meeting *meeting,
                               const struct ctd_type *producer, const struct ctd_type *contract)
{
    const struct ctd_type *element = ctd_type_at(comparer, CTD_CONTRACT, contract->target);
    return ctd_is_tagged(element) && !element->name && meeting->slots == meeting->origin->slots &&
                   ctd_type_at(comparer, CTD_PRODUCER, producer->target)->name
               ? ctd_format(comparer->arena, "has length %" PRIu64 ", expected %" PRIu64,
                            producer->length, contract->length)
               : NULL;
}

static void compare_targets(struct ctd_comparer *comparer, const struct meeting *meeting)
{
    const struct ctd_slot *slots = meeting->slots;
    const struct ctd_type *producer = ctd_type_at(comparer, CTD_PRODUCER, slots[0].type);
    const struct ctd_type *contract = ctd_type_at(comparer, CTD_CONTRACT, slots[1].type);
    const bool may_lengthen =
        meeting->placement == CTD_ARM_TAIL && !(contract->flags & CTD_FLEXIBLE);
    const bool is_pointer = producer->kind == CTD_POINTER || producer->kind == CTD_MEMBER_POINTER;
    struct ctd_slot targets[2] = {ctd_slot_of_element(comparer->tables[0], &slots[0]),
                                  ctd_slot_of_element(comparer->tables[1], &slots[1])};
    if ((is_pointer && !compare_pointers(comparer, meeting, producer, contract)) ||
        !ctd_descend(comparer, meeting->origin->site))
        return;
    if (producer->kind == CTD_ARRAY && producer->length != contract->length &&
        !(may_lengthen && producer->length > contract->length))
        differ(comparer, meeting, CTD_OTHER_LENGTH,
               length_text(comparer, meeting, producer, contract));
    if (producer->kind == CTD_ARRAY || ((slots[0].marks | slots[1].marks) & CTD_COUNTED))
        compare_elements(comparer, meeting->origin, targets);
    else
        compare(comparer, &(struct meeting){meeting->origin, targets, CTD_OUTERMOST,
                                            is_pointer ? CTD_NAMED : CTD_STORED});
    ctd_ascend(comparer);
}

/* To a listener, a type that is spelled as it was has not changed. An old lock kept only its size.
 */
static void compare_unmodelled(struct ctd_comparer *comparer, const struct meeting *meeting,
                               const struct ctd_type *producer, const struct ctd_type *contract)
{
    const struct ctd_table *const *tables = comparer->tables;
    const bool is_resized = meeting->role != CTD_NAMED && producer->size && contract->size &&
                            producer->size != contract->size;
    const bool is_spelled_alike =
        contract->kind == CTD_UNSUPPORTED &&
        (!contract->alias ||
         (producer->kind == CTD_UNSUPPORTED &&
          (tables[0]->lacks_marks != tables[1]->lacks_marks ||
           !strcmp(ctd_string(tables[0], producer->alias ? producer->alias : producer->name),
                   ctd_string(tables[1], contract->alias)))));
    if (!comparer->check->listener)
        ctd_refuse_unsupported(comparer, meeting->origin->site,
                               (uint32_t[]){meeting->slots[0].type, meeting->slots[1].type});
    else if (is_resized || !is_spelled_alike)
        differ(comparer, meeting, CTD_UNMODELLED, "has changed, and ctdc cannot model its type");
}

static void compare(struct ctd_comparer *comparer, const struct meeting *meeting)
{
    const struct ctd_slot *slots = meeting->slots;
    const struct ctd_type *producer = ctd_type_at(comparer, CTD_PRODUCER, slots[0].type);
    const struct ctd_type *contract = ctd_type_at(comparer, CTD_CONTRACT, slots[1].type);
    if (producer->kind == CTD_UNSUPPORTED || contract->kind == CTD_UNSUPPORTED) {
        compare_unmodelled(comparer, meeting, producer, contract);
        return;
    }
    if (ctd_is_unknown(producer) || ctd_is_unknown(contract)) {
        comparer->compared_a_field = true;
        return;
    }
    const enum ctd_difference_kind kind = ctd_tell_apart(comparer, slots, meeting->role);
    const bool is_reference_now =
        kind == CTD_RESPELT_BITS && producer->kind == CTD_POINTER && contract->kind == CTD_POINTER;
    if (kind)
        differ(comparer, meeting, kind, NULL);
    if (kind && !(is_reference_now && comparer->check->listener)) {
        comparer->compared_a_field |= !ctd_minds(comparer, kind, meeting->role);
    } else if (producer->kind == CTD_FUNCTION) {
        compare_signatures(comparer, meeting);
    } else if (ctd_is_tagged(producer)) {
        if (!(comparer->check->listener ? leave_to_listener : compare_opaque)(comparer, meeting))
            compare_inside(comparer, meeting);
    } else if (producer->target != CTD_NONE) {
        compare_targets(comparer, meeting);
    } else {
        comparer->compared_a_field = true;
    }
}

void ctd_compare_physical(struct ctd_comparer *comparer, const struct ctd_site *site,
                          const struct ctd_slot slots[2], enum ctd_placement placement,
                          enum ctd_role role)
{
    compare(comparer,
            &(struct meeting){&(struct ctd_origin){site, slots, 0, NULL}, slots, placement, role});
}
