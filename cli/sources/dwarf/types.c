/* Each shape must be the one that plugin/shapes/shapes.cc makes of the same type, less what DWARF
 * does not record. */
#include "cli/sources/dwarf/types.h"

#include "cli/sources/dwarf/scopes.h"
#include "core/shape/spelling.h"
#include "core/shape/typedefs.h"

#include <string.h>

enum {
    MOST_DIMENSIONS = CTD_MAX_DEPTH / 64,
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
        return plainly(VOID_TYPE);
    /* Not behind a pointer, where a wrapper may hold itself. */
    if (reader->language == LANGUAGE_RUST && dwarf_tag(entry) != DW_TAG_pointer_type)
        unwrap(reader, &type);
    return read_type(reader, &type);
}

/* Clang records the alignment that was asked for, which may be less than the type has. */
static uint32_t alignment_of(const struct reader *reader, Dwarf_Die *entry)
{
    uint64_t align;
    const bool is_true = reader->language == LANGUAGE_RUST || starts_with(reader->producer, "GNU ");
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
    type->size = checked_size(reader, size);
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
    const char *own = text_of(reader, entry, DW_AT_name);
    const bool is_foreign = reader->language != LANGUAGE_C && reader->language != LANGUAGE_CXX;
    const struct ctd_type type = {.kind = kind,
                                  .name = add_name(reader, name),
                                  .alias = add_name(reader, alias),
                                  .flags = is_foreign ? CTD_STAND_IN : 0};
    const uint32_t index = add_type(reader, type);
    describe_body(reader, index, entry);
    if (name && (is_full || !own || !strchr(own, '<')))
        reader->facts[index].tag = ctd_format(reader->arena, "%s %s", ctd_keyword(&type), name);
    return index;
}

static uint64_t size_of_array(const struct reader *reader, uint32_t element, uint64_t length)
{
    uint64_t size;
    const bool overflows =
        __builtin_mul_overflow(reader->builder.types[element].size, length, &size);
    return checked_size(reader, overflows ? UINT64_MAX : size);
}

void complete_held_type(struct reader *reader, uint32_t index)
{
    const struct ctd_type type = reader->builder.types[index];
    Dwarf_Die definition;
    if (type.kind == CTD_ARRAY && !type.size) {
        descend(reader);
        complete_held_type(reader, type.target);
        ascend(reader);
        reader->builder.types[index].size = size_of_array(reader, type.target, type.length);
    } else if (ctd_is_record(&type) && (type.flags & CTD_OPAQUE) &&
               reader->facts[index].declaration.addr &&
               find_definition(reader, &reader->facts[index].declaration, &definition)) {
        describe_body(reader, index, &definition);
    }
}

uint32_t add_derived(struct reader *reader, struct ctd_type type, struct use target,
                     uint32_t kept_marks)
{
    type.target_marks = target.marks & kept_marks;
    type.spelling = target.spelling;
    const uint32_t index = add_type(reader, type);
    reader->builder.types[index].target = target.type;
    return index;
}

/* Void, as another language has it: what a pointer to it points to is not known. */
static struct use add_unknown_target(struct reader *reader)
{
    return plainly(add_type(reader, (struct ctd_type){.kind = CTD_VOID, .flags = CTD_STAND_IN}));
}

uint32_t add_pointer(struct reader *reader, struct use target)
{
    return add_derived(reader, (struct ctd_type){.kind = CTD_POINTER, .size = reader->address_size},
                       target, ELEMENT_MARKS | QUALIFIERS);
}

static uint32_t read_pointer(struct reader *reader, Dwarf_Die *entry)
{
    Dwarf_Die named;
    const int tag = dwarf_tag(entry);
    const uint64_t size = number_or(entry, DW_AT_byte_size, 0);
    const bool has_target = follow(reader, entry, DW_AT_type, &named);
    const bool is_unknown =
        reader->language == LANGUAGE_FORTRAN ||
        (reader->language == LANGUAGE_RUST && has_target && is_placeholder(reader, &named));
    const uint32_t index =
        add_pointer(reader, is_unknown ? add_unknown_target(reader) : read_type_of(reader, entry));
    struct ctd_type *type = &reader->builder.types[index];
    type->size = size ? checked_size(reader, size) : type->size;
    type->flags = (tag == DW_TAG_pointer_type ? 0 : CTD_REFERENCE) |
                  (tag == DW_TAG_rvalue_reference_type ? CTD_RVALUE : 0);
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
    const struct ctd_type type = {.kind = CTD_MEMBER_POINTER,
                                  .size = (uint64_t)words * reader->address_size,
                                  .name = add_name(reader, full_name(reader, &owner))};
    return add_derived(reader, type, target, 0);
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
    const struct ctd_type type = {.kind = kind,
                                  .size = size_of_array(reader, element.type, length),
                                  .length = length,
                                  .flags = length ? 0 : CTD_FLEXIBLE};
    return (struct use){add_derived(reader, type, element, ELEMENT_MARKS),
                        element.marks & ~(uint32_t)ELEMENT_MARKS, 0};
}

static struct use read_array(struct reader *reader, Dwarf_Die *entry)
{
    const enum ctd_kind kind = has_flag(entry, DW_AT_GNU_vector) ? CTD_VECTOR : CTD_ARRAY;
    struct use use = read_type_of(reader, entry);
    uint64_t lengths[MOST_DIMENSIONS];
    uint32_t count = 0;
    for (Dwarf_Die range = {0}; next_child(reader, entry, &range);)
        if (count == MOST_DIMENSIONS || !read_length(reader, &range, &lengths[count++]))
            return plainly(add_refused(reader, 0, "a variable-length array"));
    /* Fortran's first index is the one that varies fastest. */
    for (uint32_t i = 0; i < count; i++)
        use = add_array(reader, kind, use,
                        lengths[reader->language == LANGUAGE_FORTRAN ? i : count - 1 - i]);
    return count ? use : add_array(reader, kind, use, 0);
}

/* Fortran's CHARACTER. */
static uint32_t read_string(struct reader *reader, Dwarf_Die *entry)
{
    const uint64_t length = number_or(entry, DW_AT_byte_size, 0);
    const uint32_t letter =
        add_type(reader, (struct ctd_type){.kind = CTD_CHAR, .size = 1, .detail = 8});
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
    return plainly(add_pointer(reader, add_unknown_target(reader)));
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
    for (Dwarf_Die child = {0}; next_child(reader, list, &child);) {
        flags |=
            dwarf_tag(&child) == DW_TAG_unspecified_parameters && has_prototype ? CTD_VARIADIC : 0;
        if (dwarf_tag(&child) == DW_TAG_formal_parameter && is_hidden_parameter(reader, &child))
            flags |= CTD_METHOD;
        else if (dwarf_tag(&child) == DW_TAG_formal_parameter)
            CTD_PUSH(reader->arena, parameters, count, capacity, read_parameter(reader, &child));
    }
    const struct ctd_type function = {.kind = CTD_FUNCTION,
                                      .first = reader->builder.table.member_count,
                                      .count = count,
                                      .flags = flags};
    for (uint32_t i = 0; i < count; i++)
        add_member(reader, NULL, parameters[i].type, (struct source_place){0})->spelling =
            parameters[i].spelling;
    return add_derived(reader, function, result, 0);
}

void name_parameters(struct reader *reader, uint32_t function, Dwarf_Die *definition)
{
    const struct ctd_type type = reader->builder.types[function];
    uint32_t member = type.first;
    for (Dwarf_Die child = {0}; next_child(reader, definition, &child);) {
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
    for (Dwarf_Die child = {0}; next_child(reader, method, &child);) {
        if (dwarf_tag(&child) != DW_TAG_formal_parameter)
            continue;
        const uint32_t pointer =
            is_hidden_parameter(reader, &child) ? read_type_of(reader, &child).type : VOID_TYPE;
        return reader->builder.types[pointer].target;
    }
    return CTD_NONE;
}

/* A typedef that changes the alignment of a struct makes a type of its own. */
static uint32_t realign(struct reader *reader, uint32_t record, uint32_t align)
{
    const uint32_t index = add_type(reader, reader->builder.types[record]);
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
            use.type = add_type(reader, (struct ctd_type){.kind = CTD_LOGICAL,
                                                          .size = type.size,
                                                          .detail = logical,
                                                          .flags = CTD_SIGNED});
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
    if (reader->wants_interface) {
        const struct ctd_type own = {.kind = CTD_TYPEDEF,
                                     .name = add_name(reader, typedef_name(reader, entry)),
                                     .align = alignment_of(reader, entry)};
        use.spelling = ctd_link_to(add_derived(reader, own, use, 0));
    }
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
            return plainly(add_refused(reader, reader->address_size, "a function of Go"));
        return plainly(read_function(reader, entry, entry));
    case DW_TAG_ptr_to_member_type:
        return plainly(read_member_pointer(reader, entry));
    default:
        name = text_of(reader, entry, DW_AT_name);
        if (name && !strcmp(name, "decltype(nullptr)"))
            return plainly(add_pointer(reader, plainly(VOID_TYPE)));
        return plainly(add_refused(reader, number_or(entry, DW_AT_byte_size, 0),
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
