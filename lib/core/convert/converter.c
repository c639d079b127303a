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

struct ctd_object ctd_object_at(const struct ctd_table *table, struct ctd_object object,
                                const struct ctd_way *way)
{
    return way ? ctd_object_step(table, ctd_object_at(table, object, way->outer),
                                 &(struct ctd_step){way->member, CTD_NONE, false})
               : object;
}

const char *ctd_feed_path(struct ctd_arena *arena, const struct ctd_table *table,
                          const struct ctd_feed *feed)
{
    const char *path = feed->name;
    for (const struct ctd_way *way = feed->ways[CTD_CONTRACT]; way; way = way->outer)
        path = ctd_path_join(arena, ctd_member_name(table, &table->members[way->member]), path);
    return path;
}

bool ctd_same_order(const struct ctd_table *table, uint32_t left, uint32_t right)
{
    return ctd_is_big_endian_value(table, left) == ctd_is_big_endian_value(table, right);
}

void ctd_copy_verbatim(struct ctd_converter *converter, struct ctd_copy *copy,
                       enum ctd_copy_kind kind, bool holds_bool)
{
    if (holds_bool) {
        struct ctd_copy *checked = ctd_alloc_raw(converter->walk.arena, 1, sizeof *checked);
        *checked = *copy;
        copy->checked = checked;
    }
    copy->kind = kind;
    copy->count = 0;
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
