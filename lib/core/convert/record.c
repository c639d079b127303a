/* Plans the copy of a struct or union, field by field. */
#include "core/convert/converter.h"

#include "core/base/ranges.h"
#include "core/shape/arms.h"

/* The fields of the source that take part and lie in one outermost union. */
struct arms {
    struct ctd_ranges all;
    struct ctd_ranges fed;
    uint64_t total_width;
    bool overlap; /* so which of them holds a value is unknown */
    const struct ctd_plan *first_fed;
    struct ctd_map fed_types;
};

struct record {
    struct ctd_converter *converter;
    const struct ctd_site *site;
    const struct ctd_record_plan *plan;
    const struct ctd_object *objects;
    struct ctd_map unions;     /* from a source member, or from the record, to its arms */
    struct ctd_map siblings;   /* from a count or flag of the destination to where it comes from */
    struct ctd_ranges written; /* the destination's union arms that are fed */
};

static uint32_t member_of(const struct ctd_value *value)
{
    return value->steps[0].member;
}

static struct ctd_site site_of(const struct record *record, const char *name, uint32_t from,
                               uint32_t to)
{
    return (struct ctd_site){
        .parent = record->site,
        .segment = name,
        .is_field = true,
        .places = {{record->objects[0].type, from}, {record->objects[1].type, to}},
    };
}

/* Whether a tag says when the source's field is set, so that it is copied like an optional one. */
static bool has_tag(const struct record *record, const struct ctd_plan *plan)
{
    return ctd_is_tag(record->converter->table, plan->values[CTD_PRODUCER].steps[0].flag);
}

/* NULL for a field that is in no union. */
static struct arms *arms_of(struct record *record, uint32_t member)
{
    const struct ctd_table *table = record->converter->table;
    struct ctd_arena *arena = record->unions.arena;
    const struct ctd_member *outermost = &table->members[member];
    if (!(outermost->marks & CTD_IN_UNION))
        return NULL;
    while ((outermost->marks & CTD_IN_UNION) && outermost->parent != CTD_NONE)
        outermost = &table->members[outermost->parent];
    uint32_t *key = ctd_alloc(arena, 1, sizeof *key);
    *key = outermost->marks & CTD_IN_UNION ? CTD_NONE : (uint32_t)(outermost - table->members);
    struct arms *arms = ctd_map_get(&record->unions, key, sizeof *key);
    if (!arms) {
        arms = ctd_alloc(arena, 1, sizeof *arms);
        arms->all.arena = arms->fed.arena = arms->fed_types.arena = arena;
        ctd_map_add(&record->unions, key, sizeof *key, arms);
    }
    return arms;
}

static void note_arm(struct record *record, uint32_t index, const struct ctd_plan *fed)
{
    const struct ctd_table *table = record->converter->table;
    const struct ctd_member *member = &table->members[index];
    struct arms *arms = arms_of(record, index);
    if (!arms || (fed && has_tag(record, fed)))
        return;
    ctd_ranges_add(&arms->all, member->offset, ctd_member_width(table, member));
    arms->total_width += ctd_member_width(table, member);
    if (fed) {
        ctd_ranges_add(&arms->fed, member->offset, ctd_member_width(table, member));
        ctd_map_add(&arms->fed_types, &member->type, sizeof member->type, arms);
        arms->first_fed = arms->first_fed ? arms->first_fed : fed;
    }
}

static void survey_unions(struct record *record)
{
    const struct ctd_table *table = record->converter->table;
    const struct ctd_record_plan *plan = record->plan;
    for (uint32_t i = 0; i < plan->unused_count; i++)
        note_arm(record, plan->unused_members[i], NULL);
    for (uint32_t i = 0; i < plan->count; i++) {
        const struct ctd_member *to = &table->members[member_of(&plan->feeds[i].value)];
        if (!plan->feeds[i].plan)
            continue;
        note_arm(record, member_of(&plan->feeds[i].plan->values[CTD_PRODUCER]),
                 plan->feeds[i].plan);
        if (to->marks & CTD_IN_UNION)
            ctd_ranges_add(&record->written, to->offset, ctd_member_width(table, to));
    }
    ctd_ranges_merge(&record->written);
    for (uint32_t i = 0; i < plan->count; i++) {
        const struct ctd_plan *fed = plan->feeds[i].plan;
        struct arms *arms = fed ? arms_of(record, member_of(&fed->values[CTD_PRODUCER])) : NULL;
        if (!arms || arms->first_fed != fed)
            continue;
        uint64_t covered = 0;
        ctd_ranges_merge(&arms->all);
        ctd_ranges_merge(&arms->fed);
        for (uint32_t j = 0; j < arms->all.count; j++)
            covered += arms->all.items[j].end - arms->all.items[j].start;
        arms->overlap = covered < arms->total_width;
    }
}

static uint64_t shift_of(const struct ctd_table *table, const struct ctd_plan *plan)
{
    return table->members[member_of(&plan->values[1])].offset -
           table->members[member_of(&plan->values[0])].offset;
}

/* Whichever arm holds the value, copying every arm's bytes to the same relative place keeps it. */
static void plan_arm(struct record *record, const struct ctd_site *site, const struct arms *arms,
                     const struct ctd_plan *plan, struct ctd_copy *copy)
{
    const struct ctd_table *table = record->converter->table;
    const struct ctd_value *values = plan->values;
    const uint32_t marks = values[0].slot.marks | values[1].slot.marks;
    if (shift_of(table, plan) != shift_of(table, arms->first_fed) ||
        values[0].step_count != values[1].step_count || values[0].steps[0].flag != CTD_NONE ||
        values[1].steps[0].flag != CTD_NONE || (marks & (CTD_BIG_ENDIAN | CTD_LITTLE_ENDIAN)) ||
        (values[0].step_count == 1 && (marks & CTD_COUNTED)) ||
        !ctd_is_in_place(record->converter, plan, values[0].step_count - 1))
        ctd_walk_report(
            &record->converter->walk, site, CTD_FINDING_TYPE,
            "@ is an arm of a union that differs in the destination, and which arm is set is "
            "unknown; ignore the union and copy it by hand, or ignore its other arms");
    *copy = (struct ctd_copy){.kind = values[0].slot.bits ? CTD_COPY_SCALAR : CTD_COPY_BYTES};
    for (enum ctd_side side = CTD_PRODUCER; side <= CTD_CONTRACT; side++)
        copy->values[side] =
            (struct ctd_value){.slot = ctd_slot_of_member(table, member_of(&values[side])),
                               .steps = {values[side].steps[0]},
                               .step_count = 1};
}

/* An unused arm is harmless only as another name for fed ones: a twin, or a struct of them. */
static void refuse_unused_arms(struct record *record)
{
    const struct ctd_table *table = record->converter->table;
    for (uint32_t i = 0; i < record->plan->unused_count; i++) {
        const uint32_t index = record->plan->unused_members[i];
        const struct ctd_member *member = &table->members[index];
        const struct arms *arms = arms_of(record, index);
        const uint64_t width = ctd_member_width(table, member);
        if (!arms || !ctd_ranges_overlap(&arms->fed, member->offset, width) ||
            (ctd_ranges_hold(&arms->fed, member->offset, width) &&
             (table->types[member->type].kind == CTD_STRUCT ||
              ctd_map_get(&arms->fed_types, &member->type, sizeof member->type))))
            continue;
        const struct ctd_site site =
            site_of(record, ctd_member_name(table, member), index, CTD_NONE);
        ctd_walk_report(
            &record->converter->walk, &site, CTD_FINDING_TYPE,
            "@ feeds nothing, but may be the arm of its union that is set; ignore it if it "
            "never is");
    }
}

/* Fields that share a count or a flag in the destination must agree on what it becomes. `origin` is
 * the source's member, or a number that stands for a constant or for this field alone. */
static void claim_sibling(struct record *record, const struct ctd_site *site,
                          const uint32_t *sibling, uint64_t origin)
{
    if (*sibling == CTD_NONE)
        return;
    uint64_t *claim = ctd_alloc(record->siblings.arena, 1, sizeof *claim);
    *claim = origin;
    const uint64_t *earlier = ctd_map_add(&record->siblings, sibling, sizeof *sibling, claim);
    const struct ctd_table *table = record->converter->table;
    if (earlier && *earlier != origin)
        ctd_walk_report(&record->converter->walk, site, CTD_FINDING_TYPE,
                        "@ shares '%s' with another field, but not in the source; give it its own",
                        ctd_string(table, table->members[*sibling].name));
}

static void claim_siblings(struct record *record, const struct ctd_site *site,
                           const struct ctd_feed *feed)
{
    const uint64_t zero = UINT64_MAX;
    const uint64_t one = UINT64_MAX - 1;
    const uint64_t kept = UINT64_MAX - 2;
    const uint64_t alone = (uint64_t)CTD_NONE + 1 + member_of(&feed->value);
    const struct ctd_value *from = feed->plan ? &feed->plan->values[CTD_PRODUCER] : NULL;
    const bool has_default = ctd_default_member(record->converter->table, &feed->value) != CTD_NONE;
    const bool is_direct =
        from && from->step_count == 1 && !from->nullable && !has_tag(record, feed->plan);
    const bool is_kept = record->converter->flags & CTD_KEEP;
    uint64_t flag = is_kept ? kept : has_default ? one : zero;
    uint64_t count = is_kept ? kept : has_default ? alone : zero;
    if (from) {
        flag = !ctd_can_be_absent(from) ? one : is_direct ? from->steps[0].flag : alone;
        count = is_direct && !ctd_can_be_absent(from) && ctd_value_is_counted(from)
                    ? from->slot.count
                    : alone;
    }
    if (!ctd_is_tag(record->converter->table, feed->value.steps[0].flag))
        claim_sibling(record, site, &feed->value.steps[0].flag, flag);
    if (feed->value.step_count == 1)
        claim_sibling(record, site, &feed->value.slot.count, count);
}

/* Returns false if the field is to be left alone. */
static bool plan_unfed(struct record *record, const struct ctd_site *site,
                       const struct ctd_feed *feed, struct ctd_copy *copy)
{
    const struct ctd_table *table = record->converter->table;
    const struct ctd_member *member = &table->members[member_of(&feed->value)];
    *copy = (struct ctd_copy){.kind = CTD_COPY_FILL, .values = {[CTD_CONTRACT] = feed->value}};
    if ((record->converter->flags & CTD_KEEP) ||
        (!feed->ways[CTD_CONTRACT] && !ctd_is_tag(table, feed->value.steps[0].flag) &&
         ctd_ranges_overlap(&record->written, member->offset, ctd_member_width(table, member))))
        return false;
    if (!feed->value.optional && !member->default_kind)
        ctd_walk_report(
            &record->converter->walk, site, CTD_FINDING_MISSING,
            "nothing feeds field '%s'; give it a default, make it optional, or ignore it",
            ctd_site_path(record->siblings.arena, site));
    else if ((member->marks |
              ctd_object_at(table, record->objects[CTD_CONTRACT], feed->ways[CTD_CONTRACT]).marks) &
             CTD_CONST)
        ctd_walk_report(&record->converter->walk, site, CTD_FINDING_TYPE,
                        "@ is const in the destination; drop the const, or ignore the field");
    return true;
}

void ctd_plan_record_copy(struct ctd_converter *converter, const struct ctd_site *site,
                          const struct ctd_plan *plan, const struct ctd_object objects[2],
                          struct ctd_copy *copy)
{
    struct ctd_arena *arena = converter->walk.arena;
    const struct ctd_table *table = converter->table;
    const struct ctd_type *from = &table->types[objects[CTD_PRODUCER].type];
    const struct ctd_type *to = &table->types[objects[CTD_CONTRACT].type];
    struct record record = {
        converter,       site, plan->record, objects, {.arena = arena}, {.arena = arena},
        {.arena = arena}};
    /* One block copy will do if it writes nothing that the fields would leave alone. */
    bool is_block = from->size == to->size && plan->record->count == to->count &&
                    !plan->record->has_moves &&
                    !((objects[0].marks | objects[1].marks) & CTD_VOLATILE);
    bool holds_bool = false;
    survey_unions(&record);
    copy->kind = CTD_COPY_RECORD;
    copy->parts = ctd_alloc(arena, plan->record->count, sizeof *copy->parts);
    for (uint32_t i = 0; i < plan->record->count; i++) {
        const struct ctd_feed *feed = &plan->record->feeds[i];
        const uint32_t source =
            feed->plan ? member_of(&feed->plan->values[CTD_PRODUCER]) : CTD_NONE;
        const struct ctd_site field =
            site_of(&record, ctd_feed_path(arena, table, feed), source, member_of(&feed->value));
        const struct ctd_object starts[2] = {ctd_object_at(table, objects[0], feed->ways[0]),
                                             ctd_object_at(table, objects[1], feed->ways[1])};
        const struct arms *arms = feed->plan ? arms_of(&record, source) : NULL;
        struct ctd_copy *part = &copy->parts[copy->count++];
        claim_siblings(&record, &field, feed);
        if (!feed->plan)
            copy->count -= !plan_unfed(&record, &field, feed, part);
        else if (arms && arms->overlap && !has_tag(&record, feed->plan))
            plan_arm(&record, &field, arms, feed->plan, part);
        else
            converter->plan_copy(converter, &field, feed->plan, starts, part);
        memcpy(part->ways, feed->ways, sizeof part->ways);
        is_block = is_block && feed->plan && ctd_copies_bytes(converter, part, feed->plan, 1);
        holds_bool |= part->checked != NULL;
    }
    refuse_unused_arms(&record);
    if (is_block)
        ctd_copy_verbatim(converter, copy, CTD_COPY_BYTES, holds_bool);
}
