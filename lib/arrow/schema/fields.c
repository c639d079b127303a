/* Unfolds a plan into a tree of fields. */
#include "arrow/schema/fields.h"

#include "arrow/schema/schema_shape.h"
#include "core/shape/arms.h"
#include "core/shape/spelling.h"
#include "core/shape/symbols.h"
#include "core/shape/value_rules.h"
#include "runtime/report.h"

enum {
    MOST_FIELDS = 1 << 17, /* types that share types can unfold into exponentially many */
    MILLISECONDS_A_DAY = 86400000,
};

struct unfolding {
    struct ctd_arena *arena;
    const struct ctd_table *tables[2];
    ctdc_report **report;
    const struct ctd_record_plan *open[CTD_MAX_NESTING];
    unsigned depth;
    uint32_t field_count;
};

static ctdc_status unfold(struct unfolding *unfolding, const struct ctd_value *value,
                          uint32_t start_type, struct ctd_field *field);

static ctdc_status refuse(const struct unfolding *unfolding, const struct ctd_field *field,
                          const char *reason)
{
    return ctd_tell(unfolding->report, CTDC_INVALID, "unsupported", field->path,
                    "has no place in Arrow data: it %s", reason);
}

static struct ctd_spot spot_of(const struct ctd_table *table, const struct ctd_slot *slot,
                               uint64_t bit_offset)
{
    const struct ctd_int_range range = ctd_slot_range(table, slot);
    const bool is_big_endian =
        (slot->marks & CTD_BIG_ENDIAN) || (table->big_endian && !(slot->marks & CTD_LITTLE_ENDIAN));
    const bool is_whole = bit_offset % 8 == 0 && (range.bits == 8 || range.bits == 16 ||
                                                  range.bits == 32 || range.bits == 64);
    const bool is_plain = is_whole && (range.bits == 8 || is_big_endian == CTD_HOST_IS_BIG_ENDIAN);
    return (struct ctd_spot){
        .offset = (size_t)(bit_offset / 8),
        .shift = bit_offset % 8,
        .bits = range.bits <= 64 ? (uint8_t)range.bits : 0,
        .plain_size = is_plain ? (uint8_t)(range.bits / 8) : 0,
        .is_signed = range.is_signed,
        .is_big_endian = is_big_endian,
    };
}

static struct ctd_spot sibling_spot(const struct ctd_table *table, uint32_t member, uint64_t start)
{
    const struct ctd_slot slot = ctd_slot_of_member(table, member);
    return spot_of(table, &slot, start + table->members[member].offset);
}

/* Turns the steps of a value into hops and offsets. Returns NULL, or what is in the way. */
static const char *locate(struct ctd_arena *arena, const struct ctd_value *value, uint32_t type,
                          struct ctd_field *field)
{
    const struct ctd_table *table = field->table;
    uint64_t offset = 0;
    uint64_t struct_start = 0;
    field->hops = ctd_alloc(arena, value->step_count, sizeof *field->hops);
    for (const struct ctd_step *step = value->steps; step < value->steps + value->step_count;
         step++) {
        if (step->member == CTD_NONE) {
            type = table->types[type].target;
            field->hops[field->hop_count++] = (struct ctd_hop){
                .spot.offset = (size_t)(offset / 8),
                .is_pointer = true,
                .may_stop = step->nullable,
                .target_size = (size_t)table->types[type].size,
                .target_align = table->types[type].align,
            };
            offset = 0;
        } else {
            if (table->members[step->member].marks & CTD_IN_UNION || ctd_is_tag(table, step->flag))
                return "is in a union";
            if (step->flag != CTD_NONE) {
                const struct ctd_spot flag = sibling_spot(table, step->flag, offset);
                if (!flag.bits)
                    return "has a flag of more than 64 bits";
                field->hops[field->hop_count++] = (struct ctd_hop){.spot = flag, .may_stop = true};
            }
            struct_start = offset;
            offset += table->members[step->member].offset;
            type = table->members[step->member].type;
        }
        field->can_be_absent |= step->nullable || step->flag != CTD_NONE;
    }
    field->spot = spot_of(table, &value->slot, offset);
    if (value->slot.count != CTD_NONE)
        field->count = sibling_spot(table, value->slot.count, struct_start);
    return NULL;
}

static bool choose_number_format(struct ctd_field *field)
{
    const struct ctd_type *type = field->type;
    unsigned width = 0;
    unsigned detail = type->detail;
    if (field->form == CTD_FORM_INT) {
        for (width = 1; width * 8 < field->spot.bits;)
            width *= 2;
        detail = field->spot.is_signed;
    }
    field->format = ctd_format_find(CTD_STORED_FIXED, field->form, width, detail);
    if (ctd_is_decimal(&field->format)) {
        field->format.length = type->length;
        field->limit = ctd_power_of_ten(CTD_DECIMAL_PRECISION(type));
        return type->size == sizeof field->limit;
    }
    if (field->form == CTD_FORM_LOGICAL) {
        field->spot.is_signed = true;
        if (detail == CTD_TIME_MILLIS || detail == CTD_TIME_MICROS)
            field->limit.low = MILLISECONDS_A_DAY * (detail == CTD_TIME_MICROS ? 1000ULL : 1);
    }
    return field->format.text && field->spot.bits &&
           (field->form == CTD_FORM_INT || field->spot.bits == field->format.width * 8);
}

static void index_enumerators(struct ctd_arena *arena, struct ctd_field *field)
{
    const struct ctd_member *members = &field->table->members[field->type->first];
    field->enumerators = (struct ctd_map){.arena = arena};
    field->symbols = ctd_enum_symbols(arena, field->table, field->type);
    for (uint32_t i = 0; i < field->type->count; i++)
        ctd_map_add_name(&field->enumerators, field->symbols[i], (void *)&members[i]);
    struct ctd_map values = {.arena = arena};
    for (uint32_t i = 0; i < field->type->count; i++) {
        /* Enumerators of one value are all written as the first. */
        const char *first = ctd_map_add(&values, &members[i].offset, sizeof members[i].offset,
                                        (void *)field->symbols[i]);
        field->symbols[i] = first ? first : field->symbols[i];
        if (!field->json)
            ctd_map_add_name(&field->enumerators, ctd_string(field->table, members[i].name),
                             (void *)&members[i]);
        field->spot.is_signed |= (members[i].marks & CTD_NEGATIVE) != 0;
    }
}

const char *ctd_enumerator_symbol(const struct ctd_field *field, struct ctd_integer value)
{
    const struct ctd_table *table = field->table;
    const struct ctd_type *type = field->type;
    /* Most enums count up from 0. */
    const bool is_in_place =
        !value.is_negative && value.magnitude < type->count &&
        table->members[type->first + value.magnitude].offset == value.magnitude;
    const uint32_t member = is_in_place ? type->first + (uint32_t)value.magnitude
                                        : ctd_enumerator_with_value(table, type, value);
    return member == CTD_NONE ? NULL : field->symbols[member - type->first];
}

static struct ctd_field *add_children(const struct unfolding *unfolding, struct ctd_field *field,
                                      uint32_t count)
{
    field->child_count = count;
    return field->children = ctd_alloc(unfolding->arena, count, sizeof *field->children);
}

static void note_sharing(const struct ctd_feed *feeds, uint32_t index, struct ctd_field *field)
{
    const struct ctd_value *value = &feeds[index].value;
    const uint32_t flag = value->steps[0].flag;
    const uint32_t count = value->step_count == 1 ? value->slot.count : CTD_NONE;
    for (uint32_t i = 0; (flag != CTD_NONE || count != CTD_NONE) && i < index; i++) {
        const struct ctd_value *earlier = &feeds[i].value;
        if (flag != CTD_NONE && earlier->steps[0].flag == flag)
            field->hops[0].is_shared = true;
        field->shares_count |= count != CTD_NONE && earlier->slot.count == count;
    }
}

static const char *path_inside(struct ctd_arena *arena, const struct ctd_field *sequence,
                               const char *segment)
{
    struct ctd_text path = {.arena = arena};
    ctd_path_add(&path, sequence->path ? sequence->path : "", false);
    ctd_path_add(&path, segment, false);
    return path.bytes;
}

static ctdc_status unfold_struct(struct unfolding *unfolding, struct ctd_field *field)
{
    const struct ctd_field *map = field->map;
    static const char *const entry_names[] = {"key", "value"};
    const struct ctd_record_plan *record = field->plan->record;
    if (!record)
        return refuse(unfolding, field,
                      map ? "is not a key of string, integer or bool, and then a value"
                          : "is of an incomplete type");
    for (unsigned depth = 0; depth + 1 < unfolding->depth; depth++)
        if (unfolding->open[depth] == record)
            return refuse(unfolding, field, "is of a type that contains itself");
    unfolding->open[unfolding->depth - 1] = record;

    struct ctd_field *children = add_children(unfolding, field, record->count);
    for (uint32_t i = 0; i < record->count; i++) {
        const struct ctd_feed *feed = &record->feeds[i];
        struct ctd_field *child = &children[i];
        child->name = map ? entry_names[i != 0] : feed->name;
        if (map)
            child->path = path_inside(unfolding->arena, map, i ? "<value>" : "<key>");
        else
            child->path = ctd_path_join(unfolding->arena, field->path, child->name);
        child->plan = feed->plan;
        child->member = &field->table->members[feed->value.steps[0].member];
        child->json =
            map ? map->json : ctd_json_of_member(field->table, feed->value.steps[0].member);
        const ctdc_status status =
            unfold(unfolding, feed->plan ? &feed->plan->values[CTD_CONTRACT] : &feed->value,
                   CTD_NONE, child);
        if (status)
            return status;
        note_sharing(record->feeds, i, child);
    }
    return CTDC_OK;
}

static bool is_byte(const struct ctd_field *element)
{
    return element->form == CTD_FORM_INT && element->spot.plain_size == 1 &&
           !element->spot.is_signed && !element->is_optional && !element->hop_count;
}

static ctdc_status unfold_elements(struct unfolding *unfolding, struct ctd_field *field)
{
    const bool is_map = field->form == CTD_FORM_MAP;
    struct ctd_field *element = add_children(unfolding, field, 1);
    element->name = is_map ? "entries" : "item";
    element->path = path_inside(unfolding->arena, field, "[]");
    element->plan = field->plan->element;
    if (!element->plan)
        return refuse(unfolding, field, "nests too deep");
    element->json = field->json;
    element->map = is_map ? field : NULL;
    const ctdc_status status =
        unfold(unfolding, &element->plan->values[CTD_CONTRACT], field->type->target, element);
    if (is_map)
        element->is_optional = element->can_be_absent = false;
    if (is_map || field->is_counted)
        field->format =
            ctd_format_find(!is_map && is_byte(element) ? CTD_STORED_AS_BYTES : CTD_STORED_AS_LIST,
                            field->form, 0, 0);
    else
        field->format =
            ctd_format_find(is_byte(element) ? CTD_STORED_AS_FIXED_BYTES : CTD_STORED_AS_FIXED_LIST,
                            field->form, 0, 0);
    field->format.length = field->format.width ? 0 : field->type->length;
    return status;
}

static ctdc_status unfold_sequence(struct unfolding *unfolding, const struct ctd_value *value,
                                   struct ctd_field *field)
{
    const struct ctd_type *element = &field->table->types[field->type->target];
    field->is_array = field->type->kind == CTD_ARRAY;
    field->is_counted = ctd_value_is_counted(value);
    field->is_nullable = value->nullable;
    field->can_be_absent |= value->nullable;
    field->stride = (size_t)element->size;
    field->align = element->align;
    if (field->is_array && (!field->type->length || field->type->length > INT32_MAX))
        return refuse(unfolding, field,
                      field->type->length ? "is too long an array" : "is a flexible array");
    if (field->is_counted && !field->count.bits)
        return refuse(unfolding, field, "has no count of up to 64 bits");
    if (field->form != CTD_FORM_STRING)
        return field->plan ? unfold_elements(unfolding, field) : CTDC_OK;
    field->format = ctd_format_find(CTD_STORED_AS_BYTES, CTD_FORM_STRING, 0, 0);
    return CTDC_OK;
}

static ctdc_status unfold_form(struct unfolding *unfolding, const struct ctd_value *value,
                               struct ctd_field *field)
{
    switch (field->form) {
    case CTD_FORM_BOOL:
        field->format = ctd_format_find(CTD_STORED_AS_BITS, CTD_FORM_BOOL, 0, 0);
        if (field->spot.bits)
            return CTDC_OK;
        break;
    case CTD_FORM_INT:
    case CTD_FORM_FLOAT:
    case CTD_FORM_LOGICAL:
        if (choose_number_format(field))
            return CTDC_OK;
        break;
    case CTD_FORM_ENUM:
        field->format = ctd_format_find(CTD_STORED_AS_BYTES, CTD_FORM_STRING, 0, 0);
        index_enumerators(unfolding->arena, field);
        if (field->spot.bits && field->type->count)
            return CTDC_OK;
        break;
    case CTD_FORM_STRING:
    case CTD_FORM_LIST:
    case CTD_FORM_MAP:
        return unfold_sequence(unfolding, value, field);
    case CTD_FORM_STRUCT:
        field->format = ctd_format_find(CTD_STORED_AS_STRUCT, CTD_FORM_STRUCT, 0, 0);
        return field->plan ? unfold_struct(unfolding, field) : CTDC_OK;
    default:
        break;
    }
    return refuse(unfolding, field,
                  ctd_format(unfolding->arena, "is %s",
                             ctd_value_text(unfolding->arena, field->table, value)));
}

static ctdc_status unfold(struct unfolding *unfolding, const struct ctd_value *value,
                          uint32_t start_type, struct ctd_field *field)
{
    struct ctd_arena *arena = unfolding->arena;
    const struct ctd_plan *plan = field->plan;
    field->table = unfolding->tables[CTD_CONTRACT];
    field->type = &field->table->types[value->slot.type];
    field->form = value->form == CTD_FORM_CHAR ? CTD_FORM_INT : value->form;
    field->is_optional = value->optional;
    if (plan && !plan->matches && value->form != CTD_FORM_UNSUPPORTED)
        return ctd_tell(unfolding->report, CTDC_DRIFT, "type", field->path,
                        "is %s, which cannot be read as %s",
                        ctd_value_text(arena, unfolding->tables[CTD_PRODUCER], plan->values),
                        ctd_value_text(arena, field->table, value));
    if (unfolding->depth >= CTD_MAX_NESTING || ++unfolding->field_count > MOST_FIELDS)
        return refuse(unfolding, field, "is in a type that nests too deep or is too large");
    const char *obstacle = locate(arena, value, start_type, field);
    if (obstacle)
        return refuse(unfolding, field, obstacle);
    field->spot.is_signed |= value->form == CTD_FORM_CHAR;

    unfolding->open[unfolding->depth++] = NULL;
    const ctdc_status status = unfold_form(unfolding, value, field);
    unfolding->depth--;
    return status;
}

ctdc_status ctd_fields_of_plan(struct ctd_arena *arena, const struct ctd_shape *contract,
                               const struct ctd_table *producer, const struct ctd_plan *plan,
                               struct ctd_field *root, ctdc_report **report)
{
    struct unfolding unfolding = {
        .arena = arena, .tables = {producer, contract->table}, .report = report};
    *root = (struct ctd_field){.name = "", .plan = plan};
    return unfold(&unfolding, &plan->values[CTD_CONTRACT], contract->type, root);
}

void ctd_list_unchecked(struct ctd_arena *arena, const struct ctd_field *field,
                        ctd_unchecked_fn *tell)
{
    const struct ctd_table *table = field->table;
    for (uint32_t i = 0; field->form == CTD_FORM_STRUCT && i < field->type->count; i++) {
        const struct ctd_notes notes = ctd_notes_of(table, field->type->first + i);
        const char *name = ctd_member_name(table, &table->members[field->type->first + i]);
        for (uint32_t n = 0; n < notes.count; n++) {
            const char *words = ctd_note_text(table, &notes.items[n], 0);
            if (notes.items[n].kind == CTD_NOTE_UNCHECKED)
                tell(ctd_path_join(arena, field->path, name), words);
            else if (notes.items[n].kind == CTD_NOTE_UNCHECKED_STRUCT)
                tell(field->path, words);
        }
    }
    for (uint32_t i = 0; i < field->child_count; i++)
        ctd_list_unchecked(arena, &field->children[i], tell);
}

ctdc_status ctd_require_native(const struct ctd_field *root, ctdc_report **report)
{
    const struct ctd_table *table = root->table;
    bool is_native = table->big_endian == CTD_HOST_IS_BIG_ENDIAN;
    for (uint32_t i = 0; i < table->type_count; i++)
        is_native &= table->types[i].kind != CTD_POINTER || table->types[i].size == sizeof(void *);
    return is_native ? CTDC_OK
                     : ctdc_report_add(report, CTDC_INVALID, NULL, 0,
                                       "rows cannot move in a shape that is for another byte order "
                                       "or pointer width");
}
