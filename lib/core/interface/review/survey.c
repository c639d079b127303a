/* Pairs the fields of two releases of a struct or union by name. */
#include "core/interface/review/survey.h"

#include "core/interface/model/name_words.h"
#include "core/interface/review/retype.h"

#include <string.h>

struct surveyor {
    struct ctd_reviewer *reviewer;
    struct ctd_survey *survey;
    struct ctd_breaks *breaks;
};

/* One struct or union on each side: the outermost, or one that is embedded. */
struct level {
    uint32_t types[2];
    uint64_t bases[2];
    const char *path;  /* empty for the outermost */
    const char *owner; /* how idioms name it; or NULL */
    bool is_in_union;
};

static void survey_level(const struct surveyor *surveyor, const struct level *level);

static const struct ctd_table *table_of(const struct surveyor *surveyor, enum ctd_side side)
{
    return surveyor->reviewer->sides[side]->table;
}

static struct ctd_surveyed describe(const struct surveyor *surveyor, const struct level *level,
                                    const struct ctd_member *now, const struct ctd_member *was)
{
    struct ctd_surveyed field = {.members = {now, was}, .is_in_union = level->is_in_union};
    for (enum ctd_side side = CTD_PRODUCER; side <= CTD_CONTRACT; side++) {
        const struct ctd_member *member = field.members[side];
        if (!member)
            continue;
        const struct ctd_table *table = table_of(surveyor, side);
        field.path =
            ctd_path_join(surveyor->reviewer->arena, level->path, ctd_string(table, member->name));
        field.offsets[side] = level->bases[side] + member->offset;
        field.widths[side] = ctd_member_width(table, member);
        field.is_in_union |= (member->marks & CTD_IN_UNION) != 0;
    }
    return field;
}

static void note(const struct surveyor *surveyor, struct ctd_surveyed field, enum ctd_fate fate)
{
    struct ctd_survey *survey = surveyor->survey;
    field.fate = fate;
    CTD_PUSH(surveyor->reviewer->arena, survey->fields, survey->count, survey->capacity, field);
}

static void report(const struct surveyor *surveyor, const struct ctd_surveyed *field,
                   struct ctd_break *added)
{
    if (!added)
        return;
    added->path = field->path;
    added->member = (uint32_t)(field->members[0] - table_of(surveyor, CTD_PRODUCER)->members);
    added->is_shared = added->change && added->impact == CTD_SOURCE;
}

static void survey_bit_field(const struct surveyor *surveyor, const struct ctd_surveyed *field)
{
    const struct ctd_type *now = &table_of(surveyor, 0)->types[field->members[0]->type];
    const struct ctd_type *was = &table_of(surveyor, 1)->types[field->members[1]->type];
    if (field->widths[0] != field->widths[1])
        note(surveyor, *field, CTD_RESIZED);
    else if (now->kind != CTD_ENUM && was->kind != CTD_ENUM && field->widths[0] > 1 &&
             ((now->flags ^ was->flags) & CTD_SIGNED))
        report(surveyor, field,
               ctd_add_break(surveyor->reviewer->arena, surveyor->breaks, CTD_FINDING_TYPE,
                             CTD_BINARY, "bit-field '%s' changes its sign", field->path));
}

static bool is_longer_array(struct ctd_reviewer *reviewer, const struct ctd_type *now,
                            const struct ctd_type *was)
{
    return now->kind == CTD_ARRAY && was->kind == CTD_ARRAY && now->length > was->length &&
           ctd_judge_retype(reviewer, (uint32_t[]){now->target, was->target}, CTD_STORED).impact <
               CTD_BINARY;
}

static void survey_type(const struct surveyor *surveyor, struct ctd_surveyed field)
{
    struct ctd_reviewer *reviewer = surveyor->reviewer;
    const uint32_t types[2] = {field.members[0]->type, field.members[1]->type};
    const struct ctd_type *now = ctd_reviewed_type(reviewer, CTD_PRODUCER, types[0]);
    const struct ctd_type *was = ctd_reviewed_type(reviewer, CTD_CONTRACT, types[1]);
    const struct ctd_retype retype = ctd_judge_retype(reviewer, types, CTD_STORED);
    const bool grew = field.widths[0] > field.widths[1];
    field.cause = retype.cause;
    field.change = retype.change;
    if (field.widths[0] == field.widths[1] && retype.impact)
        report(surveyor, &field,
               ctd_report_retype(reviewer, surveyor->breaks,
                                 ctd_format(reviewer->arena, "field '%s'", field.path), types,
                                 &retype));
    else if (field.widths[0] == field.widths[1])
        return;
    else if (retype.cause && ctd_is_record(was))
        note(surveyor, field, grew ? CTD_EXTENDED : CTD_SHRUNK);
    else
        note(surveyor, field, is_longer_array(reviewer, now, was) ? CTD_EXTENDED : CTD_RESIZED);
}

static void survey_byte_order(const struct surveyor *surveyor, const struct ctd_surveyed *field)
{
    bool is_big[2];
    for (enum ctd_side side = CTD_PRODUCER; side <= CTD_CONTRACT; side++) {
        const struct ctd_table *table = table_of(surveyor, side);
        const struct ctd_member *member = field->members[side];
        if (!ctd_has_byte_order(table, member->type, member->bits))
            return;
        is_big[side] = member->marks & (CTD_BIG_ENDIAN | CTD_LITTLE_ENDIAN)
                           ? member->marks & CTD_BIG_ENDIAN
                           : table->big_endian;
    }
    /* A typedef that names no order, unlike __be16, agrees with either. */
    if (((field->members[0]->marks | field->members[1]->marks) & CTD_NAMED_ORDERS) ==
        CTD_NAMED_ORDERS)
        is_big[1] = !(is_big[0] = field->members[0]->marks & CTD_NAMED_BIG_ENDIAN);
    if (is_big[0] != is_big[1])
        report(surveyor, field,
               ctd_add_break(surveyor->reviewer->arena, surveyor->breaks, CTD_FINDING_TYPE,
                             CTD_BINARY, "field '%s' is %s-endian, expected %s-endian", field->path,
                             is_big[0] ? "big" : "little", is_big[1] ? "big" : "little"));
}

static void survey_pair(const struct surveyor *surveyor, const struct ctd_surveyed *field,
                        const char *owner)
{
    struct ctd_reviewer *reviewer = surveyor->reviewer;
    const uint32_t types[2] = {field->members[0]->type, field->members[1]->type};
    const struct ctd_type *now = ctd_reviewed_type(reviewer, CTD_PRODUCER, types[0]);
    const struct ctd_type *was = ctd_reviewed_type(reviewer, CTD_CONTRACT, types[1]);
    if (ctd_is_record(now) && ctd_is_record(was) && !((now->flags | was->flags) & CTD_OPAQUE) &&
        !was->name && reviewer->depth < CTD_MAX_DEPTH / 4) {
        reviewer->depth++;
        survey_level(surveyor, &(struct level){{types[0], types[1]},
                                               {field->offsets[0], field->offsets[1]},
                                               field->path,
                                               owner,
                                               field->is_in_union});
        reviewer->depth--;
        return;
    }
    ctd_ranges_add(&surveyor->survey->used, field->offsets[1], field->widths[1]);
    if (field->offsets[0] != field->offsets[1])
        note(surveyor, *field, CTD_MOVED);
    if (field->members[0]->bits || field->members[1]->bits)
        survey_bit_field(surveyor, field);
    else
        survey_type(surveyor, *field);
    survey_byte_order(surveyor, field);
}

/* Private fields may be reshuffled into the holes between them, too. */
static uint64_t width_with_hole(const struct ctd_table *table, const struct ctd_type *record,
                                const struct ctd_member *member)
{
    const struct ctd_member *end = &table->members[record->first + record->count];
    const struct ctd_member *next = member + 1;
    while (next < end && next->offset <= member->offset)
        next++;
    const uint64_t width = (next < end ? next->offset : record->size * 8) - member->offset;
    return width > ctd_member_width(table, member) ? width : ctd_member_width(table, member);
}

/* No line of a lock can name a field of an unnamed element or pointer target. */
static unsigned guessed_idioms(struct ctd_arena *arena, const struct ctd_table *table,
                               const struct ctd_member *member)
{
    return ctd_is_reserved_field(arena, table, member) ? CTD_IDIOM(RESERVED) : 0;
}

static void survey_locked_field(const struct surveyor *surveyor, const struct level *level,
                                const struct ctd_member *now, const struct ctd_member *was)
{
    struct ctd_reviewer *reviewer = surveyor->reviewer;
    const struct ctd_table *table = table_of(surveyor, CTD_CONTRACT);
    struct ctd_surveyed field = describe(surveyor, level, now, was);
    const char *owner =
        level->owner ? ctd_path_join(reviewer->arena, level->owner, ctd_string(table, was->name))
                     : NULL;
    const unsigned idioms = owner ? ctd_idioms_of(reviewer->idioms, owner) |
                                        ctd_idioms_of(reviewer->idioms, level->owner)
                                  : guessed_idioms(reviewer->arena, table, was);
    if ((idioms & (CTD_IDIOM(RESERVED) | CTD_IDIOM(PRIVATE))) ||
        (was->marks & (CTD_RESERVED | CTD_IGNORE))) {
        ctd_ranges_add(&surveyor->survey->spare, field.offsets[1],
                       idioms & CTD_IDIOM(PRIVATE)
                           ? width_with_hole(table, &table->types[level->types[1]], was)
                           : field.widths[1]);
    } else if (now) {
        survey_pair(surveyor, &field, owner);
    } else {
        ctd_ranges_add(&surveyor->survey->used, field.offsets[1], field.widths[1]);
        note(surveyor, field, CTD_LOST);
    }
}

static void survey_level(const struct surveyor *surveyor, const struct level *level)
{
    struct ctd_arena *arena = surveyor->reviewer->arena;
    const struct ctd_table *tables[2] = {table_of(surveyor, 0), table_of(surveyor, 1)};
    const struct ctd_type *now = &tables[0]->types[level->types[0]];
    const struct ctd_type *was = &tables[1]->types[level->types[1]];
    bool *is_paired = ctd_alloc(arena, now->count, sizeof *is_paired);
    uint32_t near = now->first;
    for (uint32_t i = was->first; i < was->first + was->count; i++) {
        const struct ctd_member *member = &tables[1]->members[i];
        if (member->marks & CTD_UNNAMED)
            ctd_ranges_add(&surveyor->survey->unnamed, level->bases[1] + member->offset,
                           member->bits);
        if (member->marks & (CTD_ANONYMOUS | CTD_UNNAMED))
            continue;
        const uint32_t partner =
            now->count ? ctd_find_member(tables[0], now, near, ctd_string(tables[1], member->name))
                       : CTD_NONE;
        if (partner != CTD_NONE)
            is_paired[(near = partner) - now->first] = true;
        survey_locked_field(surveyor, level,
                            partner == CTD_NONE ? NULL : &tables[0]->members[partner], member);
    }
    for (uint32_t i = 0; i < now->count; i++) {
        const struct ctd_member *member = &tables[0]->members[now->first + i];
        if (is_paired[i] || (member->marks & (CTD_ANONYMOUS | CTD_UNNAMED)))
            continue;
        struct ctd_surveyed field = describe(surveyor, level, member, NULL);
        field.is_spare = ctd_is_reserved_field(arena, tables[0], member);
        note(surveyor, field, CTD_GAINED);
    }
}

void ctd_survey_fields(struct ctd_reviewer *reviewer, const uint32_t types[2], const char *owner,
                       struct ctd_survey *survey, struct ctd_breaks *breaks)
{
    const struct ctd_ranges empty = {.arena = reviewer->arena};
    *survey = (struct ctd_survey){.used = empty, .spare = empty, .unnamed = empty};
    survey_level(&(struct surveyor){reviewer, survey, breaks},
                 &(struct level){.types = {types[0], types[1]}, .path = "", .owner = owner});
    ctd_ranges_merge(&survey->used);
    ctd_ranges_merge(&survey->spare);
    ctd_ranges_merge(&survey->unnamed);
}
