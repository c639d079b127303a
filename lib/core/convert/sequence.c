/* Plans the copy of a string, list or map. An array is filled; a pointer borrows. */
#include "core/convert/converter.h"

#include "core/shape/defaults.h"

static struct ctd_object element_of(const struct ctd_table *table, struct ctd_object sequence)
{
    const struct ctd_type *type = &table->types[sequence.type];
    if (type->kind == CTD_POINTER)
        return ctd_object_step(table, sequence, &(struct ctd_step){CTD_NONE, CTD_NONE, false});
    const uint64_t offsets = table->types[type->target].size | sequence.align;
    return (struct ctd_object){type->target, sequence.marks, (uint32_t)(offsets & (0 - offsets)),
                               false};
}

/* Whether the destination's count can hold any length that the source can have. */
static bool count_holds(const struct ctd_table *table, const struct ctd_value values[2])
{
    const struct ctd_slot count = ctd_slot_of_member(table, values[CTD_CONTRACT].slot.count);
    const struct ctd_int_range range = ctd_slot_range(table, &count);
    const uint64_t bound = ctd_value_bound(table, &values[CTD_PRODUCER]);
    if (bound && ctd_integer_fits((struct ctd_integer){bound, false}, range))
        return true;
    /* No object is larger than half of the address space. */
    const uint64_t pointer_bits = table->types[values[CTD_CONTRACT].slot.type].size * 8;
    if (!bound && range.bits >= pointer_bits)
        return true;
    if (!ctd_value_is_counted(&values[CTD_PRODUCER]))
        return false;
    const struct ctd_slot source = ctd_slot_of_member(table, values[CTD_PRODUCER].slot.count);
    const struct ctd_int_range lengths = ctd_slot_range(table, &source);
    return ctd_range_holds(range, (struct ctd_int_range){lengths.bits - lengths.is_signed, false});
}

/* Under `narrow`, the destination's array or its count may hold less than the source has. */
static void find_room(const struct ctd_table *table, const struct ctd_value values[2],
                      struct ctd_copy *copy)
{
    const struct ctd_value *to = &values[CTD_CONTRACT];
    const uint64_t most = ctd_value_bound(table, &values[CTD_PRODUCER]);
    const uint64_t bound = ctd_value_bound(table, to);
    copy->room = UINT64_MAX;
    if (bound && (!most || most > bound))
        copy->room = bound - (to->form == CTD_FORM_STRING && !ctd_value_is_counted(to));
    if (ctd_value_is_counted(to) && !count_holds(table, values)) {
        const struct ctd_slot count = ctd_slot_of_member(table, to->slot.count);
        const struct ctd_int_range range = ctd_slot_range(table, &count);
        const uint32_t bits = range.bits - range.is_signed;
        if (bits < 64 && copy->room >> bits)
            copy->room = (UINT64_C(1) << bits) - 1;
    }
    copy->may_overflow = copy->room != UINT64_MAX;
}

static bool rules_out_zero(const struct ctd_converter *converter, const struct ctd_value *list)
{
    const struct ctd_table *table = converter->table;
    const struct ctd_note *range = ctd_value_note(table, list, CTD_NOTE_RANGE);
    const struct ctd_value number = ctd_innermost(table, list);
    if (!range || !ctd_can_have_range(table, &number))
        return false;
    const struct ctd_limits limits =
        ctd_range_limits(converter->walk.arena, table, range, table, &number);
    return limits.is_real ? !ctd_limits_hold_real(&limits, 0)
                          : !ctd_limits_hold(&limits, ctd_int128_of(0, false));
}

/* Of an array with no count, all of whose elements are values. */
static const char *resizing_problem(const struct ctd_converter *converter,
                                    const struct ctd_plan *plan, const struct ctd_copy *copy)
{
    const struct ctd_table *table = converter->table;
    const struct ctd_value *to = &plan->values[CTD_CONTRACT];
    const struct ctd_value *element = plan->element ? plan->element->values : NULL;
    if (!element || !ctd_is_fixed_list(table, &plan->values[CTD_PRODUCER]))
        return NULL;
    if (copy->may_overflow && (ctd_value_is_counted(to) || element->form > CTD_FORM_ENUM ||
                               element->step_count || table->types[element->slot.type].size > 8))
        return "is shorter in the destination, and would always lose elements; ignore it, and copy "
               "it by hand";
    if (ctd_is_fixed_list(table, to) && !(converter->flags & CTD_KEEP) &&
        ctd_value_bound(table, to) > ctd_value_bound(table, &plan->values[CTD_PRODUCER]) &&
        ctd_default_member(table, to) == CTD_NONE && rules_out_zero(converter, to))
        return "has new elements, and zero is outside their range; give it a default";
    return NULL;
}

static const char *length_problem(const struct ctd_converter *converter,
                                  const struct ctd_value values[2])
{
    const struct ctd_table *table = converter->table;
    const struct ctd_type *from = &table->types[values[CTD_PRODUCER].slot.type];
    const struct ctd_type *to = &table->types[values[CTD_CONTRACT].slot.type];
    const bool is_string = values[CTD_CONTRACT].form == CTD_FORM_STRING;
    const bool from_is_counted = ctd_value_is_counted(&values[CTD_PRODUCER]);
    if (to->flags & CTD_FLEXIBLE)
        return "is a flexible array, and would need memory; ignore it, and copy it by hand";
    if (!is_string && !from_is_counted && (from->flags & CTD_FLEXIBLE))
        return "has no known length in the source; mark it with CTDC_COUNTED_BY";
    if (ctd_value_is_counted(&values[CTD_CONTRACT]))
        return count_holds(table, values) || (converter->flags & CTD_NARROW)
                   ? NULL
                   : "may be longer than the destination's count can say; widen that count";
    if (from_is_counted && !is_string)
        return "would lose its count; give the destination one with CTDC_COUNTED_BY";
    if (from_is_counted && to->kind == CTD_POINTER)
        return "is counted, so it may have no terminator to borrow; give the destination a count";
    return NULL;
}

void ctd_plan_sequence_copy(struct ctd_converter *converter, const struct ctd_site *site,
                            const struct ctd_plan *plan, const struct ctd_object objects[2],
                            struct ctd_copy *copy)
{
    const struct ctd_table *table = converter->table;
    const struct ctd_type *from = &table->types[objects[CTD_PRODUCER].type];
    const struct ctd_type *to = &table->types[objects[CTD_CONTRACT].type];
    const struct ctd_object elements[2] = {element_of(table, objects[0]),
                                           element_of(table, objects[1])};
    const struct ctd_plan *element = plan->element;
    const char *problem = length_problem(converter, plan->values);
    copy->kind = CTD_COPY_SEQUENCE;
    find_room(table, plan->values, copy);
    problem = problem ? problem : resizing_problem(converter, plan, copy);
    if (problem) {
        ctd_walk_report(&converter->walk, site, CTD_FINDING_CAPACITY, "@ %s", problem);
        return;
    }
    if (to->kind == CTD_POINTER) {
        const uint32_t steps = element ? element->values[CTD_CONTRACT].step_count : 0;
        if (element && element->values[CTD_PRODUCER].step_count != steps)
            ctd_walk_report(
                &converter->walk, site, CTD_FINDING_TYPE,
                "@ is a pointer, and the elements that it would borrow are held another way, "
                "so it would need memory; make it an array, or ignore it");
        else
            copy->changes_type =
                ctd_check_borrow(converter, site, element, steps, elements[0], elements[1]);
        return;
    }
    if (element) {
        const struct ctd_site inside = {
            .parent = site, .segment = "[]", .places = {site->places[0], site->places[1]}};
        copy->parts = ctd_alloc(converter->walk.arena, 1, sizeof *copy->parts);
        copy->count = 1;
        converter->plan_copy(converter, &inside, element, elements, copy->parts);
        if (((elements[0].marks | elements[1].marks) & CTD_VOLATILE) ||
            !ctd_copies_bytes(converter, copy->parts, element, 0))
            return;
    }
    const bool is_block = from->kind == CTD_ARRAY && from->size == to->size &&
                          from->length == to->length && !ctd_value_is_counted(&plan->values[0]) &&
                          !ctd_value_is_counted(&plan->values[1]);
    ctd_copy_verbatim(converter, copy, is_block ? CTD_COPY_BYTES : CTD_COPY_SEQUENCE,
                      element && copy->parts->checked);
}
