/* Walks a binding's type beside its partner. Where the binding says all that its language can, the
 * mirror takes the header's own type. Elsewhere it is a copy, and the comparer judges. */
#include "cli/bindings/mirror.h"

#include "cli/base/program.h"
#include "core/base/near_name.h"
#include "core/shape/spelling.h"

#include <string.h>

enum {
    KEPT_MARKS = CTD_IN_UNION | CTD_NEGATIVE | CTD_BIG_ENDIAN | CTD_LITTLE_ENDIAN
};

/* A type of the binding, or one that is borrowed from the header. */
struct source {
    const struct unit *unit;
    uint32_t index;
};

static uint32_t reflect(struct mirrors *mirrors, struct source source, uint32_t partner);

static const struct ctd_type *type_of(struct source source)
{
    return &source.unit->table.types[source.index];
}

static const struct ctd_type *header_type(const struct mirrors *mirrors, uint32_t index)
{
    static const struct ctd_type none = {.kind = CTD_UNSUPPORTED, .target = CTD_NONE};
    return index == CTD_NONE ? &none : &mirrors->header->table.types[index];
}

static uint32_t borrow(struct mirrors *mirrors, uint32_t index)
{
    return reflect(mirrors, (struct source){mirrors->header, index}, index);
}

bool is_handle(const struct ctd_type *type)
{
    return ctd_is_tagged(type) &&
           ((type->flags & CTD_OPAQUE) || !type->count || (ctd_is_record(type) && !type->size));
}

/* A copy with no members yet. */
static uint32_t add_copy(struct mirrors *mirrors, struct source source, uint32_t target)
{
    struct ctd_builder *builder = &mirrors->builder;
    struct ctd_type type = *type_of(source);
    const char *name = ctd_string(&source.unit->table, type.name);
    const char *convention = ctd_string(&source.unit->table, type.convention);
    uint32_t count = builder->table.type_count;
    type.name = ctd_add_string(builder, name, strlen(name));
    type.target = target;
    type.first = builder->table.member_count;
    type.count = type.target_marks = type.spelling = type.alias = type.slots = type.passing = 0;
    type.convention = ctd_add_string(builder, convention, strlen(convention));
    type.detail = ctd_is_record(&type) ? 0 : type.detail;
    type.flags &= ~(uint32_t)(CTD_REFERENCE | CTD_RVALUE | CTD_DECAYED);
    type.flags |= ctd_is_tagged(&type) ? CTD_STAND_IN : 0;
    type.flags |= type.kind == CTD_INT && mirrors->binding->is_fortran ? CTD_ANY_SIGN : 0;
    CTD_PUSH(program_arena, mirrors->type_places, count, mirrors->type_places_capacity,
             source.unit->type_places[source.index]);
    const uint32_t index = ctd_add_type(builder, CTD_VOID, 0);
    builder->types[index] = type;
    return index;
}

static void add_member(struct mirrors *mirrors, uint32_t holder, const struct lined_field *field)
{
    struct ctd_builder *builder = &mirrors->builder;
    uint32_t count = builder->table.member_count;
    const uint32_t index = ctd_add_member(
        builder, ctd_add_string(builder, field->name, strlen(field->name)), field->member.type);
    builder->members[index].offset = field->member.offset;
    builder->members[index].bits = field->member.bits;
    builder->members[index].marks = field->member.marks & KEPT_MARKS;
    builder->types[holder].count++;
    CTD_PUSH(program_arena, mirrors->member_places, count, mirrors->member_places_capacity,
             field->place);
}

/* Only its extent is compared. */
static uint32_t add_opaque(struct mirrors *mirrors, struct source source, uint32_t partner)
{
    const uint32_t index = add_copy(mirrors, source, CTD_NONE);
    struct ctd_type *type = &mirrors->builder.types[index];
    type->flags |= CTD_OPAQUE | CTD_STAND_IN;
    if (ctd_is_record(header_type(mirrors, partner)))
        type->kind = header_type(mirrors, partner)->kind;
    return index;
}

static void note_blob(struct mirrors *mirrors, uint32_t record, const char *name)
{
    if (!ctd_is_spare_name(name))
        add_word(&mirrors->blobs,
                 formatted("%s.%s",
                           ctd_string(&mirrors->header->table, header_type(mirrors, record)->name),
                           name));
}

static void reflect_field(struct mirrors *mirrors, struct source holder, uint32_t record,
                          struct lined_field *field)
{
    const struct source source = {holder.unit, field->member.type};
    if (field->partner == CTD_NONE) {
        field->member.type = reflect(mirrors, source, CTD_NONE);
        return;
    }
    const struct ctd_member *partner = &mirrors->header->table.members[field->partner];
    const struct ctd_type *expected = header_type(mirrors, partner->type);
    const bool is_blob =
        field->is_borrowed || (expected->kind == CTD_UNION && !ctd_is_record(type_of(source)) &&
                               type_of(source)->size == expected->size);
    if (is_blob)
        note_blob(mirrors, record, field->name);
    field->member.type =
        is_blob ? borrow(mirrors, partner->type) : reflect(mirrors, source, partner->type);
    /* Bytes that the binding swaps are what a typedef such as __be16 asks for. */
    if (partner->marks & CTD_NAMED_BIG_ENDIAN)
        field->member.marks &= ~(uint32_t)CTD_BIG_ENDIAN;
    if (partner->marks & CTD_NAMED_LITTLE_ENDIAN)
        field->member.marks &= ~(uint32_t)CTD_LITTLE_ENDIAN;
}

static uint32_t reflect_record(struct mirrors *mirrors, struct source source, uint32_t partner)
{
    const struct lined_fields fields =
        line_up_fields((const struct unit *[]){source.unit, mirrors->header},
                       (uint32_t[]){source.index, partner}, mirrors->rule);
    for (uint32_t i = 0; i < fields.count; i++)
        reflect_field(mirrors, source, partner, &fields.items[i]);
    const uint32_t index = add_copy(mirrors, source, CTD_NONE);
    mirrors->builder.types[index].kind = header_type(mirrors, partner)->kind;
    for (uint32_t i = 0; i < fields.count; i++)
        add_member(mirrors, index, &fields.items[i]);
    return index;
}

/* Python's enums have no size. */
static uint32_t reflect_enum(struct mirrors *mirrors, struct source source, uint32_t partner)
{
    const struct ctd_table *table = &source.unit->table;
    const struct ctd_type *type = type_of(source);
    const uint32_t index = add_copy(mirrors, source, CTD_NONE);
    if (!type->size)
        mirrors->builder.types[index].size =
            partner == CTD_NONE ? sizeof(int) : header_type(mirrors, partner)->size;
    for (uint32_t i = type->first; i < type->first + type->count; i++)
        add_member(mirrors, index,
                   &(struct lined_field){
                       .member = table->members[i],
                       .name = ctd_string(table, table->members[i].name),
                       .place = locate(source.unit, (struct ctd_place){source.index, i})});
    return index;
}

/* What a call through ctypes leaves unsaid is taken from the header. `call` is NULL for a callback.
 */
static uint32_t reflect_function(struct mirrors *mirrors, struct source source, uint32_t partner,
                                 const struct couple *call)
{
    const struct ctd_type *type = type_of(source);
    const struct ctd_type *expected = header_type(mirrors, partner);
    const struct source result = {source.unit, type->target};
    const bool is_loose = call && mirrors->binding->is_ctypes;
    const bool borrows = call && call->lacks_prototype;
    const bool is_open =
        borrows || (is_loose && (expected->flags & CTD_VARIADIC) && type->count >= expected->count);
    const uint32_t count = is_open ? expected->count : type->count;
    uint32_t *parameters = ctd_alloc(program_arena, count, sizeof *parameters);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t wanted = i < expected->count
                                    ? mirrors->header->table.members[expected->first + i].type
                                    : CTD_NONE;
        parameters[i] =
            borrows ? borrow(mirrors, wanted)
                    : reflect(mirrors,
                              (struct source){source.unit,
                                              source.unit->table.members[type->first + i].type},
                              wanted);
    }
    const struct ctd_type *wanted = header_type(mirrors, expected->target);
    const bool is_unread =
        is_loose && (type_of(result)->kind == CTD_VOID
                         ? !ctd_is_record(wanted)
                         : wanted->kind == CTD_VOID && type_of(result)->kind == CTD_INT);
    const uint32_t index = add_copy(
        mirrors, is_open ? (struct source){mirrors->header, partner} : source,
        is_unread ? borrow(mirrors, expected->target) : reflect(mirrors, result, expected->target));
    for (uint32_t i = 0; i < count; i++)
        add_member(mirrors, index, &(struct lined_field){.member.type = parameters[i], .name = ""});
    return index;
}

static struct couple *couple_of(struct mirrors *mirrors, struct source source, uint32_t partner)
{
    const struct unit *header = mirrors->header;
    struct couple couple = {
        .types = {source.index, partner},
        .places = {source.unit->type_places[source.index], header->type_places[partner]}};
    if (type_of(source)->name && header_type(mirrors, partner)->name) {
        couple.names[CTD_PRODUCER] =
            ctd_type_name(program_arena, &source.unit->table, source.index);
        couple.names[CTD_CONTRACT] = ctd_type_name(program_arena, &header->table, partner);
    }
    return add_couple(mirrors, couple);
}

static uint32_t mirror_of(struct mirrors *mirrors, struct couple *couple)
{
    const struct source source = {mirrors->binding->unit, couple->types[CTD_PRODUCER]};
    const uint32_t partner = couple->types[CTD_CONTRACT];
    const struct ctd_type *expected = header_type(mirrors, partner);
    if (couple->mirror == CTD_NONE)
        couple->mirror = type_of(source)->kind == CTD_FUNCTION
                             ? reflect_function(mirrors, source, partner, couple)
                         : type_of(source)->kind == CTD_ENUM
                             ? reflect_enum(mirrors, source, partner)
                         : ctd_is_record(type_of(source)) && ctd_is_record(expected)
                             ? reflect_record(mirrors, source, partner)
                             : reflect(mirrors, source, partner);
    return couple->mirror;
}

/* A named type behind a pointer makes a couple of its own, which ends every cycle. */
static uint32_t reflect_referred(struct mirrors *mirrors, struct source source, uint32_t partner)
{
    const struct ctd_type *expected = header_type(mirrors, partner);
    const bool is_borrowed = source.unit == mirrors->header;
    const uint32_t namesake = is_borrowed ? CTD_NONE : mirrors->namesakes[source.index];
    if (namesake != CTD_NONE && namesake != partner) {
        const uint32_t index =
            add_opaque(mirrors, (struct source){mirrors->header, namesake}, partner);
        mirrors->builder.types[index].flags &= ~(uint32_t)CTD_STAND_IN;
        return index;
    }
    if (!is_borrowed && !is_handle(type_of(source)) && !is_handle(expected) &&
        mirrors->is_own[partner] && !couple_of(mirrors, source, partner)->names[CTD_PRODUCER])
        return reflect(mirrors, source, partner);
    return add_opaque(mirrors, (struct source){mirrors->header, partner}, partner);
}

static bool is_byte(const struct ctd_type *type)
{
    return type->size == 1 && (type->kind == CTD_INT || type->kind == CTD_CHAR);
}

static uint32_t reflect_target(struct mirrors *mirrors, struct source source, uint32_t partner)
{
    const struct ctd_type *type = type_of(source);
    const struct ctd_type *expected = header_type(mirrors, partner);
    if (ctd_is_record(expected) && ctd_is_record(type))
        return reflect_referred(mirrors, source, partner);
    const bool says_nothing =
        type->kind == CTD_VOID || is_handle(type) ||
        (type->kind == CTD_FUNCTION &&
         (mirrors->binding->is_fortran || (expected->flags & CTD_UNPROTOTYPED)));
    const bool is_any =
        source.unit != mirrors->header && partner != CTD_NONE &&
        (says_nothing || expected->kind == CTD_VOID || (is_byte(type) && is_byte(expected)) ||
         ((is_byte(type) || (type->flags & CTD_STAND_IN)) && is_handle(expected)));
    if (is_any)
        return reflect_target(mirrors, (struct source){mirrors->header, partner}, partner);
    /* A pointer to an array has the address of its first element. */
    if (type->kind == CTD_ARRAY && partner != CTD_NONE && expected->kind != CTD_ARRAY)
        return reflect_target(mirrors, (struct source){source.unit, type->target}, partner);
    return reflect(mirrors, source, partner);
}

/* A binding may have one dimension where C has several. */
static uint32_t reflect_array(struct mirrors *mirrors, struct source source, uint32_t partner)
{
    const struct ctd_type *expected = header_type(mirrors, partner);
    const struct source element = {source.unit, type_of(source)->target};
    if (expected->kind != CTD_ARRAY)
        return add_copy(mirrors, source, reflect(mirrors, element, CTD_NONE));
    if (type_of(element)->kind != CTD_ARRAY && expected->size == type_of(source)->size &&
        header_type(mirrors, expected->target)->kind == CTD_ARRAY) {
        uint32_t leaf = partner;
        while (header_type(mirrors, leaf)->kind == CTD_ARRAY)
            leaf = header_type(mirrors, leaf)->target;
        if (header_type(mirrors, leaf)->size == type_of(element)->size &&
            header_type(mirrors, leaf)->kind == type_of(element)->kind &&
            !ctd_is_record(type_of(element)))
            return borrow(mirrors, partner);
    }
    return add_copy(mirrors, source, reflect(mirrors, element, expected->target));
}

static uint32_t reflect_tagged(struct mirrors *mirrors, struct source source, uint32_t partner)
{
    const struct ctd_type *type = type_of(source);
    const struct ctd_type *expected = header_type(mirrors, partner);
    const bool are_alike =
        type->kind == expected->kind || (ctd_is_record(type) && ctd_is_record(expected));
    if (type->kind == CTD_ENUM && (!are_alike || source.unit == mirrors->header))
        return reflect_enum(mirrors, source, partner);
    if (!are_alike || is_handle(type) || is_handle(expected) || source.unit == mirrors->header ||
        !mirrors->is_own[partner])
        return add_opaque(mirrors, source, partner);
    return mirror_of(mirrors, couple_of(mirrors, source, partner));
}

/* Go's uintptr is an address, and only the header knows the format of a long double. */
static bool stands_for(const struct ctd_type *type, const struct ctd_type *expected)
{
    if (type->size != expected->size)
        return false;
    if (type->kind == CTD_INT)
        return expected->kind == CTD_LOGICAL ||
               ((type->flags & CTD_STAND_IN) &&
                (expected->kind == CTD_POINTER || expected->kind == CTD_CHAR));
    return type->kind == CTD_FLOAT && expected->kind == CTD_FLOAT && type->size > sizeof(double);
}

static uint32_t reflect(struct mirrors *mirrors, struct source source, uint32_t partner)
{
    const struct ctd_type *type = type_of(source);
    const struct ctd_type *expected = header_type(mirrors, partner);
    const uint32_t inner = expected->kind == type->kind ? expected->target : CTD_NONE;
    const struct source target = {source.unit, type->target};
    if (source.unit != mirrors->header && stands_for(type, expected))
        return borrow(mirrors, partner);
    if (ctd_is_tagged(type))
        return reflect_tagged(mirrors, source, partner);
    switch (type->kind) {
    case CTD_POINTER:
        return add_copy(mirrors, source, reflect_target(mirrors, target, inner));
    case CTD_ARRAY:
        return reflect_array(mirrors, source, partner);
    case CTD_FUNCTION:
        return reflect_function(mirrors, source, inner == CTD_NONE ? CTD_NONE : partner, NULL);
    default:
        return add_copy(mirrors, source,
                        type->target == CTD_NONE ? CTD_NONE : reflect(mirrors, target, inner));
    }
}

void start_mirrors(struct mirrors *mirrors)
{
    const struct ctd_table *table = &mirrors->binding->unit->table;
    mirrors->namesakes = ctd_alloc_raw(program_arena, table->type_count, sizeof(uint32_t));
    for (uint32_t i = 0; i < table->type_count; i++)
        mirrors->namesakes[i] = CTD_NONE;
    mirrors->known.arena = program_arena;
    ctd_builder_init(&mirrors->builder, program_arena);
    mirrors->builder.table.big_endian = table->big_endian;
    mirrors->builder.table.lacks_marks = true;
    /* No other language is known to record how a function is called. */
    mirrors->builder.table.predates_facts = true;
}

struct couple *add_couple(struct mirrors *mirrors, struct couple couple)
{
    const bool is_type = header_type(mirrors, couple.types[CTD_CONTRACT])->kind != CTD_FUNCTION;
    struct couple *kept =
        is_type ? ctd_map_get(&mirrors->known, couple.types, sizeof couple.types) : NULL;
    if (kept)
        return kept;
    kept = ctd_alloc(program_arena, 1, sizeof *kept);
    *kept = couple;
    kept->mirror = CTD_NONE;
    ctd_map_add(&mirrors->known, kept->types, sizeof kept->types, kept);
    if (kept->names[CTD_PRODUCER]) {
        mirrors->couples =
            (struct couple **)ctd_grow(program_arena, (void *)mirrors->couples, sizeof(void *),
                                       mirrors->count, 1, &mirrors->capacity);
        mirrors->couples[mirrors->count++] = kept;
    }
    return kept;
}

const struct unit *finish_mirrors(struct mirrors *mirrors)
{
    for (uint32_t i = 0; i < mirrors->count; i++)
        mirror_of(mirrors, mirrors->couples[i]);
    struct unit *unit = new_unit(program_arena, &mirrors->builder.table);
    unit->type_places = mirrors->type_places;
    unit->member_places = mirrors->member_places;
    return unit;
}
