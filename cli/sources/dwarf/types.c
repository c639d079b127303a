/* Each shape must be the one that plugin/shapes/shapes.cc makes of the same type, less what DWARF
 * does not record. */
#include "cli/sources/dwarf/types.h"

#include "cli/sources/dwarf/rust.h"
#include "cli/sources/dwarf/scalars.h"
#include "cli/sources/dwarf/scopes.h"
#include "core/shape/spelling.h"
#include "core/shape/typedefs.h"

#include <string.h>

enum {
    ELEMENT_MARKS = CTD_RAW_BYTE,
    QUALIFIERS = CTD_CONST | CTD_VOLATILE | CTD_ATOMIC,
};

static struct use plainly(uint32_t type)
{
    return (struct use){.type = type};
}

struct use read_type_of(struct reader *reader, Dwarf_Die *entry)
{
    Dwarf_Die type;
    if (!follow(reader, entry, DW_AT_type, &type))
        return plainly(reader->void_type);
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

static void describe_body(struct reader *reader, uint32_t index, Dwarf_Die *entry)
{
    struct ctd_type *type = &reader->builder.types[index];
    struct type_facts *facts = &reader->facts[index];
    Dwarf_Die base;
    uint64_t size = 0;
    const bool is_sized =
        number_of(entry, DW_AT_byte_size, &size) ||
        (follow(reader, entry, DW_AT_type, &base) && !dwarf_aggregate_size(&base, &size));
    const bool is_complete = is_sized && !has_flag(entry, DW_AT_declaration);
    if (size > UINT64_MAX / 16)
        fail_as_damaged(reader, "a type is too large to count in bits");
    type->size = size;
    type->flags = is_complete ? type->flags & ~(uint32_t)CTD_OPAQUE : type->flags | CTD_OPAQUE;
    if (is_complete && reader->language == LANGUAGE_CXX &&
        (dwarf_tag(entry) == DW_TAG_class_type || has_flag(entry, DW_AT_enum_class)))
        type->flags |= CTD_CLASS;
    type->align = alignment_of(reader, entry);
    facts->place = place_of(reader, entry);
    *(is_complete ? &facts->body : &facts->declaration) = *entry;
}

static uint32_t add_tagged(struct reader *reader, Dwarf_Die *entry, enum ctd_kind kind)
{
    const char *plain = scoped_name(reader, entry);
    const bool is_full = reader->wants_interface && reader->language == LANGUAGE_CXX;
    const char *name = is_full ? full_name(reader, entry) : plain;
    /* An enum with no name lends its enumerators the scope that it lies in. */
    const char *alias = !is_full ? NULL
                        : !name  ? (kind == CTD_ENUM ? full_scope(reader, entry) : NULL)
                        : strcmp(name, plain) != 0 ? plain
                                                   : NULL;
    const uint32_t strings[] = {add_name(reader, name), add_name(reader, alias)};
    const uint32_t index = add_type(reader, kind, 0);
    struct ctd_type *type = &reader->builder.types[index];
    const char *own = text_of(reader, entry, DW_AT_name);
    type->name = strings[0];
    type->alias = strings[1];
    if (reader->language != LANGUAGE_C && reader->language != LANGUAGE_CXX)
        type->flags |= CTD_STAND_IN;
    describe_body(reader, index, entry);
    if (name && (is_full || !own || !strchr(own, '<')))
        reader->facts[index].tag = ctd_format(reader->arena, "%s %s", ctd_keyword(type), name);
    return index;
}

void complete_held_type(struct reader *reader, uint32_t index)
{
    const struct ctd_type type = reader->builder.types[index];
    Dwarf_Die definition;
    if (type.kind == CTD_ARRAY && !type.size) {
        descend(reader);
        complete_held_type(reader, type.target);
        ascend(reader);
        if (__builtin_mul_overflow(reader->builder.types[type.target].size, type.length,
                                   &reader->builder.types[index].size) ||
            reader->builder.types[index].size > UINT64_MAX / 16)
            fail_as_damaged(reader, "a type is too large to count in bits");
    } else if (ctd_is_record(&type) && (type.flags & CTD_OPAQUE) &&
               reader->facts[index].declaration.addr &&
               find_definition(reader, &reader->facts[index].declaration, &definition)) {
        describe_body(reader, index, &definition);
    }
}

static uint32_t add_derived(struct reader *reader, enum ctd_kind kind, uint64_t size,
                            struct use target, uint32_t kept_marks)
{
    const uint32_t index = add_type(reader, kind, size);
    reader->builder.types[index].target = target.type;
    reader->builder.types[index].target_marks = target.marks & kept_marks;
    reader->builder.types[index].spelling = target.spelling;
    return index;
}

static uint32_t read_pointer(struct reader *reader, Dwarf_Die *entry)
{
    Dwarf_Die named;
    uint64_t size;
    const bool has_target = follow(reader, entry, DW_AT_type, &named);
    const bool is_unknown =
        reader->language == LANGUAGE_FORTRAN ||
        (reader->language == LANGUAGE_RUST && has_target && is_placeholder(reader, &named));
    const struct use target =
        is_unknown ? plainly(add_unknown_target(reader)) : read_type_of(reader, entry);
    if (!number_of(entry, DW_AT_byte_size, &size) || !size)
        size = reader->address_size;
    const uint32_t index =
        add_derived(reader, CTD_POINTER, size, target, ELEMENT_MARKS | QUALIFIERS);
    if (dwarf_tag(entry) == DW_TAG_reference_type ||
        dwarf_tag(entry) == DW_TAG_rvalue_reference_type)
        reader->builder.types[index].flags |=
            CTD_REFERENCE | (dwarf_tag(entry) == DW_TAG_reference_type ? 0 : CTD_RVALUE);
    return index;
}

/* One to a method is two words: the function, and what to add to `this`. */
static uint32_t read_member_pointer(struct reader *reader, Dwarf_Die *entry)
{
    const struct use target = read_type_of(reader, entry);
    const unsigned words = reader->builder.types[target.type].kind == CTD_FUNCTION ? 2 : 1;
    Dwarf_Die owner;
    if (!follow(reader, entry, DW_AT_containing_type, &owner))
        fail_as_damaged(reader, "a pointer to a member has no class");
    Dwarf_Die stub = owner;
    follow(reader, &stub, DW_AT_signature, &owner);
    const uint32_t name = add_name(reader, full_name(reader, &owner));
    const uint32_t index =
        add_derived(reader, CTD_MEMBER_POINTER, (uint64_t)words * reader->address_size, target, 0);
    reader->builder.types[index].name = name;
    return index;
}

uint32_t add_void_pointer(struct reader *reader)
{
    return add_derived(reader, CTD_POINTER, reader->address_size, plainly(reader->void_type), 0);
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
    return (struct use){index, element.marks & ~(uint32_t)ELEMENT_MARKS, 0};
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
            return plainly(refuse_type(reader, add_type(reader, CTD_UNSUPPORTED, 0),
                                       "a variable-length array"));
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
    return length == 1 ? letter : add_array(reader, CTD_ARRAY, plainly(letter), length).type;
}

/* GCC writes a transparent union with no members. It is passed as the pointer that it holds. */
static struct use read_parameter(struct reader *reader, Dwarf_Die *entry)
{
    const struct use use = read_type_of(reader, entry);
    const struct ctd_type *type = &reader->builder.types[use.type];
    Dwarf_Die *body = &reader->facts[use.type].body;
    if (type->kind != CTD_UNION || type->size != reader->address_size || !body->addr ||
        dwarf_haschildren(body))
        return use;
    return plainly(add_derived(reader, CTD_POINTER, reader->address_size,
                               plainly(add_unknown_target(reader)), 0));
}

/* `this`, and what else a constructor is secretly given, are no parameters of the source. */
static bool is_hidden_parameter(const struct reader *reader, Dwarf_Die *parameter)
{
    return reader->language == LANGUAGE_CXX && has_flag(parameter, DW_AT_artificial);
}

uint32_t read_function(struct reader *reader, Dwarf_Die *entry, Dwarf_Die *definition)
{
    const bool has_prototype = reader->language != LANGUAGE_C || has_flag(entry, DW_AT_prototyped);
    /* A declaration may say only `auto`, and under -fdebug-types-section has no parameters. */
    const struct use result =
        read_type_of(reader, dwarf_hasattr(definition, DW_AT_type) ? definition : entry);
    Dwarf_Die *list = dwarf_haschildren(entry) ? entry : definition;
    struct use *parameters = NULL;
    uint32_t count = 0;
    uint32_t capacity = 0;
    uint32_t flags = (has_prototype ? 0 : CTD_UNPROTOTYPED) |
                     (has_flag(entry, DW_AT_noreturn) ? CTD_NORETURN : 0);
    Dwarf_Die child;
    FOR_EACH_CHILD(reader, list, &child)
    {
        flags |=
            dwarf_tag(&child) == DW_TAG_unspecified_parameters && has_prototype ? CTD_VARIADIC : 0;
        if (dwarf_tag(&child) == DW_TAG_formal_parameter && is_hidden_parameter(reader, &child))
            flags |= CTD_METHOD;
        else if (dwarf_tag(&child) == DW_TAG_formal_parameter)
            CTD_PUSH(reader->arena, parameters, count, capacity, read_parameter(reader, &child));
    }
    const uint32_t index = add_derived(reader, CTD_FUNCTION, 0, result, 0);
    struct ctd_type *function = &reader->builder.types[index];
    function->first = reader->builder.table.member_count;
    function->count = count;
    function->flags = flags;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t member =
            add_member(reader, NULL, parameters[i].type, (struct source_place){0});
        reader->builder.members[member].spelling = parameters[i].spelling;
    }
    return index;
}

void name_parameters(struct reader *reader, uint32_t function, Dwarf_Die *definition)
{
    const struct ctd_type type = reader->builder.types[function];
    uint32_t member = type.first;
    Dwarf_Die child;
    FOR_EACH_CHILD(reader, definition, &child)
    {
        if (dwarf_tag(&child) != DW_TAG_formal_parameter || is_hidden_parameter(reader, &child))
            continue;
        const char *name = text_of(reader, &child, DW_AT_name);
        if (member == type.first + type.count)
            return;
        const uint32_t string = add_name(reader, name && ctd_is_identifier(name) ? name : NULL);
        reader->builder.members[member++].name = string;
    }
}

uint32_t read_owner(struct reader *reader, Dwarf_Die *method)
{
    Dwarf_Die child;
    FOR_EACH_CHILD(reader, method, &child)
    {
        if (dwarf_tag(&child) != DW_TAG_formal_parameter)
            continue;
        const uint32_t pointer = is_hidden_parameter(reader, &child)
                                     ? read_type_of(reader, &child).type
                                     : reader->void_type;
        return reader->builder.types[pointer].target;
    }
    return CTD_NONE;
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
    reader->facts[index].is_read = false;
    return index;
}

const char *typedef_name(struct reader *reader, Dwarf_Die *entry)
{
    return reader->wants_interface ? full_name(reader, entry) : scoped_name(reader, entry);
}

static uint32_t add_typedef(struct reader *reader, Dwarf_Die *entry, struct use target)
{
    const uint32_t name = add_name(reader, typedef_name(reader, entry));
    const uint32_t index = add_derived(reader, CTD_TYPEDEF, 0, target, 0);
    reader->builder.types[index].name = name;
    reader->builder.types[index].align = alignment_of(reader, entry);
    return index;
}

static struct use read_typedef(struct reader *reader, Dwarf_Die *entry)
{
    struct use use = read_type_of(reader, entry);
    const struct ctd_type type = reader->builder.types[use.type];
    const char *name = text_of(reader, entry, DW_AT_name);
    if (!name || reader->language == LANGUAGE_GO)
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
        const uint32_t string = add_name(reader, typedef_name(reader, entry));
        reader->builder.types[use.type].name = string;
        reader->builder.types[use.type].alias = 0;
        reader->builder.types[use.type].flags |= CTD_TYPEDEF_NAME;
    }
    const uint32_t align = ctd_is_record(&type) ? alignment_of(reader, entry) : 0;
    if (align && align != type.align && !type.name)
        reader->builder.types[use.type].align = align;
    else if (align && align != type.align)
        use.type = realign(reader, use.type, align);
    if (reader->wants_interface)
        use.spelling = ctd_link_to(add_typedef(reader, entry, use));
    return use;
}

static struct use read_qualified(struct reader *reader, Dwarf_Die *entry, uint32_t marks)
{
    const struct use use = read_type_of(reader, entry);
    return (struct use){use.type, use.marks | marks, use.spelling};
}

static struct use read_record(struct reader *reader, Dwarf_Die *entry, enum ctd_kind kind)
{
    Dwarf_Die other;
    if (follow(reader, entry, DW_AT_signature, &other))
        return read_type(reader, &other);
    return plainly(add_tagged(reader, entry, kind));
}

static struct use read_new_type(struct reader *reader, Dwarf_Die *entry)
{
    uint64_t size = 0;
    const char *name;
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
        return plainly(read_pointer(reader, entry));
    case DW_TAG_string_type:
        return plainly(read_string(reader, entry));
    case DW_TAG_subroutine_type:
        if (reader->language == LANGUAGE_GO)
            return plainly(refuse_type(reader,
                                       add_type(reader, CTD_UNSUPPORTED, reader->address_size),
                                       "a function of Go"));
        return plainly(read_function(reader, entry, entry));
    case DW_TAG_ptr_to_member_type:
        return plainly(read_member_pointer(reader, entry));
    default:
        name = text_of(reader, entry, DW_AT_name);
        if (name && !strcmp(name, "decltype(nullptr)"))
            return plainly(add_void_pointer(reader));
        number_of(entry, DW_AT_byte_size, &size);
        return plainly(refuse_type(reader, add_type(reader, CTD_UNSUPPORTED, size),
                                   "of a kind that C does not have"));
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
