/* Whether a mark makes sense where it was put. */
#include "core/shape/marks.h"

#include "core/shape/arms.h"
#include "core/shape/defaults.h"
#include "core/shape/value_rules.h"
#include "core/base/text.h"

#include <string.h>

const char *ctd_mark_problem(const struct ctd_table *table, const struct ctd_slot *slot,
                             enum ctd_mark mark)
{
    const struct ctd_type *type = &table->types[slot->type];
    if (mark == CTD_COUNTED) {
        const bool has_elements = type->kind == CTD_POINTER || type->kind == CTD_ARRAY;
        return has_elements && table->types[type->target].kind != CTD_FUNCTION
                   ? NULL
                   : "is not a pointer to data or an array, so it cannot have a count";
    }
    struct ctd_slot marked = *slot;
    struct ctd_value value;
    marked.marks |= (uint32_t)mark;
    ctd_value_of(table, &marked, &value);
    if (mark == CTD_BOOLEAN)
        return value.form == CTD_FORM_BOOL ? NULL : "is not an integer, so it cannot be a boolean";
    if (value.form == CTD_FORM_MAP && ctd_element_value(table, &value).form == CTD_FORM_STRUCT)
        return NULL;
    return "is not a list of two-field structs, so it cannot be keyed";
}

/* A lock may know an enum only by its name, and then has no enumerators to search. */
static const char *arm_problem(struct ctd_arena *arena, const struct ctd_table *table, uint32_t arm,
                               uint32_t tag, const char *name)
{
    if (table->types[table->members[tag].type].count &&
        ctd_arm_enumerator(table, arm, tag) == CTD_NONE)
        return ctd_format(arena, "cannot have '%s' as its tag: no enumerator ends in '%s'", name,
                          ctd_member_name(table, &table->members[arm]));
    return table->members[arm].default_kind ? "is an arm, so it cannot have a default" : NULL;
}

const char *ctd_sibling_problem(struct ctd_arena *arena, const struct ctd_table *table,
                                uint32_t member, uint32_t sibling, const char *name, bool is_count)
{
    const char *role = is_count ? "count" : "flag";
    if (sibling == CTD_NONE)
        return ctd_format(arena, "has no sibling '%s' to be its %s", name, role);
    if (sibling == member)
        return ctd_format(arena, "cannot be its own %s", role);
    if (!is_count && ctd_is_tag(table, sibling))
        return arm_problem(arena, table, member, sibling, name);
    const struct ctd_type *type = &table->types[table->members[sibling].type];
    if (type->kind != CTD_INT && type->kind != CTD_CHAR && (is_count || type->kind != CTD_BOOL))
        return ctd_format(arena, "cannot have '%s' as its %s, which must be %s", name, role,
                          is_count ? "an integer" : "a bool or an integer, or an enum");
    return NULL;
}

const char *ctd_map_key_problem(const struct ctd_value *key)
{
    if (key->form != CTD_FORM_STRING && key->form != CTD_FORM_INT && key->form != CTD_FORM_BOOL)
        return "is a map, so its keys must be strings, integers or bool";
    return key->optional ? "is a map, so its keys cannot be optional" : NULL;
}

static const char *entry_problem(struct ctd_arena *arena, const struct ctd_table *table,
                                 const struct ctd_slot *map)
{
    struct ctd_value value;
    ctd_value_of(table, map, &value);
    const struct ctd_type *entry = &table->types[ctd_element_value(table, &value).slot.type];
    uint32_t count;
    if (entry->flags & CTD_OPAQUE)
        return NULL;
    const uint32_t *fields = ctd_list_fields(arena, table, entry, &count);
    if (count != 2)
        return "is keyed, so its entries must have two fields: a key, then a value";
    value = ctd_member_value(table, fields[0]);
    return ctd_map_key_problem(&value);
}

bool ctd_is_plain_map(const struct ctd_table *table, uint32_t type, uint32_t marks)
{
    const struct ctd_type *holder = &table->types[type];
    if (holder->kind != CTD_POINTER || !(marks & CTD_COUNTED))
        return false;
    const struct ctd_type *entry = &table->types[holder->target];
    if (entry->kind != CTD_STRUCT || entry->count != 2)
        return false;
    const struct ctd_member *fields = &table->members[entry->first];
    for (uint32_t i = 0; i < 2; i++)
        if ((fields[i].marks & ~(uint32_t)(i ? CTD_CONST | CTD_OPTIONAL : CTD_CONST)) ||
            fields[i].count != CTD_NONE || fields[i].flag != CTD_NONE)
            return false;
    const struct ctd_type *key = &table->types[fields[0].type];
    return key->kind == CTD_INT ||
           (key->kind == CTD_POINTER && table->types[key->target].kind == CTD_CHAR);
}

static const char *slot_problem(struct ctd_arena *arena, const struct ctd_table *table,
                                const struct ctd_slot *slot)
{
    const char *problem = NULL;
    if (slot->marks & CTD_COUNTED)
        problem = ctd_mark_problem(table, slot, CTD_COUNTED);
    if (!problem && (slot->marks & CTD_BOOLEAN))
        problem = ctd_mark_problem(table, slot, CTD_BOOLEAN);
    if (!problem && (slot->marks & CTD_KEYED) &&
        !ctd_is_plain_map(table, slot->type, slot->marks)) {
        problem = ctd_mark_problem(table, slot, CTD_KEYED);
        problem = problem ? problem : entry_problem(arena, table, slot);
    }
    return problem;
}

const char *ctd_field_problem(struct ctd_arena *arena, const struct ctd_table *table,
                              uint32_t member, const char *default_spelling)
{
    struct ctd_slot slot = ctd_slot_of_member(table, member);
    const char *problem = slot_problem(arena, table, &slot);
    if (problem)
        return problem;
    for (uint32_t kind = table->types[slot.type].kind; kind == CTD_POINTER || kind == CTD_ARRAY;
         kind = table->types[slot.type].kind) {
        slot = ctd_slot_of_element(table, &slot);
        problem = slot_problem(arena, table, &slot);
        if (problem)
            return ctd_format(arena, "has an element that %s", problem);
    }
    if (table->members[member].default_kind)
        problem = ctd_default_problem(arena, table, member, default_spelling);
    if (problem || !table->note_count)
        return problem;
    const struct ctd_note *id = ctd_find_note(table, member, CTD_NOTE_FIELD_ID);
    if (id && strpbrk(ctd_note_text(table, id, 0), "-.ei"))
        return "has an id that is negative, or is not a whole number";
    return ctd_value_rule_problem(arena, table, member);
}
