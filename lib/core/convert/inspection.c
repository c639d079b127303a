/* Plans the inspection of each field that something feeds. A default keeps its rules already. */
#include "core/convert/converter.h"

enum {
    MOST_INSPECTIONS = 200000
};

/* The structs on the way to a value. */
struct ancestor {
    const struct ancestor *parent;
    const struct ctd_record_plan *record;
};

struct planning {
    struct ctd_walk *walk;
    const struct ctd_table *table;
    enum ctd_side side;
    uint32_t count;
};

static bool has_limits(const struct ctd_table *table, const struct ctd_value *value)
{
    return ctd_value_note(table, value, CTD_NOTE_RANGE) ||
           ctd_value_note(table, value, CTD_NOTE_LENGTH);
}

static bool leads_to_limits(const struct ctd_table *table, const struct ctd_plan *plan,
                            struct ctd_map *seen)
{
    if (!plan)
        return false;
    if (has_limits(table, &plan->values[CTD_CONTRACT]) ||
        leads_to_limits(table, plan->element, seen))
        return true;
    if (!plan->record || ctd_map_add(seen, (const void *)&plan->record, sizeof(void *), seen))
        return false;
    for (uint32_t i = 0; i < plan->record->count; i++)
        if (leads_to_limits(table, plan->record->feeds[i].plan, seen))
            return true;
    return false;
}

static const struct ctd_limits *kept(struct ctd_arena *arena, struct ctd_limits limits)
{
    struct ctd_limits *copy = ctd_alloc_raw(arena, 1, sizeof *copy);
    *copy = limits;
    return copy;
}

static struct ctd_inspection *inspect(struct planning *planning, const struct ctd_site *site,
                                      const struct ctd_plan *plan, const struct ctd_note *handed,
                                      const struct ancestor *parent);

static bool is_untagged_arm(const struct ctd_table *table, const struct ctd_plan *owner,
                            const struct ctd_step *step)
{
    return step->flag == CTD_NONE && (owner->values[CTD_CONTRACT].form == CTD_FORM_UNION ||
                                      (table->members[step->member].marks & CTD_IN_UNION));
}

static struct ctd_inspection *inspect_fields(struct planning *planning, const struct ctd_site *site,
                                             const struct ctd_plan *plan,
                                             const struct ancestor *parent)
{
    const struct ancestor self = {parent, plan->record};
    struct ctd_inspection *first = NULL;
    struct ctd_inspection **end = &first;
    while (parent && parent->record != plan->record)
        parent = parent->parent;
    if (parent)
        ctd_walk_report(planning->walk, site, CTD_FINDING_UNSUPPORTED,
                        "@ leads back to its own type, so a conversion cannot check all its value "
                        "rules; ignore it, and copy it by hand");
    for (uint32_t i = 0; !parent && i < plan->record->count; i++) {
        const struct ctd_feed *feed = &plan->record->feeds[i];
        const struct ctd_site field = {
            .parent = site,
            .segment = ctd_feed_path(planning->walk->arena, planning->table, feed),
            .is_field = true,
            .places = {site->places[0], site->places[1]}};
        *end = inspect(planning, &field, feed->plan, NULL, &self);
        if (*end && !feed->ways[CTD_CONTRACT] &&
            is_untagged_arm(planning->table, plan, feed->value.steps))
            ctd_walk_report(planning->walk, &field, CTD_FINDING_UNSUPPORTED,
                            "@ has a value rule, but is an arm of a union, and which arm is set is "
                            "unknown; give it a tag with CTDC_PRESENT_IF");
        if (*end)
            (*end)->way = feed->ways[planning->side];
        end = *end ? &(*end)->next : end;
    }
    return first;
}

/* A list hands its range on to its elements. */
static struct ctd_inspection *inspect(struct planning *planning, const struct ctd_site *site,
                                      const struct ctd_plan *plan, const struct ctd_note *handed,
                                      const struct ancestor *parent)
{
    const struct ctd_table *table = planning->table;
    struct ctd_walk *walk = planning->walk;
    if (!handed && !leads_to_limits(table, plan, &(struct ctd_map){.arena = walk->arena}))
        return NULL;
    if (++planning->count > MOST_INSPECTIONS && !walk->gave_up)
        ctd_walk_give_up(walk, site, "the conversion would check more than 200000 value rules");
    if (!ctd_walk_descend(walk, site))
        return NULL;
    struct ctd_inspection *inspection = ctd_alloc(walk->arena, 1, sizeof *inspection);
    struct ctd_value *value = &inspection->value;
    const struct ctd_value *ruled = &plan->values[CTD_CONTRACT];
    *value = plan->values[planning->side];
    /* An optional pointer that a plain one feeds was compared as a pointer. */
    if (value->form == CTD_FORM_RAW && value->step_count && value->steps[0].member != CTD_NONE) {
        const struct ctd_slot field = ctd_slot_of_member(table, value->steps[0].member);
        ctd_value_of(table, &field, value);
    }
    const struct ctd_note *range = handed ? handed : ctd_value_note(table, ruled, CTD_NOTE_RANGE);
    const struct ctd_note *length = ctd_value_note(table, ruled, CTD_NOTE_LENGTH);
    const struct ctd_site element = {
        .parent = site, .segment = "[]", .places = {site->places[0], site->places[1]}};
    if (length && ctd_is_sequence(value))
        inspection->length = kept(walk->arena, ctd_length_limits(table, length));
    if (range && ctd_can_have_range(table, value))
        inspection->range =
            kept(walk->arena, ctd_range_limits(walk->arena, table, range, table, value));
    else if (plan->element)
        inspection->first = inspect(planning, &element, plan->element, range, parent);
    else if (plan->record)
        inspection->first = inspect_fields(planning, site, plan, parent);
    else if (range || !inspection->length)
        ctd_walk_report(walk, site, CTD_FINDING_UNSUPPORTED,
                        "@ is %s under this rule, which does not suit its value rules",
                        ctd_value_text(walk->arena, table, value));
    ctd_walk_ascend(walk);
    return inspection;
}

const struct ctd_inspection *ctd_plan_inspection(struct ctd_converter *converter,
                                                 const struct ctd_site *site,
                                                 const struct ctd_plan *plan, enum ctd_side side)
{
    struct planning planning = {&converter->walk, converter->table, side, 0};
    return converter->table->note_count ? inspect(&planning, site, plan, NULL, NULL) : NULL;
}
