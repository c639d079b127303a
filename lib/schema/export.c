/* Reads a shape into the model, as a structural policy sees it, and has that written out. */
#include "schema/schema.h"

#include "core/shape/arms.h"
#include "core/shape/defaults.h"
#include "core/shape/spelling.h"
#include "core/shape/symbols.h"
#include "core/shape/value_rules.h"
#include "schema/model/names.h"

#include <stdlib.h>

struct reader {
    struct ctd_arena *arena;
    const struct ctd_table *table;
    struct ctd_node **nodes; /* by type, for the structs and enums that are begun */
    const char *outer_name;  /* of the enclosing struct */
};

static struct ctd_node *read_slot(const struct reader *reader, const struct ctd_trail *trail,
                                  struct ctd_slot slot);

static void read_default(const struct reader *reader, uint32_t member,
                         struct ctd_schema_field *field)
{
    const struct ctd_table *table = reader->table;
    const struct ctd_slot slot = ctd_slot_of_member(table, member);
    const char *text = ctd_string(table, table->members[member].default_text);
    struct ctd_integer integer = {0};
    struct ctd_value value;
    ctd_value_of(table, &slot, &value);
    /* A schema's default is the whole array, where this one is that of each element. */
    if (ctd_is_fixed_list(table, &value))
        return;
    const bool is_integer = table->members[member].default_kind == CTD_DEFAULT_INTEGER &&
                            ctd_integer_parse(text, &integer);
    const bool is_pointer = value.nullable || value.form == CTD_FORM_STRING ||
                            value.steps[value.step_count - 1].member == CTD_NONE;
    if (is_integer && !integer.magnitude && is_pointer && value.optional)
        return;
    field->default_kind = table->members[member].default_kind;
    field->default_text = text;
    if (is_integer && value.form == CTD_FORM_ENUM) {
        const struct ctd_type *type = &table->types[value.slot.type];
        const uint32_t index = ctd_enumerator_with_value(table, type, integer) - type->first;
        field->default_kind = CTD_DEFAULT_STRING;
        field->default_text = ctd_required(field->type)->fields[index].name;
    }
}

static void read_notes(const struct reader *reader, uint32_t member, struct ctd_schema_field *field)
{
    const struct ctd_notes notes = ctd_notes_of(reader->table, member);
    struct ctd_node *innermost = ctd_innermost_node(field->type);
    field->former_names = (const char **)ctd_alloc(reader->arena, notes.count, sizeof(char *));
    for (uint32_t i = 0; i < notes.count; i++) {
        const char *text = ctd_note_text(reader->table, &notes.items[i], 0);
        const struct ctd_ends ends = {text, ctd_note_text(reader->table, &notes.items[i], 1)};
        switch (notes.items[i].kind) {
        case CTD_NOTE_RANGE:
            innermost->values = ends;
            break;
        case CTD_NOTE_PATTERN:
            innermost->pattern = text;
            break;
        case CTD_NOTE_FORMER_NAME:
            field->former_names[field->former_count++] = text;
            break;
        case CTD_NOTE_ENCODING:
            innermost->encoding = text;
            break;
        default:
            break;
        }
    }
}

/* Whether exactly one of the fields is always set. */
static bool is_union(const struct ctd_table *table, const struct ctd_type *record,
                     const uint32_t *fields, uint32_t count)
{
    const uint32_t tag = count ? table->members[fields[0]].flag : CTD_NONE;
    for (uint32_t i = 0; i < count; i++)
        if (table->members[fields[i]].flag != tag)
            return false;
    return count > 1 && ctd_is_tag(table, tag) && !ctd_may_have_no_arm(table, record, tag);
}

static void read_fields(const struct reader *reader, const struct ctd_trail *trail,
                        const struct ctd_type *record, struct ctd_node *node)
{
    const struct reader inner = {reader->arena, reader->table, reader->nodes, node->name};
    const uint32_t *members = ctd_list_fields(reader->arena, reader->table, record, &node->count);
    struct ctd_map names = {.arena = reader->arena};
    node->fields = ctd_alloc(reader->arena, node->count, sizeof *node->fields);
    for (uint32_t i = 0; i < node->count; i++) {
        const struct ctd_member *member = &reader->table->members[members[i]];
        struct ctd_schema_field *field = &node->fields[i];
        field->name = ctd_member_name(reader->table, member);
        const struct ctd_trail here = ctd_trail_to_field(trail, field->name);
        if (ctd_map_add_name(&names, field->name, field))
            ctd_refuse(&here, "appears twice");
        if ((member->marks & CTD_IN_UNION) && !ctd_is_tag(reader->table, member->flag))
            ctd_refuse(&here, "is in a union, and nothing says which arm is set");
        field->type = read_slot(&inner, &here, ctd_slot_of_member(reader->table, members[i]));
        if (member->default_kind)
            read_default(reader, members[i], field);
        read_notes(reader, members[i], field);
        field->json = ctd_json_of_member(reader->table, members[i]);
    }
    /* The key of an ignored field is allowed, but is not in the schema. */
    node->is_closed = ctd_json_of_record(reader->table, record) & CTD_KEY_CLOSED;
    for (uint32_t i = 0; i < record->count; i++)
        node->is_closed &= !(reader->table->members[record->first + i].marks & CTD_IGNORE);
    if (is_union(reader->table, record, members, node->count))
        node->tag = ctd_new_node(reader->arena, CTD_NODE_ENUM, NULL);
}

static void read_symbols(const struct reader *reader, const struct ctd_type *type,
                         struct ctd_node *node)
{
    const char **symbols = ctd_enum_symbols(reader->arena, reader->table, type);
    node->count = type->count;
    node->fields = ctd_alloc(reader->arena, node->count, sizeof *node->fields);
    for (uint32_t i = 0; i < node->count; i++)
        node->fields[i].name = symbols[i];
}

static struct ctd_node *read_tagged(const struct reader *reader, const struct ctd_trail *trail,
                                    uint32_t index)
{
    const struct ctd_type *type = &reader->table->types[index];
    if (reader->nodes[index])
        return reader->nodes[index];
    if (type->flags & CTD_OPAQUE)
        ctd_refuse(trail, "is %s, which is never defined",
                   ctd_type_name(reader->arena, reader->table, index));
    const char *name = type->name ? ctd_string(reader->table, type->name)
                                  : ctd_name_for_place(trail, reader->outer_name);
    struct ctd_node *node = reader->nodes[index] =
        ctd_new_node(reader->arena, type->kind == CTD_ENUM ? CTD_NODE_ENUM : CTD_NODE_RECORD, name);
    if (type->kind == CTD_ENUM)
        read_symbols(reader, type, node);
    else
        read_fields(reader, trail, type, node);
    return node;
}

static struct ctd_node *read_list(const struct reader *reader, const struct ctd_trail *trail,
                                  const struct ctd_value *value)
{
    const struct ctd_trail inside = ctd_trail_inside(trail, "[]");
    struct ctd_node *element =
        read_slot(reader, &inside, ctd_slot_of_element(reader->table, &value->slot));
    if (element->kind != CTD_NODE_INT || element->range.bits != 8 || element->range.is_signed)
        return ctd_wrap_node(reader->arena, CTD_NODE_LIST, element);
    if (ctd_value_is_counted(value))
        return ctd_new_node(reader->arena, CTD_NODE_BYTES, NULL);
    struct ctd_node *fixed =
        ctd_new_node(reader->arena, CTD_NODE_FIXED, ctd_name_for_place(trail, reader->outer_name));
    fixed->size = ctd_value_bound(reader->table, value);
    return fixed;
}

static struct ctd_node *read_map(const struct reader *reader, const struct ctd_trail *trail,
                                 const struct ctd_value *value)
{
    const struct ctd_table *table = reader->table;
    const struct ctd_trail at_key = ctd_trail_inside(trail, "<key>");
    const struct ctd_trail at_value = ctd_trail_inside(trail, "<value>");
    const struct ctd_slot element = ctd_slot_of_element(table, &value->slot);
    struct ctd_value entry;
    uint32_t count;
    ctd_value_of(table, &element, &entry);
    const uint32_t *members =
        ctd_list_fields(reader->arena, reader->table, &table->types[entry.slot.type], &count);
    if (entry.form != CTD_FORM_STRUCT || count != 2)
        ctd_refuse(trail, "is keyed, so its entries must be a key and a value");
    struct ctd_node *node = ctd_new_node(reader->arena, CTD_NODE_MAP, NULL);
    node->key = read_slot(reader, &at_key, ctd_slot_of_member(table, members[0]));
    node->element = read_slot(reader, &at_value, ctd_slot_of_member(table, members[1]));
    return node;
}

static struct ctd_node *read_scalar(const struct reader *reader, const struct ctd_value *value)
{
    const struct ctd_type *type = &reader->table->types[value->slot.type];
    struct ctd_node *node = ctd_new_node(reader->arena, CTD_NODE_INT, NULL);
    node->range = (struct ctd_int_range){8, true}; /* a plain char, as in data */
    if (value->form == CTD_FORM_BOOL) {
        node->kind = CTD_NODE_BOOL;
    } else if (value->form == CTD_FORM_INT) {
        node->range = ctd_slot_range(reader->table, &value->slot);
    } else if (value->form == CTD_FORM_FLOAT) {
        node->kind = type->detail == CTD_FLOAT64 ? CTD_NODE_DOUBLE : CTD_NODE_FLOAT;
    } else if (value->form == CTD_FORM_LOGICAL) {
        node->kind = CTD_NODE_LOGICAL;
        node->logical = type->detail;
        node->precision = CTD_DECIMAL_PRECISION(type);
        node->scale = CTD_DECIMAL_SCALE(type);
    }
    return node;
}

static struct ctd_node *read_value(const struct reader *reader, const struct ctd_trail *trail,
                                   const struct ctd_value *value)
{
    const struct ctd_type *type = &reader->table->types[value->slot.type];
    switch (value->form) {
    case CTD_FORM_STRING:
        return ctd_new_node(reader->arena, CTD_NODE_STRING, NULL);
    case CTD_FORM_LIST:
    case CTD_FORM_MAP:
        if (!ctd_value_is_counted(value) && !ctd_value_bound(reader->table, value))
            ctd_refuse(trail, "is an array of unknown length; mark it CTDC_COUNTED_BY");
        return (value->form == CTD_FORM_MAP ? read_map : read_list)(reader, trail, value);
    case CTD_FORM_ENUM:
    case CTD_FORM_STRUCT:
        return read_tagged(reader, trail, value->slot.type);
    case CTD_FORM_UNION:
        ctd_refuse(trail, "is a union, and nothing says which arm is set");
    default:
        if (ctd_is_scalar(value) && (type->kind != CTD_FLOAT || type->detail <= CTD_FLOAT64))
            return read_scalar(reader, value);
        ctd_refuse(trail, "is %s, which a schema cannot express%s",
                   ctd_value_text(reader->arena, reader->table, value),
                   type->kind == CTD_POINTER
                       ? "; mark it CTDC_COUNTED_BY, CTDC_OPTIONAL or CTDC_IGNORE"
                       : "");
    }
}

static struct ctd_node *read_slot(const struct reader *reader, const struct ctd_trail *trail,
                                  struct ctd_slot slot)
{
    struct ctd_value value;
    ctd_check_depth(trail);
    ctd_value_of(reader->table, &slot, &value);
    struct ctd_node *node = read_value(reader, trail, &value);
    if (ctd_is_sequence(&value)) {
        const struct ctd_limits limits = ctd_possible_lengths(
            reader->table, &value, ctd_value_note(reader->table, &value, CTD_NOTE_LENGTH));
        node->length = (struct ctd_ends){ctd_scaled_text(reader->arena, limits.whole[0], 0),
                                         ctd_scaled_text(reader->arena, limits.whole[1], 0)};
    }
    return value.optional ? ctd_wrap_node(reader->arena, CTD_NODE_OPTIONAL, node) : node;
}

static struct ctd_arena *json_arena;

static void *allocate_json(size_t size)
{
    return ctd_alloc_raw(json_arena, size, 1);
}

static void keep_json(void *memory)
{
    (void)memory;
}

/* jansson writes every real with the same number of digits. */
static int digits_needed(json_t *json)
{
    int digits = ctd_real_digits(json_real_value(json));
    void *at = json_object_iter(json);
    for (size_t i = 0; at || i < json_array_size(json); i++, at = json_object_iter_next(json, at)) {
        const int inner = digits_needed(at ? json_object_iter_value(at) : json_array_get(json, i));
        digits = inner > digits ? inner : digits;
    }
    return digits;
}

static const char *schema_text(struct ctd_shape shape, const struct ctd_schema_format *format,
                               struct ctd_outcome *outcome)
{
    struct ctd_arena *arena = outcome->arena;
    const struct ctd_trail root = {.outcome = outcome};
    const struct reader reader = {
        arena, shape.table, ctd_alloc(arena, shape.table->type_count, sizeof(struct ctd_node *)),
        "record"};
    struct ctd_node *node = read_slot(&reader, &root, ctd_slot_of_type(shape.type));
    if (node->kind != CTD_NODE_RECORD && node->kind != CTD_NODE_ENUM)
        ctd_refuse(&root, "must be a struct with fields of its own, or an enum");
    json_t *json = format->write(&root, node);
    return ctd_format(arena, "%s\n",
                      json_dumps(json, JSON_INDENT(2) | JSON_REAL_PRECISION(digits_needed(json))));
}

/* jansson has one allocator for the whole process, so it is lent the arena only meanwhile. */
void ctd_export(struct ctd_shape shape, const struct ctd_schema_format *format,
                struct ctd_outcome *outcome)
{
    json_arena = outcome->arena;
    json_set_alloc_funcs(allocate_json, keep_json);
    if (!setjmp(outcome->escape))
        outcome->text = schema_text(shape, format, outcome);
    json_set_alloc_funcs(malloc, free);
}
