/* When the source's bytes already are the destination's, so that a pointer may borrow them or a
 * union be copied without knowing its arm. */
#include "core/convert/converter.h"

#include "core/shape/arms.h"

static const uint32_t byte_orders = CTD_BIG_ENDIAN | CTD_LITTLE_ENDIAN;

static bool same_place(const struct ctd_table *table, uint32_t from, uint32_t to)
{
    if (from == CTD_NONE || to == CTD_NONE)
        return from == to;
    const struct ctd_member *source = &table->members[from];
    const struct ctd_member *destination = &table->members[to];
    return source->offset == destination->offset &&
           ctd_member_width(table, source) == ctd_member_width(table, destination) &&
           (ctd_same_order(table, source->marks, destination->marks) ||
            !ctd_has_byte_order(table, source->type, source->bits));
}

static bool same_flag(const struct ctd_table *table, const struct ctd_step *from,
                      const struct ctd_step *to)
{
    const bool is_arm = ctd_is_tag(table, from->flag);
    if (!same_place(table, from->flag, to->flag) || is_arm != ctd_is_tag(table, to->flag))
        return false;
    return !is_arm || table->members[ctd_arm_enumerator(table, from->member, from->flag)].offset ==
                          table->members[ctd_arm_enumerator(table, to->member, to->flag)].offset;
}

/* Where no plan has paired the fields, as behind a callback, their names must keep their places. */
static bool have_same_layout(struct ctd_converter *converter, uint32_t from, uint32_t to,
                             bool is_paired)
{
    const bool minds_names = !is_paired && !(converter->flags & CTD_BY_POSITION);
    const struct ctd_rule rule = {
        .policy = "layout",
        .flags = CTD_SAME_LAYOUT | CTD_ENDIAN_TYPEDEFS |
                 (minds_names ? converter->flags & CTD_IGNORES_CASE : CTD_ANY_NAMES)};
    const struct ctd_check check = {.shapes = {{converter->table, from}, {converter->table, to}},
                                    .rule = &rule};
    struct ctd_result result;
    if (from == to)
        return true;
    ctd_compare(converter->walk.arena, &check, &result);
    return ctd_report_passes(&result.report);
}

/* A record that is still being judged is assumed to be in place. */
static bool is_record_in_place(struct ctd_converter *converter, const struct ctd_plan *plan)
{
    const struct ctd_record_plan *record = plan->record;
    bool *verdict = ctd_alloc(converter->walk.arena, 1, sizeof *verdict);
    if (!record)
        return true;
    const bool *known = ctd_map_add(&converter->in_place, &plan->record, sizeof(void *), verdict);
    if (known)
        return *known;
    bool holds = *verdict = !record->has_moves;
    for (uint32_t i = 0; i < record->count && holds; i++) {
        const struct ctd_plan *field = record->feeds[i].plan;
        holds = field && field->values[0].step_count == field->values[1].step_count &&
                ctd_is_in_place(converter, field, field->values[0].step_count);
    }
    return *verdict = holds;
}

static bool is_value_in_place(struct ctd_converter *converter, const struct ctd_plan *plan)
{
    const struct ctd_table *table = converter->table;
    const struct ctd_value *values = plan->values;
    const struct ctd_type *from = &table->types[values[0].slot.type];
    const struct ctd_type *to = &table->types[values[1].slot.type];
    if (values[0].form == CTD_FORM_STRUCT || values[0].form == CTD_FORM_UNION)
        return (!plan->record || from->size == to->size) && is_record_in_place(converter, plan);
    if (from->size != to->size || values[0].slot.bits != values[1].slot.bits)
        return false;
    if (values[0].form <= CTD_FORM_ENUM && from->size > 1 &&
        !ctd_same_order(table, values[0].slot.marks, values[1].slot.marks))
        return false;
    if (values[0].form == CTD_FORM_BOOL)
        return from->kind == CTD_BOOL || to->kind != CTD_BOOL;
    if (values[0].form == CTD_FORM_ENUM)
        return ctd_enumerators_keep_values(table, plan);
    if (ctd_is_scalar(&values[0]))
        return !plan->widens;
    if (values[0].form == CTD_FORM_RAW)
        return have_same_layout(converter, values[0].slot.type, values[1].slot.type, false);
    const struct ctd_plan *element = plan->element;
    return from->kind == to->kind && from->length == to->length &&
           same_place(table, values[0].slot.count, values[1].slot.count) &&
           (!element || (element->values[0].step_count == element->values[1].step_count &&
                         ctd_is_in_place(converter, element, element->values[0].step_count)));
}

bool ctd_is_in_place(struct ctd_converter *converter, const struct ctd_plan *plan, uint32_t steps)
{
    const struct ctd_value *values = plan->values;
    for (uint32_t back = 1; back <= steps; back++) {
        const struct ctd_step *from = &values[0].steps[values[0].step_count - back];
        const struct ctd_step *to = &values[1].steps[values[1].step_count - back];
        if (!same_place(converter->table, from->member, to->member) ||
            !same_flag(converter->table, from, to) || from->nullable > to->nullable)
            return false;
    }
    if (values[0].nullable > values[1].nullable ||
        !ctd_walk_descend(&converter->walk, &(struct ctd_site){0}))
        return false;
    const bool holds = is_value_in_place(converter, plan);
    ctd_walk_ascend(&converter->walk);
    return holds;
}

bool ctd_copies_bytes(struct ctd_converter *converter, const struct ctd_copy *copy,
                      const struct ctd_plan *plan, uint32_t steps)
{
    const struct ctd_value *values = plan->values;
    return (copy->kind == CTD_COPY_BYTES || copy->kind == CTD_COPY_SCALAR) && !copy->changes_type &&
           values[0].step_count == steps && values[1].step_count == steps &&
           !((values[0].slot.marks | values[1].slot.marks) & (CTD_VOLATILE | byte_orders)) &&
           ctd_is_in_place(converter, plan, steps);
}

bool ctd_check_borrow(struct ctd_converter *converter, const struct ctd_site *site,
                      const struct ctd_plan *plan, uint32_t steps, struct ctd_object source,
                      struct ctd_object target)
{
    const struct ctd_table *table = converter->table;
    const struct ctd_type *held = &table->types[source.type];
    const bool is_bytes = held->size == 1 && held->kind <= CTD_INT;
    if (held->kind == CTD_FUNCTION) {
        if (!have_same_layout(converter, source.type, target.type, false))
            ctd_walk_report(&converter->walk, site, CTD_FINDING_TYPE,
                            "@ is a callback whose parameters or result have another layout, so "
                            "it would misread them; ignore the field, and write an adapter");
    } else if (source.is_bit_field || (plan && !ctd_is_in_place(converter, plan, steps)) ||
               (!(plan && ctd_is_scalar(&plan->values[0]) && !steps) &&
                !have_same_layout(converter, source.type, target.type, plan)) ||
               (!ctd_same_order(table, source.marks, target.marks) &&
                ctd_has_byte_order(table, source.type, 0)))
        ctd_walk_report(
            &converter->walk, site, CTD_FINDING_TYPE,
            "@ is a pointer, and what it would borrow has another layout, so it would need "
            "memory; hold the value in the struct, or ignore the field and copy it by hand");
    else if (source.align < target.align && held->size)
        ctd_walk_report(
            &converter->walk, site, CTD_FINDING_ALIGN,
            "@ is a pointer, and what it would borrow is packed, so it may be misaligned; "
            "hold the value in the struct");
    else if (source.marks & ~target.marks & (CTD_CONST | CTD_VOLATILE))
        ctd_walk_report(&converter->walk, site, CTD_FINDING_TYPE,
                        "@ would borrow %s data; make it a pointer to %s",
                        source.marks & ~target.marks & CTD_CONST ? "const" : "volatile",
                        source.marks & ~target.marks & CTD_CONST ? "const" : "volatile");
    return source.type != target.type && !is_bytes;
}
