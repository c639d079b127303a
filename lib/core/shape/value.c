/* From physical types and marks to values. */
#include "core/shape/value.h"

#include "core/shape/spelling.h"

enum {
    DESCRIBED_LEVELS = 4
};

struct ctd_slot ctd_slot_of_type(uint32_t type)
{
    return (struct ctd_slot){.type = type, .member = CTD_NONE, .count = CTD_NONE, .flag = CTD_NONE};
}

struct ctd_slot ctd_slot_of_member(const struct ctd_table *table, uint32_t member)
{
    const struct ctd_member *field = &table->members[member];
    return (struct ctd_slot){field->type, field->marks, field->bits,
                             member,      field->count, field->flag};
}

struct ctd_slot ctd_slot_of_element(const struct ctd_table *table, const struct ctd_slot *slot)
{
    const struct ctd_type *type = &table->types[slot->type];
    struct ctd_slot element = ctd_slot_of_type(type->target);
    const uint32_t orders = CTD_BIG_ENDIAN | CTD_LITTLE_ENDIAN | CTD_NAMED_ORDERS;
    element.marks = type->target_marks |
                    (slot->marks & (CTD_NONSTRING | (type->kind == CTD_POINTER ? 0 : orders)));
    return element;
}

static enum ctd_form sequence_form(const struct ctd_type *element, const struct ctd_slot *slot)
{
    if (element->kind == CTD_CHAR && !(slot->marks & CTD_NONSTRING))
        return CTD_FORM_STRING;
    return slot->marks & CTD_KEYED ? CTD_FORM_MAP : CTD_FORM_LIST;
}

static enum ctd_form form_of(const struct ctd_table *table, const struct ctd_slot *slot)
{
    const struct ctd_type *type = &table->types[slot->type];
    if (ctd_why_no_value(table, type))
        return CTD_FORM_UNSUPPORTED;
    switch (type->kind) {
    case CTD_BOOL:
        return CTD_FORM_BOOL;
    case CTD_CHAR:
    case CTD_INT:
        if (slot->marks & CTD_BOOLEAN)
            return CTD_FORM_BOOL;
        return type->kind == CTD_CHAR && !slot->bits && !(slot->marks & CTD_NONSTRING)
                   ? CTD_FORM_CHAR
                   : CTD_FORM_INT;
    case CTD_FLOAT:
        return CTD_FORM_FLOAT;
    case CTD_LOGICAL:
        return CTD_FORM_LOGICAL;
    case CTD_ENUM:
        return CTD_FORM_ENUM;
    case CTD_STRUCT:
        return CTD_FORM_STRUCT;
    case CTD_UNION:
        return CTD_FORM_UNION;
    case CTD_ARRAY:
        return sequence_form(&table->types[type->target], slot);
    case CTD_POINTER: {
        const enum ctd_form form = sequence_form(&table->types[type->target], slot);
        return form == CTD_FORM_STRING || (slot->marks & CTD_COUNTED) ? form : CTD_FORM_RAW;
    }
    default:
        return CTD_FORM_RAW;
    }
}

static bool add_step(struct ctd_value *value, struct ctd_step step)
{
    if (value->step_count == CTD_MAX_STEPS) {
        value->form = CTD_FORM_UNSUPPORTED;
        return false;
    }
    value->steps[value->step_count++] = step;
    return true;
}

void ctd_value_enter(const struct ctd_table *table, const struct ctd_slot *start,
                     struct ctd_value *value)
{
    /* These marks describe the value, wherever inside the field it turns out to be. */
    const uint32_t inherited = CTD_KEYED | CTD_BOOLEAN;
    for (struct ctd_slot slot = *start;;) {
        const struct ctd_type *type = &table->types[slot.type];
        const bool is_marked_optional = slot.marks & CTD_OPTIONAL;
        const bool is_optional = is_marked_optional || slot.flag != CTD_NONE;
        if (slot.member != CTD_NONE &&
            !add_step(value, (struct ctd_step){slot.member, slot.flag, false}))
            return;
        value->slot = slot;
        value->form = form_of(table, &slot);
        value->optional |= is_optional;
        value->nullable = is_marked_optional && type->kind == CTD_POINTER;

        if (value->form == CTD_FORM_STRUCT) {
            const uint32_t contained = ctd_contained_member(table, type);
            if (contained == CTD_NONE)
                return;
            slot = ctd_slot_of_member(table, contained);
        } else if (value->form == CTD_FORM_RAW && type->kind == CTD_POINTER) {
            const struct ctd_type *target = &table->types[type->target];
            if (!ctd_is_record(target) &&
                !(is_optional && target->kind >= CTD_BOOL && target->kind <= CTD_ENUM))
                return;
            if (!add_step(value, (struct ctd_step){CTD_NONE, CTD_NONE, is_marked_optional}))
                return;
            slot = ctd_slot_of_element(table, &slot);
        } else {
            return;
        }
        slot.marks |= value->slot.marks & inherited;
    }
}

void ctd_value_of(const struct ctd_table *table, const struct ctd_slot *slot,
                  struct ctd_value *value)
{
    value->step_count = 0;
    value->optional = false;
    ctd_value_enter(table, slot, value);
}

struct ctd_value ctd_member_value(const struct ctd_table *table, uint32_t member)
{
    const struct ctd_slot slot = ctd_slot_of_member(table, member);
    struct ctd_value value;
    ctd_value_of(table, &slot, &value);
    return value;
}

struct ctd_value ctd_element_value(const struct ctd_table *table, const struct ctd_value *sequence)
{
    const struct ctd_slot slot = ctd_slot_of_element(table, &sequence->slot);
    struct ctd_value value;
    ctd_value_of(table, &slot, &value);
    return value;
}

bool ctd_range_holds(struct ctd_int_range outer, struct ctd_int_range inner)
{
    return (outer.is_signed || !inner.is_signed) &&
           outer.bits - outer.is_signed >= inner.bits - inner.is_signed;
}

struct ctd_int_range ctd_slot_range(const struct ctd_table *table, const struct ctd_slot *slot)
{
    const struct ctd_type *type = &table->types[slot->type];
    const uint32_t bits = type->kind == CTD_INT ? type->detail : (uint32_t)type->size * 8;
    const bool is_byte = type->kind == CTD_CHAR && (slot->marks & CTD_NONSTRING);
    return (struct ctd_int_range){slot->bits ? slot->bits : bits,
                                  (type->flags & CTD_SIGNED) && !is_byte};
}

static void describe(struct ctd_text *text, const struct ctd_table *table,
                     const struct ctd_value *value, unsigned levels);

static void describe_part(struct ctd_text *text, const struct ctd_table *table, const char *before,
                          struct ctd_value part, unsigned levels)
{
    ctd_text_printf(text, "%s %s", before, part.optional ? "optional " : "");
    describe(text, table, &part, levels - 1);
}

static void describe_sequence(struct ctd_text *text, const struct ctd_table *table,
                              const struct ctd_value *value, unsigned levels)
{
    const struct ctd_slot slot = ctd_slot_of_element(table, &value->slot);
    const struct ctd_type *element = &table->types[slot.type];
    if (value->form == CTD_FORM_MAP) {
        ctd_text_puts(text, "map");
        if (levels && element->kind == CTD_STRUCT && element->count == 2) {
            describe_part(text, table, " from", ctd_member_value(table, element->first), levels);
            describe_part(text, table, " to", ctd_member_value(table, element->first + 1), levels);
        }
        return;
    }
    const struct ctd_int_range range = ctd_slot_range(table, &slot);
    if (form_of(table, &slot) == CTD_FORM_INT && range.bits == 8 && !range.is_signed &&
        !(slot.marks & CTD_OPTIONAL))
        ctd_text_puts(text, "bytes");
    else if (levels)
        describe_part(text, table, "list of", ctd_element_value(table, value), levels);
    else
        ctd_text_puts(text, "list");
}

static void describe(struct ctd_text *text, const struct ctd_table *table,
                     const struct ctd_value *value, unsigned levels)
{
    if (value->form == CTD_FORM_BOOL) {
        ctd_text_puts(text, "bool");
    } else if (value->form == CTD_FORM_INT) {
        const struct ctd_int_range range = ctd_slot_range(table, &value->slot);
        ctd_text_printf(text, "%sint%u", range.is_signed ? "" : "u", (unsigned)range.bits);
    } else if (value->form == CTD_FORM_STRING) {
        ctd_text_puts(text, "string");
    } else if (value->form == CTD_FORM_LIST || value->form == CTD_FORM_MAP) {
        describe_sequence(text, table, value, levels);
    } else {
        const uint32_t bits = value->form == CTD_FORM_LOGICAL ? value->slot.bits : 0;
        ctd_text_puts(text, ctd_spelled(text->arena, table, value->slot.type, bits));
    }
}

const char *ctd_value_text(struct ctd_arena *arena, const struct ctd_table *table,
                           const struct ctd_value *value)
{
    struct ctd_text text = {.arena = arena};
    describe(&text, table, value, DESCRIBED_LEVELS);
    return text.bytes;
}

const uint32_t *ctd_list_fields(struct ctd_arena *arena, const struct ctd_table *table,
                                const struct ctd_type *record, uint32_t *count)
{
    const uint32_t no_part = CTD_IGNORE | CTD_RESERVED | CTD_ANONYMOUS | CTD_UNNAMED;
    const struct ctd_member *members = table->members;
    bool *serves_another = ctd_alloc(arena, record->count, sizeof *serves_another);
    uint32_t *fields = ctd_alloc_raw(arena, record->count, sizeof *fields);
    for (CTD_MEMBERS(member, table, record)) {
        if (member->count != CTD_NONE)
            serves_another[member->count - record->first] = true;
        if (member->flag != CTD_NONE)
            serves_another[member->flag - record->first] = true;
    }
    *count = 0;
    for (uint32_t member = record->first; member < record->first + record->count; member++)
        if (!(members[member].marks & no_part) && !serves_another[member - record->first])
            fields[(*count)++] = member;
    return fields;
}

bool ctd_may_go_unfed(const struct ctd_table *table, const struct ctd_slot *field)
{
    struct ctd_value value;
    ctd_value_of(table, field, &value);
    return value.optional || table->members[field->member].default_kind;
}
