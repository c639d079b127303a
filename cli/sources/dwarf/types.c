/* Each shape must be the one that plugin/shapes/shapes.cc makes of the same type, less what DWARF
 * does not record. */
#include "cli/sources/dwarf/types.h"

#include "cli/sources/dwarf/rust.h"
#include "cli/sources/dwarf/scalars.h"
#include "core/shape/spelling.h"
#include "core/shape/typedefs.h"

#include <string.h>

enum {
    ELEMENT_MARKS = CTD_RAW_BYTE,
    QUALIFIERS = CTD_CONST | CTD_VOLATILE | CTD_ATOMIC,
};

struct use read_type_of(struct reader *reader, Dwarf_Die *entry)
{
    Dwarf_Die type;
    if (!follow(reader, entry, DW_AT_type, &type))
        return (struct use){reader->void_type, 0};
    /* Not behind a pointer, where a wrapper may hold itself. */
    if (reader->language == LANGUAGE_RUST && dwarf_tag(entry) != DW_TAG_pointer_type)
        unwrap(reader, &type);
    return read_type(reader, &type);
}

/* Clang records the alignment that was asked for, which may be less than the type has. */
static uint32_t alignment_of(const struct reader *reader, Dwarf_Die *entry)
{
    uint64_t align;
    const bool is_true = reader->language == LANGUAGE_RUST || !strncmp(reader->producer, "GNU ", 4);
    return is_true && number_of(entry, DW_AT_alignment, &align) && align <= UINT32_MAX &&
                   !(align & (align - 1))
               ? (uint32_t)align
               : 0;
}

static uint32_t add_tagged(struct reader *reader, Dwarf_Die *entry, enum ctd_kind kind)
{
    const char *name = scoped_name(reader, entry);
    Dwarf_Die base;
    uint64_t size = 0;
    const bool is_sized =
        number_of(entry, DW_AT_byte_size, &size) ||
        (follow(reader, entry, DW_AT_type, &base) && !dwarf_aggregate_size(&base, &size));
    const bool is_complete = is_sized && !has_flag(entry, DW_AT_declaration);
    const uint32_t string = add_name(reader, name);
    const uint32_t index = add_type(reader, kind, size);
    struct ctd_type *type = &reader->builder.types[index];
    struct type_facts *facts = &reader->facts[index];
    type->name = string;
    type->flags = is_complete ? 0 : CTD_OPAQUE;
    if (reader->language == LANGUAGE_RUST || reader->language == LANGUAGE_FORTRAN)
        type->flags |= CTD_STAND_IN;
    type->align = alignment_of(reader, entry);
    facts->place = place_of(reader, entry);
    if (is_complete)
        facts->body = *entry;
    if (name && !strchr(text_of(reader, entry, DW_AT_name), '<'))
        facts->tag = ctd_format(reader->arena, "%s %s", ctd_keyword(type), name);
    return index;
}

static uint32_t add_derived(struct reader *reader, enum ctd_kind kind, uint64_t size,
                            struct use target, uint32_t kept_marks)
{
    const uint32_t index = add_type(reader, kind, size);
    reader->builder.types[index].target = target.type;
    reader->builder.types[index].target_marks = target.marks & kept_marks;
    return index;
}

/* A reference is passed and stored as a pointer, though the plugin does not model one. */
static uint32_t read_pointer(struct reader *reader, Dwarf_Die *entry)
{
    Dwarf_Die named;
    uint64_t size;
    const bool has_target = follow(reader, entry, DW_AT_type, &named);
    const bool is_unknown =
        reader->language == LANGUAGE_FORTRAN ||
        (reader->language == LANGUAGE_RUST && has_target && is_placeholder(reader, &named));
    const struct use target =
        is_unknown ? (struct use){add_unknown_target(reader), 0} : read_type_of(reader, entry);
    if (!number_of(entry, DW_AT_byte_size, &size) || !size)
        size = reader->address_size;
    const uint32_t index =
        add_derived(reader, CTD_POINTER, size, target, ELEMENT_MARKS | QUALIFIERS);
    reader->facts[index].is_unlockable = dwarf_tag(entry) != DW_TAG_pointer_type;
    return index;
}

/* False if the length is known only at run time. */
static bool read_length(const struct reader *reader, Dwarf_Die *range, uint64_t *length)
{
    uint64_t first = reader->language == LANGUAGE_FORTRAN;
    uint64_t last;
    *length = 0;
    if (dwarf_hasattr(range, DW_AT_count))
        return number_of(range, DW_AT_count, length);
    if (!dwarf_hasattr(range, DW_AT_upper_bound))
        return true;
    if (!number_of(range, DW_AT_upper_bound, &last) ||
        (dwarf_hasattr(range, DW_AT_lower_bound) && !number_of(range, DW_AT_lower_bound, &first)))
        return false;
    /* g++ ends an array of no elements at -1, in the target's width. */
    *length = reader->address_size == 4 && last == UINT32_MAX ? 0 : last - first + 1;
    return true;
}

static struct use add_array(struct reader *reader, enum ctd_kind kind, struct use element,
                            uint64_t length)
{
    uint64_t size;
    if (__builtin_mul_overflow(reader->builder.types[element.type].size, length, &size))
        size = UINT64_MAX;
    const uint32_t index = add_derived(reader, kind, size, element, ELEMENT_MARKS);
    reader->builder.types[index].length = length;
    reader->builder.types[index].flags |= length ? 0 : CTD_FLEXIBLE;
    return (struct use){index, element.marks & ~(uint32_t)ELEMENT_MARKS};
}

static struct use read_array(struct reader *reader, Dwarf_Die *entry)
{
    const enum ctd_kind kind = has_flag(entry, DW_AT_GNU_vector) ? CTD_VECTOR : CTD_ARRAY;
    struct use use = read_type_of(reader, entry);
    uint64_t *lengths = NULL;
    uint32_t count = 0;
    uint32_t capacity = 0;
    Dwarf_Die range;
    FOR_EACH_CHILD(reader, entry, &range)
    {
        uint64_t length;
        if (!read_length(reader, &range, &length) || count == CTD_MAX_DEPTH / 64)
            return (struct use){refuse_type(reader, add_type(reader, CTD_UNSUPPORTED, 0),
                                            "a variable-length array"),
                                0};
        CTD_PUSH(reader->arena, lengths, count, capacity, length);
    }
    /* Fortran's first index is the one that varies fastest. */
    for (uint32_t i = 0; i < count; i++)
        use = add_array(reader, kind, use,
                        lengths[reader->language == LANGUAGE_FORTRAN ? i : count - 1 - i]);
    if (!count)
        use = add_array(reader, kind, use, 0);
    return use;
}

/* Fortran's CHARACTER. */
static uint32_t read_string(struct reader *reader, Dwarf_Die *entry)
{
    uint64_t length = 0;
    const uint32_t letter = add_type(reader, CTD_CHAR, 1);
    reader->builder.types[letter].detail = 8;
    number_of(entry, DW_AT_byte_size, &length);
    return length == 1 ? letter
                       : add_array(reader, CTD_ARRAY, (struct use){letter, 0}, length).type;
}

/* GCC writes a transparent union with no members. It is passed as the pointer that it holds. */
static uint32_t read_parameter(struct reader *reader, Dwarf_Die *entry)
{
    const uint32_t index = read_type_of(reader, entry).type;
    const struct ctd_type *type = &reader->builder.types[index];
    Dwarf_Die *body = &reader->facts[index].body;
    if (type->kind != CTD_UNION || type->size != reader->address_size || !body->addr ||
        dwarf_haschildren(body))
        return index;
    return add_derived(reader, CTD_POINTER, reader->address_size,
                       (struct use){add_unknown_target(reader), 0}, 0);
}

uint32_t read_function(struct reader *reader, Dwarf_Die *entry)
{
    const bool has_prototype = reader->language != LANGUAGE_C || has_flag(entry, DW_AT_prototyped);
    const uint32_t result = read_type_of(reader, entry).type;
    uint32_t *parameters = NULL;
    uint32_t count = 0;
    uint32_t capacity = 0;
    bool is_variadic = false;
    Dwarf_Die child;
    FOR_EACH_CHILD(reader, entry, &child)
    {
        is_variadic |= dwarf_tag(&child) == DW_TAG_unspecified_parameters && has_prototype;
        if (dwarf_tag(&child) == DW_TAG_formal_parameter)
            CTD_PUSH(reader->arena, parameters, count, capacity, read_parameter(reader, &child));
    }
    const uint32_t index = add_derived(reader, CTD_FUNCTION, 0, (struct use){result, 0}, 0);
    struct ctd_type *function = &reader->builder.types[index];
    function->first = reader->builder.table.member_count;
    function->count = count;
    function->flags = is_variadic ? CTD_VARIADIC : 0;
    for (uint32_t i = 0; i < count; i++)
        add_member(reader, NULL, parameters[i], (struct source_place){0});
    return index;
}

static uint32_t add_logical(struct reader *reader, enum ctd_logical logical)
{
    const uint32_t index = add_type(reader, CTD_LOGICAL, ctd_logical_types[logical].size);
    reader->builder.types[index].detail = logical;
    reader->builder.types[index].flags = CTD_SIGNED;
    return index;
}

/* A typedef that changes the alignment of a struct makes a type of its own. */
static uint32_t realign(struct reader *reader, uint32_t record, uint32_t align)
{
    const uint32_t index = add_type(reader, CTD_STRUCT, 0);
    reader->builder.types[index] = reader->builder.types[record];
    reader->builder.types[index].align = align;
    reader->facts[index] = reader->facts[record];
    reader->facts[index].tag = NULL;
    return index;
}

static struct use read_typedef(struct reader *reader, Dwarf_Die *entry)
{
    struct use use = read_type_of(reader, entry);
    const struct ctd_type type = reader->builder.types[use.type];
    const char *name = text_of(reader, entry, DW_AT_name);
    if (!name)
        return use;
    if (type.kind == CTD_INT) {
        const enum ctd_logical logical = ctd_logical_of_typedef(name);
        const uint32_t order = ctd_order_named_by(name);
        use.marks = (order ? use.marks & ~CTD_NAMED_ORDERS : use.marks) | order |
                    ctd_marks_of_typedef(name);
        if (logical != CTD_LOGICAL_COUNT && type.size == ctd_logical_types[logical].size)
            use.type = add_logical(reader, logical);
    }
    if (ctd_is_tagged(&type) && !type.name) {
        const uint32_t string = add_name(reader, scoped_name(reader, entry));
        reader->builder.types[use.type].name = string;
        reader->builder.types[use.type].flags |= CTD_TYPEDEF_NAME;
    }
    const uint32_t align = ctd_is_record(&type) ? alignment_of(reader, entry) : 0;
    if (align && align != type.align && !type.name)
        reader->builder.types[use.type].align = align;
    else if (align && align != type.align)
        use.type = realign(reader, use.type, align);
    return use;
}

static struct use read_qualified(struct reader *reader, Dwarf_Die *entry, uint32_t marks)
{
    const struct use use = read_type_of(reader, entry);
    return (struct use){use.type, use.marks | marks};
}

static struct use read_record(struct reader *reader, Dwarf_Die *entry, enum ctd_kind kind)
{
    Dwarf_Die other;
    if (follow(reader, entry, DW_AT_signature, &other))
        return read_type(reader, &other);
    return (struct use){add_tagged(reader, entry, kind), 0};
}

static struct use read_new_type(struct reader *reader, Dwarf_Die *entry)
{
    uint64_t size = 0;
    switch (dwarf_tag(entry)) {
    case DW_TAG_base_type:
        return read_scalar(reader, entry);
    case DW_TAG_typedef:
        return read_typedef(reader, entry);
    case DW_TAG_const_type:
        return read_qualified(reader, entry, CTD_CONST);
    case DW_TAG_volatile_type:
        return read_qualified(reader, entry, CTD_VOLATILE);
    case DW_TAG_atomic_type:
        return read_qualified(reader, entry, CTD_VOLATILE | CTD_ATOMIC);
    case DW_TAG_restrict_type:
        return read_qualified(reader, entry, 0);
    case DW_TAG_structure_type:
    case DW_TAG_class_type:
        return read_record(reader, entry, CTD_STRUCT);
    case DW_TAG_union_type:
        return read_record(reader, entry, CTD_UNION);
    case DW_TAG_enumeration_type:
        return read_record(reader, entry, CTD_ENUM);
    case DW_TAG_array_type:
        return read_array(reader, entry);
    case DW_TAG_pointer_type:
    case DW_TAG_reference_type:
    case DW_TAG_rvalue_reference_type:
        return (struct use){read_pointer(reader, entry), 0};
    case DW_TAG_string_type:
        return (struct use){read_string(reader, entry), 0};
    case DW_TAG_subroutine_type:
        return (struct use){read_function(reader, entry), 0};
    default:
        number_of(entry, DW_AT_byte_size, &size);
        return (struct use){refuse_type(reader, add_type(reader, CTD_UNSUPPORTED, size),
                                        dwarf_tag(entry) == DW_TAG_ptr_to_member_type
                                            ? "a pointer to a member"
                                            : "of a kind that C does not have"),
                            0};
    }
}

struct use read_type(struct reader *reader, Dwarf_Die *entry)
{
    struct use *use = recall(&reader->uses, entry->addr);
    if (use)
        return *use;
    use = ctd_alloc_raw(reader->arena, 1, sizeof *use);
    descend(reader);
    *use = read_new_type(reader, entry);
    ascend(reader);
    remember(&reader->uses, entry->addr, use);
    return *use;
}
