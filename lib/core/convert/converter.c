/* What the parts of the conversion planner share. */
#include "core/convert/converter.h"

struct ctd_object ctd_object_step(const struct ctd_table *table, struct ctd_object object,
                                  const struct ctd_step *step)
{
    const struct ctd_type *type = &table->types[object.type];
    if (step->member == CTD_NONE)
        return (struct ctd_object){type->target, type->target_marks,
                                   table->types[type->target].align, false};
    const struct ctd_member *member = &table->members[step->member];
    const uint64_t offsets = member->offset / 8 | object.align;
    return (struct ctd_object){member->type,
                               member->marks | (object.marks & (CTD_CONST | CTD_VOLATILE)),
                               (uint32_t)(offsets & (0 - offsets)), member->bits};
}

bool ctd_enumerators_keep_values(const struct ctd_table *table, const struct ctd_plan *plan)
{
    const struct ctd_type *from = &table->types[plan->values[CTD_PRODUCER].slot.type];
    for (uint32_t i = 0; plan->enumerators && i < from->count; i++) {
        const uint32_t to = plan->enumerators->targets[i];
        const struct ctd_member *member = &table->members[from->first + i];
        if (to == CTD_NONE || table->members[to].offset != member->offset ||
            table->members[to].marks != member->marks)
            return false;
    }
    return true;
}
