/* A type's fields are gathered first and added together, as reading the type of one may add the
 * parameters of a function. */
#include "cli/sources/dwarf/types.h"

#include "cli/sources/dwarf/classes.h"
#include "core/shape/typedefs.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_FIELDS = 1 << 20, /* anonymous members can multiply */
    INHERITED_MARKS = CTD_IN_UNION | CTD_PRIVATE | CTD_PROTECTED,
    BYTE_ORDERS = CTD_BIG_ENDIAN | CTD_LITTLE_ENDIAN,
};

struct field {
    struct ctd_member member; /* its parent counts from the first field */
    const char *name;
    Dwarf_Die entry;
    struct source_place place;
};

struct gathering {
    struct reader *reader;
    struct field *fields;
    uint32_t count;
    uint32_t capacity;
    const char *problem; /* why ctdc cannot model the type */
    bool is_unlockable;
    bool names_bases; /* or else their fields count as the class's own */
};

/* Old DWARF has an expression that adds the offset to the struct's address. */
static bool read_byte_offset(Dwarf_Die *entry, uint64_t *offset)
{
    *offset = 0;
    if (number_of(entry, DW_AT_data_member_location, offset) ||
        !dwarf_hasattr(entry, DW_AT_data_member_location))
        return true;
    const Dwarf_Op *step = last_step_of(entry, DW_AT_data_member_location, true);
    *offset = step ? step->number : 0;
    return step && step->atom == DW_OP_plus_uconst;
}

/* Before DWARF 5, a bit-field is placed from the most significant bit of a unit of storage. In a
 * packed struct it may stick out of that unit, and the count is then negative. */
static bool read_offset(const struct reader *reader, Dwarf_Die *entry, struct ctd_member *member)
{
    uint64_t from_top;
    if (number_of(entry, DW_AT_data_bit_offset, &member->offset))
        return true;
    if (!read_byte_offset(entry, &member->offset) || member->offset > UINT64_MAX / 16)
        return false;
    member->offset *= 8;
    if (!member->bits)
        return true;
    const uint64_t unit =
        number_or(entry, DW_AT_byte_size, reader->builder.types[member->type].size);
    if (number_of(entry, DW_AT_bit_offset, &from_top))
        member->offset +=
            reader->object->target.is_big_endian ? from_top : unit * 8 - from_top - member->bits;
    return true;
}

static void gather(struct gathering *gathering, Dwarf_Die *holder, uint32_t parent);

/* As in the plugin, the fields of an anonymous member are the holder's own. */
static void gather_anonymous(struct gathering *gathering, struct field field)
{
    struct reader *reader = gathering->reader;
    const struct ctd_type held = reader->builder.types[field.member.type];
    Dwarf_Die body = reader->facts[field.member.type].body;
    const uint32_t index = gathering->count;
    if (!body.addr) {
        gathering->problem = "a class whose base is not described; compile with -fstandalone-debug";
        return;
    }
    field.member.type = add_type(reader, (struct ctd_type){.kind = held.kind, .size = held.size});
    field.member.marks = CTD_ANONYMOUS | (field.member.marks & INHERITED_MARKS);
    CTD_PUSH(reader->arena, gathering->fields, gathering->count, gathering->capacity, field);
    gather(gathering, &body, index);
    if (gathering->count == index + 1)
        gathering->count--;
}

static const char *typedef_name_of(const struct reader *reader, Dwarf_Die entry)
{
    Dwarf_Die type;
    return follow(reader, &entry, DW_AT_type, &type) && dwarf_tag(&type) == DW_TAG_typedef
               ? text_of(reader, &type, DW_AT_name)
               : NULL;
}

static void gather_field(struct gathering *gathering, Dwarf_Die *entry, uint32_t parent,
                         uint32_t marks)
{
    struct reader *reader = gathering->reader;
    const bool is_pointer = is_table_pointer(reader, entry);
    const struct use use =
        is_pointer ? (struct use){.type = add_pointer(reader, (struct use){.type = VOID_TYPE})}
                   : read_type_of(reader, entry);
    complete_held_type(reader, use.type);
    const struct ctd_type *type = &reader->builder.types[use.type];
    const char *name = is_pointer ? "_vptr" : text_of(reader, entry, DW_AT_name);
    const uint64_t bits = number_or(entry, DW_AT_bit_size, 0);
    struct field field = {
        .member = {.type = use.type,
                   .marks = is_pointer ? 0 : use.marks | marks,
                   .spelling = use.spelling,
                   .bits = (uint32_t)bits,
                   .parent = parent},
        .name = name ? plain_name(reader, name) : NULL,
        .entry = *entry,
        .place = place_of(reader, entry),
    };
    if (gathering->count >= MOST_FIELDS || type->kind == CTD_FUNCTION ||
        (bits && (type->kind < CTD_BOOL || (type->kind > CTD_LOGICAL && type->kind != CTD_ENUM))))
        fail_as_damaged(reader, "a struct has a field that none can have");
    if (!read_offset(reader, entry, &field.member))
        gathering->problem = "a type whose fields are placed at run time";
    field.member.offset += parent == CTD_NONE ? 0 : gathering->fields[parent].member.offset;
    gathering->is_unlockable |= (type->flags & CTD_OPAQUE) && !reader->wants_interface;
    /* Rust's markers, such as PhantomData, are no fields to C. */
    const bool is_marker =
        reader->language == LANGUAGE_RUST && !type->size && type->kind != CTD_ARRAY;
    if (!name && ctd_is_record(type))
        gather_anonymous(gathering, field);
    else if (name && !is_marker)
        CTD_PUSH(reader->arena, gathering->fields, gathering->count, gathering->capacity, field);
}

/* It goes by its name without the scope. Only the program knows where a virtual one lies. */
static void gather_base(struct gathering *gathering, Dwarf_Die *entry, uint32_t marks)
{
    struct reader *reader = gathering->reader;
    const uint32_t type = read_type_of(reader, entry).type;
    complete_held_type(reader, type);
    const char *name = ctd_string(&reader->builder.table, reader->builder.types[type].name);
    struct field field = {
        .member = {.type = type, .marks = CTD_BASE | marks, .parent = CTD_NONE},
        .name = ctd_format(reader->arena, "%s", *name ? name + ctd_scope_length(name) : "base"),
        .entry = *entry,
    };
    for (uint32_t i = 0; (marks & CTD_VIRTUAL) && i < gathering->count; i++)
        if ((gathering->fields[i].member.marks & CTD_VIRTUAL) &&
            !strcmp(gathering->fields[i].name, field.name))
            return;
    if (!(marks & CTD_VIRTUAL) && !read_offset(reader, entry, &field.member))
        gathering->problem = "a type whose fields are placed at run time";
    gathering->is_unlockable |=
        !reader->wants_interface &&
        ((marks & CTD_VIRTUAL) || (reader->builder.types[type].flags & CTD_OPAQUE));
    CTD_PUSH(reader->arena, gathering->fields, gathering->count, gathering->capacity, field);
}

static void gather_bases(struct gathering *gathering, Dwarf_Die *body,
                         const struct class_facts *facts)
{
    for (Dwarf_Die child = {0}; next_child(gathering->reader, body, &child);)
        if (dwarf_tag(&child) == DW_TAG_inheritance)
            gather_base(gathering, &child,
                        access_of(&child, body) | (is_virtual(&child) ? CTD_VIRTUAL : 0));
    for (uint32_t i = 0; i < facts->virtual_count; i++)
        gather_base(gathering, &facts->virtual_bases[i], CTD_VIRTUAL);
}

/* GCC gives the order of scalar_storage_order to the numbers of a struct, but not to its enums. */
static void spread_byte_order(struct gathering *gathering, uint32_t first, uint32_t parent)
{
    uint32_t order = 0;
    for (int is_known = 0; is_known <= 1; is_known++) {
        for (uint32_t i = first; i < gathering->count; i++) {
            struct ctd_member *member = &gathering->fields[i].member;
            if (member->parent == parent) {
                order |= member->marks & BYTE_ORDERS;
                member->marks |= order;
            }
        }
    }
}

static void gather(struct gathering *gathering, Dwarf_Die *holder, uint32_t parent)
{
    struct reader *reader = gathering->reader;
    const uint32_t first = gathering->count;
    const uint32_t marks =
        (dwarf_tag(holder) == DW_TAG_union_type ? CTD_IN_UNION : 0) |
        (parent == CTD_NONE ? 0 : gathering->fields[parent].member.marks & INHERITED_MARKS);
    descend(reader);
    for (Dwarf_Die child = {0}; next_child(reader, holder, &child);) {
        const int tag = dwarf_tag(&child);
        gathering->is_unlockable |= tag == DW_TAG_inheritance && !gathering->names_bases &&
                                    (facts_of_class(reader, holder)->flags & CTD_IRREGULAR);
        if (tag == DW_TAG_variant_part)
            gathering->problem = "an enum that holds data";
        if (tag == DW_TAG_inheritance
                ? !gathering->names_bases
                : tag == DW_TAG_member && !has_flag(&child, DW_AT_declaration))
            gather_field(gathering, &child, parent,
                         marks |
                             (reader->language == LANGUAGE_CXX ? access_of(&child, holder) : 0));
    }
    ascend(reader);
    spread_byte_order(gathering, first, parent);
}

static int by_offset(const void *left_item, const void *right_item)
{
    const struct field *left = left_item;
    const struct field *right = right_item;
    return (left->member.offset > right->member.offset) -
           (left->member.offset < right->member.offset);
}

static const char *misfit(const struct gathering *gathering, uint64_t size)
{
    for (uint32_t i = 0; i < gathering->count; i++) {
        const struct ctd_member *member = &gathering->fields[i].member;
        const bool is_smaller =
            member->marks & CTD_BASE; /* than its class, for all that DWARF says */
        if (member->offset > size * 8 || (!member->bits && member->offset % 8) ||
            (!is_smaller && ctd_member_width(&gathering->reader->builder.table, member) >
                                size * 8 - member->offset))
            return "a type with a field that does not lie within it";
    }
    return NULL;
}

/* The digits of a CTDC_DECIMAL are in an attribute, which DWARF does not keep. */
static bool may_be_decimal(const struct ctd_type *record, const struct field *fields)
{
    return record->count == 2 && record->size == 16 && fields[0].name && fields[1].name &&
           (!record->name || (record->flags & CTD_TYPEDEF_NAME)) &&
           !strcmp(fields[0].name, "low") && !strcmp(fields[1].name, "high") &&
           fields[0].member.type != fields[1].member.type;
}

static void read_fields(struct reader *reader, uint32_t type, Dwarf_Die *body)
{
    struct gathering gathering = {.reader = reader};
    const struct class_facts *facts =
        reader->language == LANGUAGE_CXX ? facts_of_class(reader, body) : NULL;
    /* A class that mirrors a C struct may have some of its fields in a base. */
    gathering.names_bases = facts && (reader->wants_interface || facts->is_dynamic);
    if (gathering.names_bases) {
        add_slots(reader, type, facts);
        gather_bases(&gathering, body, facts);
    }
    gather(&gathering, body, CTD_NONE);
    struct ctd_type *record = &reader->builder.types[type];
    const char *problem = gathering.problem ? gathering.problem : misfit(&gathering, record->size);
    if (problem) {
        refuse_type(reader, type, problem);
        return;
    }
    if (facts) {
        record->flags |= facts->flags;
        reader->facts[type].lends_tail = facts->lends_tail && record->kind == CTD_STRUCT;
        record->detail = !facts->has_fields && !facts->is_dynamic && record->kind == CTD_STRUCT
                             ? (uint32_t)record->size
                             : 0;
    }
    /* GCC describes no fields of a transparent union. */
    if (record->kind == CTD_UNION && !gathering.count && record->size > 1) {
        record->flags |= CTD_OPAQUE;
        reader->facts[type].is_unlockable = true;
        return;
    }
    /* Rust lists the fields as they were written, wherever it put them. */
    bool is_flat = true;
    bool is_sorted = true;
    for (uint32_t i = 0; i < gathering.count; i++) {
        is_flat &= gathering.fields[i].name != NULL;
        is_sorted &= !i || by_offset(&gathering.fields[i - 1], &gathering.fields[i]) <= 0;
    }
    if (reader->language == LANGUAGE_RUST && is_flat && !is_sorted) {
        qsort(gathering.fields, gathering.count, sizeof *gathering.fields, by_offset);
        record->flags |= CTD_REORDERED;
    }
    record->first = reader->builder.table.member_count;
    record->count = gathering.count;
    for (uint32_t i = 0; i < gathering.count; i++) {
        struct field *field = &gathering.fields[i];
        struct ctd_member *member =
            add_member(reader, field->name, field->member.type, field->place);
        member->offset = field->member.offset;
        member->bits = field->member.bits;
        member->marks = field->member.marks;
        member->spelling = field->member.spelling;
        member->parent =
            field->member.parent + (field->member.parent == CTD_NONE ? 0 : record->first);
    }
    if (record->count == 2 && record->kind == CTD_STRUCT)
        ctd_mark_container(&reader->builder, type,
                           (const char *[]){typedef_name_of(reader, gathering.fields[0].entry),
                                            typedef_name_of(reader, gathering.fields[1].entry)});
    reader->facts[type].is_unlockable =
        gathering.is_unlockable || (gathering.fields && may_be_decimal(record, gathering.fields));
}

/* Only these two forms have a sign. Compilers use the others for values that are not negative. */
static bool is_negative(Dwarf_Die *enumerator, uint64_t value)
{
    Dwarf_Attribute attribute;
    const unsigned form = dwarf_whatform(dwarf_attr(enumerator, DW_AT_const_value, &attribute));
    return (form == DW_FORM_sdata || form == DW_FORM_implicit_const) && value > INT64_MAX;
}

static void read_enumerators(struct reader *reader, uint32_t type, Dwarf_Die *body)
{
    const uint32_t base = read_type_of(reader, body).type;
    const uint32_t first = reader->builder.table.member_count;
    uint16_t sign = reader->builder.types[base].flags & CTD_SIGNED;
    for (Dwarf_Die child = {0}; next_child(reader, body, &child);) {
        const char *name = text_of(reader, &child, DW_AT_name);
        uint64_t value;
        if (dwarf_tag(&child) != DW_TAG_enumerator)
            continue;
        if (reader->builder.types[type].size > sizeof value) {
            refuse_type(reader, type, "an enum of more than 64 bits");
            return;
        }
        if (!name || !number_of(&child, DW_AT_const_value, &value))
            fail_as_damaged(reader, "an enumerator has no name or no value");
        struct ctd_member *member =
            add_member(reader, plain_name(reader, name), CTD_NONE, place_of(reader, &child));
        member->offset = value;
        member->marks = is_negative(&child, value) ? CTD_NEGATIVE : 0;
        sign |= member->marks ? CTD_SIGNED : 0;
    }
    reader->builder.types[type].first = first;
    reader->builder.types[type].count = reader->builder.table.member_count - first;
    reader->builder.types[type].flags |= sign;
}

enum progress {
    UNSEEN,
    OPEN,
    SETTLED,
};

/* What follows the last member that is no virtual base. It is 0 if that has no known size. */
static uint32_t tail_of(const struct ctd_table *table, const struct ctd_type *record)
{
    uint64_t end = 0;
    bool is_known = true;
    for (uint32_t i = record->first; i < record->first + record->count; i++) {
        const struct ctd_member *member = &table->members[i];
        const uint64_t own_end = member->offset + ctd_member_width(table, member);
        if ((member->marks & CTD_VIRTUAL) || own_end < end)
            continue;
        end = own_end;
        is_known = !(table->types[member->type].flags & CTD_OPAQUE);
    }
    end = (end + 7) / 8;
    return is_known && end && end < record->size && record->size <= UINT32_MAX
               ? (uint32_t)(record->size - end)
               : 0;
}

/* Refuses a type that holds itself, on which any walk would never end. Passes on to each type
 * that a part of it cannot be locked. */
static bool settle(struct reader *reader, uint32_t index, uint8_t *progress)
{
    const struct ctd_type *type = &reader->builder.types[index];
    bool *is_unlockable = &reader->facts[index].is_unlockable;
    if (progress[index] == SETTLED)
        return *is_unlockable;
    if (progress[index] == OPEN)
        fail_as_damaged(reader, "a type holds itself");
    progress[index] = OPEN;
    descend(reader);
    if (type->kind != CTD_POINTER && type->kind != CTD_FUNCTION &&
        type->kind != CTD_MEMBER_POINTER && type->target != CTD_NONE)
        *is_unlockable |= settle(reader, type->target, progress);
    for (uint32_t i = 0; ctd_is_record(type) && i < type->count; i++)
        *is_unlockable |= settle(reader, reader->builder.members[type->first + i].type, progress);
    ascend(reader);
    if (reader->facts[index].lends_tail && !type->detail)
        reader->builder.types[index].detail = tail_of(&reader->builder.table, type);
    progress[index] = SETTLED;
    return *is_unlockable;
}

/* A pointer comes after what it points to, and a function after its parameters. A lock writes those
 * out, unless they have names. */
static void settle_derived(struct reader *reader, uint32_t index)
{
    const struct ctd_type *type = &reader->builder.types[index];
    for (uint32_t i = 0; type->target != CTD_NONE && i <= type->count; i++) {
        const uint32_t part = i ? reader->builder.members[type->first + i - 1].type : type->target;
        if (!ctd_is_tagged(&reader->builder.types[part]))
            reader->facts[index].is_unlockable |= reader->facts[part].is_unlockable;
    }
}

/* False if there were none. A class that is held may get a body after its turn has passed. */
static bool read_unread_bodies(struct reader *reader)
{
    bool has_read = false;
    for (uint32_t type = 0; type < reader->builder.table.type_count; type++) {
        Dwarf_Die body = reader->facts[type].body;
        if (!body.addr || reader->facts[type].is_read)
            continue;
        has_read = reader->facts[type].is_read = true;
        if (reader->builder.types[type].kind == CTD_ENUM)
            read_enumerators(reader, type, &body);
        else
            read_fields(reader, type, &body);
    }
    return has_read;
}

void read_bodies(struct reader *reader)
{
    while (read_unread_bodies(reader))
        ;
    uint8_t *progress = ctd_alloc(reader->arena, reader->builder.table.type_count, 1);
    for (uint32_t type = 0; type < reader->builder.table.type_count; type++)
        settle_derived(reader, type);
    for (uint32_t type = 0; type < reader->builder.table.type_count; type++)
        settle(reader, type, progress);
}
