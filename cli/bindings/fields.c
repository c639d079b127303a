/* Other languages lack anonymous members, bit-fields or unions, and spell their padding out. */
#include "cli/bindings/mirror.h"

#include "cli/base/program.h"
#include "cli/bindings/names.h"
#include "core/base/near_name.h"

#include <string.h>

struct lining {
    const struct unit *binding;
    const struct ctd_table *header;
    const struct ctd_type *record; /* of the header */
    const struct ctd_rule *rule;
    bool *is_taken; /* for each member of that */
};

static void add_members(const struct unit *unit, uint32_t type, const struct ctd_member *holder,
                        struct lined_fields *fields)
{
    const struct ctd_type *record = &unit->table.types[type];
    for (uint32_t i = record->first; i < record->first + record->count; i++) {
        struct lined_field field = {unit->table.members[i],
                                    ctd_string(&unit->table, unit->table.members[i].name),
                                    locate(unit, (struct ctd_place){type, i}), CTD_NONE, false};
        field.member.offset += holder->offset;
        field.member.marks |= holder->marks & CTD_IN_UNION;
        if (!(field.member.marks & (CTD_ANONYMOUS | CTD_UNNAMED)))
            CTD_APPEND(program_arena, fields, field);
    }
}

static const char *last_segment(const char *path)
{
    return strrchr(path, '.') ? strrchr(path, '.') + 1 : path;
}

/* The header's name for a field that the rule renames; or NULL. */
static const char *renamed(const struct ctd_rule *rule, const char *name)
{
    for (uint32_t i = 1; i < rule->path_count; i++)
        if (rule->paths[i].is_rename_target && !strcmp(last_segment(rule->paths[i - 1].path), name))
            return last_segment(rule->paths[i].path);
    return NULL;
}

static void pair_fields(const struct lining *lining, struct lined_fields *fields)
{
    const struct ctd_member *members = &lining->header->members[lining->record->first];
    struct namesakes names[2] = {{0}, {0}};
    for (uint32_t i = 0; i < fields->count; i++) {
        const char *given = renamed(lining->rule, fields->items[i].name);
        add_namesake(&names[CTD_PRODUCER],
                     (struct namesake){.name = given ? given : fields->items[i].name,
                                       .identity = i,
                                       .likeness = FIELD_LIKE});
    }
    for (uint32_t i = 0; i < lining->record->count; i++) {
        lining->is_taken[i] = members[i].marks & (CTD_ANONYMOUS | CTD_UNNAMED);
        if (!lining->is_taken[i])
            add_namesake(&names[CTD_CONTRACT],
                         (struct namesake){.name = ctd_string(lining->header, members[i].name),
                                           .identity = i});
    }
    pair_names(&names[CTD_PRODUCER], &names[CTD_CONTRACT]);
    for (uint32_t i = 0; i < fields->count; i++) {
        const struct namesake *partner = names[CTD_PRODUCER].items[i].partner;
        const bool is_free = partner && !lining->is_taken[partner->identity];
        fields->items[i].partner = is_free ? lining->record->first + partner->identity : CTD_NONE;
        if (is_free)
            lining->is_taken[partner->identity] = true;
    }
}

/* Under `any_names` a field's partner only guides its mirror, since the comparer goes by place. */
static void pair_by_place(const struct lining *lining, struct lined_field *field)
{
    for (uint32_t i = 0; field->partner == CTD_NONE && i < lining->record->count; i++) {
        const struct ctd_member *member = &lining->header->members[lining->record->first + i];
        if (!lining->is_taken[i] && member->offset == field->member.offset &&
            member->bits == field->member.bits) {
            lining->is_taken[i] = true;
            field->partner = lining->record->first + i;
        }
    }
}

static bool stands_for_anonymous(const struct lining *lining, const struct lined_field *field)
{
    const struct ctd_member *members = &lining->header->members[lining->record->first];
    const struct ctd_type *type = &lining->binding->table.types[field->member.type];
    if (field->member.marks & CTD_BASE)
        return true;
    for (uint32_t i = 0;
         field->partner == CTD_NONE && ctd_is_record(type) && i < lining->record->count; i++)
        if ((members[i].marks & CTD_ANONYMOUS) &&
            (members[i].offset == field->member.offset ||
             lining->header->types[members[i].type].size == type->size))
            return true;
    return false;
}

static bool open_anonymous(const struct lining *lining, struct lined_fields *fields)
{
    const struct lined_fields closed = *fields;
    bool has_opened = false;
    *fields = (struct lined_fields){0};
    for (CTD_EACH(field, closed)) {
        const bool opens = stands_for_anonymous(lining, field);
        if (opens)
            add_members(lining->binding, field->member.type, &field->member, fields);
        else
            CTD_APPEND(program_arena, fields, *field);
        has_opened |= opens;
    }
    return has_opened;
}

static bool is_filler(const char *name)
{
    return !name[strspn(name, "_")] || ctd_is_spare_name(name);
}

/* Adds the lone members of the header that lie within a field, if it can only hold their bytes. */
static bool borrow_covered(const struct lining *lining, const struct lined_field *field,
                           struct lined_fields *fields)
{
    const uint64_t start = field->member.offset;
    const uint64_t end = start + ctd_member_width(&lining->binding->table, &field->member);
    const uint32_t before = fields->count;
    for (uint32_t i = 0; i < lining->record->count; i++) {
        const struct ctd_member *member = &lining->header->members[lining->record->first + i];
        const char *name = ctd_string(lining->header, member->name);
        const bool is_foreign = (member->bits || (member->marks & CTD_IN_UNION)) &&
                                !field->member.bits && !(field->member.marks & CTD_IN_UNION);
        if (lining->is_taken[i] || !(is_foreign || (is_filler(name) && is_filler(field->name))) ||
            member->offset < start ||
            member->offset + ctd_member_width(lining->header, member) > end)
            continue;
        lining->is_taken[i] = true;
        CTD_APPEND(
            program_arena, fields,
            ((struct lined_field){*member, name, field->place, lining->record->first + i, true}));
    }
    return fields->count > before;
}

struct lined_fields line_up_fields(const struct unit *const units[2], const uint32_t types[2],
                                   const struct ctd_rule *rule)
{
    const struct ctd_table *header = &units[CTD_CONTRACT]->table;
    const struct ctd_type *record = &header->types[types[CTD_CONTRACT]];
    const struct lining lining = {units[CTD_PRODUCER], header, record, rule,
                                  ctd_alloc(program_arena, record->count, sizeof(bool))};
    struct lined_fields own = {0};
    struct lined_fields fields = {0};
    add_members(lining.binding, types[CTD_PRODUCER], &(struct ctd_member){0}, &own);
    do
        pair_fields(&lining, &own);
    while (open_anonymous(&lining, &own));
    FOR_EACH (field, own) {
        if ((rule->flags & CTD_ANY_NAMES) && !is_filler(field.name))
            pair_by_place(&lining, &field);
        const bool is_paired = field.partner != CTD_NONE;
        if (!is_paired && (borrow_covered(&lining, &field, &fields) || is_filler(field.name)))
            continue;
        if (is_paired && !renamed(rule, field.name))
            field.name = ctd_string(header, header->members[field.partner].name);
        CTD_APPEND(program_arena, &fields, field);
    }
    return fields;
}
