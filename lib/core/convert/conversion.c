/* Plans the copy of one value, and refuses any that could lose something. */
#include "core/convert/conversion.h"

#include "core/convert/converter.h"
#include "core/shape/defaults.h"

enum {
    /* Embedded structs are copied in line, and their number can multiply. */
    MOST_COPIES = 200000
};

const char *ctd_conversion_rule_problem(const struct ctd_rule *rule)
{
    if (!(rule->flags & CTD_STRUCTURAL))
        return "needs a structural policy, such as 'exact' or 'backward'";
    if (rule->flags & CTD_ACCEPTS_ALL)
        return "cannot use 'full', which says nothing of what feeds a field; use "
               "'backward'";
    return rule->flags & CTD_WARN ? "cannot use 'warn': it has no copy to make on drift" : NULL;
}

/* Returns the marks of all that the steps pass through. */
static uint32_t follow(const struct ctd_table *table, const struct ctd_value *value,
                       struct ctd_object *object)
{
    uint32_t passed = 0;
    for (uint32_t i = 0; i < value->step_count; i++) {
        passed |= object->marks;
        *object = ctd_object_step(table, *object, &value->steps[i]);
    }
    return passed;
}

static struct ctd_integer value_of(const struct ctd_member *enumerator)
{
    const bool is_negative = enumerator->marks & CTD_NEGATIVE;
    return (struct ctd_integer){is_negative ? 0 - enumerator->offset : enumerator->offset,
                                is_negative};
}

/* All its bits, if each enumerator is one bit or none; else 0. With fewer than three, the values
 * could as well be counting. */
static uint64_t flags_of(const struct ctd_table *table, const struct ctd_type *type)
{
    uint64_t all = 0;
    for (uint32_t i = 0; i < type->count; i++) {
        const uint64_t value = table->members[type->first + i].offset;
        if (value & (value - 1))
            return 0;
        all |= value;
    }
    const uint64_t but_lowest = all & (all - 1);
    return but_lowest & (but_lowest - 1) ? all : 0;
}

static void plan_enum(struct ctd_converter *converter, const struct ctd_site *site,
                      const struct ctd_plan *plan, struct ctd_copy *copy)
{
    const struct ctd_table *table = converter->table;
    const struct ctd_type *from = &table->types[plan->values[CTD_PRODUCER].slot.type];
    const struct ctd_type *to = &table->types[plan->values[CTD_CONTRACT].slot.type];
    const struct ctd_int_range from_range = ctd_slot_range(table, &plan->values[0].slot);
    const struct ctd_int_range range = ctd_slot_range(table, &plan->values[1].slot);
    struct ctd_map seen = {.arena = converter->walk.arena};
    /* Sets of flags hold values that no one enumerator has, so like enums copy any value. */
    copy->kind = CTD_COPY_SCALAR;
    if (from->count == to->count && ctd_enumerators_keep_values(table, plan) &&
        ctd_range_holds(range, from_range))
        return;
    copy->kind = CTD_COPY_ENUM;
    if (ctd_enumerators_keep_values(table, plan) &&
        ctd_integer_fits((struct ctd_integer){flags_of(table, from), false}, range))
        copy->flags = flags_of(table, from);
    copy->cases = ctd_alloc(seen.arena, from->count, sizeof *copy->cases);
    for (uint32_t i = 0; i < from->count; i++) {
        const struct ctd_member *source = &table->members[from->first + i];
        struct ctd_enum_case *next = &copy->cases[copy->count];
        *next = (struct ctd_enum_case){from->first + i, plan->enumerators->targets[i]};
        if (next->to == CTD_NONE || !ctd_integer_fits(value_of(source), from_range))
            continue;
        const struct ctd_enum_case *alias =
            ctd_map_add(&seen, &source->offset, sizeof source->offset, next);
        if (alias && table->members[alias->to].offset != table->members[next->to].offset)
            ctd_walk_report(
                &converter->walk, site, CTD_FINDING_ENUM,
                "@: '%s' and '%s' are one value in the source, but two in the destination; "
                "ignore one of them",
                ctd_string(table, table->members[alias->from].name),
                ctd_string(table, source->name));
        const bool fits = ctd_integer_fits(value_of(&table->members[next->to]), range);
        if (!fits && !(converter->flags & CTD_NARROW))
            ctd_walk_report(&converter->walk, site, CTD_FINDING_CAPACITY,
                            "@ is too narrow a bit-field for '%s'; widen it",
                            ctd_string(table, table->members[next->to].name));
        copy->count += !alias && fits;
    }
}

static uint32_t first_pointer_step(const struct ctd_value *value)
{
    uint32_t step = 0;
    while (step < value->step_count && value->steps[step].member != CTD_NONE)
        step++;
    return step;
}

/* Cuts both values short at the destination's pointer. False if the source has too few steps. */
static bool stop_at_pointer(struct ctd_copy *copy, uint32_t *inside)
{
    struct ctd_value *from = &copy->values[CTD_PRODUCER];
    struct ctd_value *to = &copy->values[CTD_CONTRACT];
    const uint32_t pointer = first_pointer_step(to);
    *inside = to->step_count - pointer - 1;
    if (*inside > from->step_count)
        return false;
    copy->kind = CTD_COPY_ADDRESS;
    from->step_count -= *inside;
    from->nullable = false;
    to->step_count = pointer;
    to->nullable = to->steps[pointer].nullable;
    return true;
}

static void plan_value(struct ctd_converter *converter, const struct ctd_site *site,
                       const struct ctd_plan *plan, const struct ctd_object objects[2],
                       struct ctd_copy *copy)
{
    const struct ctd_table *table = converter->table;
    const struct ctd_type *from = &table->types[objects[CTD_PRODUCER].type];
    const struct ctd_type *to = &table->types[objects[CTD_CONTRACT].type];
    const struct ctd_step through = {CTD_NONE, CTD_NONE, false};
    copy->kind = plan->narrows ? CTD_COPY_NARROW : CTD_COPY_SCALAR;
    switch (plan->values[CTD_CONTRACT].form) {
    case CTD_FORM_BOOL:
        copy->kind = CTD_COPY_BOOL;
        if (from->kind == CTD_BOOL && to->kind == CTD_BOOL)
            ctd_copy_verbatim(converter, copy, CTD_COPY_SCALAR,
                              !objects[CTD_PRODUCER].is_bit_field);
        break;
    case CTD_FORM_LOGICAL:
        copy->kind = to->detail == CTD_DECIMAL ? CTD_COPY_BYTES : copy->kind;
        break;
    case CTD_FORM_RAW:
        if (to->kind == CTD_POINTER)
            copy->changes_type = ctd_check_borrow(converter, site, NULL, 0,
                                                  ctd_object_step(table, objects[0], &through),
                                                  ctd_object_step(table, objects[1], &through));
        break;
    case CTD_FORM_STRING:
    case CTD_FORM_LIST:
    case CTD_FORM_MAP:
        ctd_plan_sequence_copy(converter, site, plan, objects, copy);
        break;
    case CTD_FORM_ENUM:
    case CTD_FORM_STRUCT:
    case CTD_FORM_UNION:
        if (from->flags & CTD_OPAQUE)
            ctd_walk_report(&converter->walk, site, CTD_FINDING_TYPE,
                            "@ points to an incomplete type; define it before this call");
        else if (to->kind == CTD_ENUM)
            plan_enum(converter, site, plan, copy);
        else
            ctd_plan_record_copy(converter, site, plan, objects, copy);
        break;
    default:
        break;
    }
}

static bool is_atomic_aggregate(const struct ctd_table *table, struct ctd_object object)
{
    const struct ctd_type *type = &table->types[object.type];
    return (object.marks & CTD_ATOMIC) && type->kind != CTD_ARRAY &&
           (ctd_is_record(type) || type->size > 8);
}

static void plan_copy(struct ctd_converter *converter, const struct ctd_site *site,
                      const struct ctd_plan *plan, const struct ctd_object starts[2],
                      struct ctd_copy *copy)
{
    struct ctd_walk *walk = &converter->walk;
    const struct ctd_table *table = converter->table;
    struct ctd_object objects[2] = {starts[0], starts[1]};
    const bool borrows = first_pointer_step(&plan->values[1]) < plan->values[1].step_count;
    uint32_t inside = 0;
    *copy = (struct ctd_copy){.values = {plan->values[0], plan->values[1]}};
    if (++converter->copies > MOST_COPIES && !walk->gave_up)
        ctd_walk_give_up(walk, site, "the conversion would take more than 200000 assignments");
    if (!ctd_walk_descend(walk, site))
        return;
    const bool is_reachable = !borrows || stop_at_pointer(copy, &inside);
    const uint32_t passed =
        follow(table, &copy->values[0], &objects[0]) | follow(table, &copy->values[1], &objects[1]);

    if (!is_reachable)
        ctd_walk_report(
            walk, site, CTD_FINDING_TYPE,
            "@ points to a container that the source lacks, and would need memory; embed it");
    else if (objects[CTD_CONTRACT].marks & CTD_CONST)
        ctd_walk_report(walk, site, CTD_FINDING_TYPE,
                        "@ is const in the destination; drop the const, or ignore the field");
    else if (is_atomic_aggregate(table, objects[0]) || is_atomic_aggregate(table, objects[1]) ||
             (passed & CTD_ATOMIC))
        ctd_walk_report(
            walk, site, CTD_FINDING_UNSUPPORTED,
            "@ is atomic and no scalar of up to 8 bytes; ignore it, and copy it by hand");
    else if (((passed | objects[0].marks | objects[1].marks) & CTD_MANAGED) && !borrows)
        ctd_walk_report(walk, site, CTD_FINDING_UNSUPPORTED,
                        "@ has its own copy or destructor, which a conversion would bypass");
    else if (ctd_can_be_absent(&copy->values[0]) && !ctd_can_be_absent(&copy->values[1]) &&
             ctd_default_member(table, &copy->values[1]) == CTD_NONE)
        ctd_walk_report(
            walk, site, CTD_FINDING_OPTIONAL,
            "@ may be absent, which the destination cannot say; give it a default, or a "
            "flag with CTDC_PRESENT_IF");
    else if (borrows)
        copy->changes_type = ctd_check_borrow(
            converter, site, plan, inside, objects[0],
            ctd_object_step(table, objects[1], &(struct ctd_step){CTD_NONE, CTD_NONE, false}));
    else
        plan_value(converter, site, plan, objects, copy);
    ctd_walk_ascend(walk);
}

const struct ctd_conversion_plan *ctd_plan_conversion(struct ctd_arena *arena,
                                                      const struct ctd_conversion *conversion,
                                                      struct ctd_report *report)
{
    struct ctd_check check = conversion->check;
    const struct ctd_table *table = check.shapes[CTD_PRODUCER].table;
    const uint32_t types[2] = {check.shapes[0].type, check.shapes[1].type};
    struct ctd_result result;
    struct ctd_rule rule = *check.rule;
    rule.flags |= CTD_CONVERTS;
    check.rule = &rule;
    check.wants_plan = true;
    ctd_compare(arena, &check, &result);
    *report = result.report;
    if (!ctd_report_passes(report))
        return NULL;

    struct ctd_converter converter = {
        .walk = {.arena = arena, .report = report},
        .plan_copy = plan_copy,
        .table = table,
        .flags = rule.flags,
        .in_place = {.arena = arena},
    };
    const struct ctd_object objects[2] = {
        {types[0], conversion->source_marks, table->types[types[0]].align, false},
        {types[1], conversion->destination_marks, table->types[types[1]].align, false},
    };
    const struct ctd_site root = {.places = {{types[0], CTD_NONE}, {types[1], CTD_NONE}}};
    struct ctd_conversion_plan *plan = ctd_alloc(arena, 1, sizeof *plan);
    plan->keeps = rule.flags & CTD_KEEP;
    plan_copy(&converter, &root, result.plan, objects, &plan->copy);
    if (ctd_report_passes(report))
        plan->inspection =
            ctd_plan_inspection(&converter, &root, result.plan, conversion->inspected);
    return ctd_report_passes(report) ? plan : NULL;
}
