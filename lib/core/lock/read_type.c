/* Parses a type in lock text: a base, then what is made of it. */
#include "core/lock/reader.h"

#include "core/lock/words.h"
#include "core/shape/spelling.h"

enum {
    WIDEST_INTEGER = 65535,
};

static struct ctd_type *type_at(const struct ctd_lock_reader *reader, uint32_t type)
{
    return &reader->builder->types[type];
}

bool ctd_reader_descend(struct ctd_lock_reader *reader)
{
    if (reader->depth >= CTD_MAX_DEPTH)
        ctd_scan_fail(&reader->scanner, "types nest more than %d deep", CTD_MAX_DEPTH);
    reader->depth += !reader->scanner.failed;
    return !reader->scanner.failed;
}

static bool is_extent_next(struct ctd_scanner *scanner)
{
    if (ctd_scan_peek(scanner) != '(')
        return false;
    struct ctd_scanner ahead = *scanner;
    ahead.at++;
    return ctd_scan_accept_word(&ahead, "size");
}

void ctd_read_extent(struct ctd_lock_reader *reader, uint32_t type)
{
    struct ctd_scanner *scanner = &reader->scanner;
    struct ctd_type *sized = type_at(reader, type);
    ctd_scan_expect(scanner, '(');
    ctd_scan_expect_word(scanner, "size");
    sized->size = ctd_scan_number(scanner, CTD_LARGEST_SIZE);
    sized->align = 0;
    while (ctd_scan_accept(scanner, ',')) {
        if (ctd_scan_accept_word(scanner, "packed")) {
            sized->flags |= CTD_PACKED_BY_ATTRIBUTE;
            continue;
        }
        ctd_scan_expect_word(scanner, "align");
        sized->align = (uint32_t)ctd_scan_number(scanner, UINT32_MAX);
        if (!sized->align || (sized->align & (sized->align - 1)))
            ctd_scan_fail(scanner, "an alignment must be a power of two");
    }
    ctd_scan_expect(scanner, ')');
}

uint32_t ctd_add_named_type(struct ctd_lock_reader *reader, const struct ctd_scanned_name *name)
{
    const char *suffix = memchr(name->name.start, '#', name->name.length);
    const uint32_t string =
        ctd_add_string(reader->builder, name->name.start,
                       suffix ? (size_t)(suffix - name->name.start) : name->name.length);
    const uint32_t type = ctd_add_type(reader->builder, name->kind, 0);
    type_at(reader, type)->name = string;
    type_at(reader, type)->flags = CTD_OPAQUE | (name->is_typedef ? CTD_TYPEDEF_NAME : 0);
    return type;
}

static uint32_t read_tagged(struct ctd_lock_reader *reader, const struct ctd_scanned_name *name)
{
    struct ctd_scanner *scanner = &reader->scanner;
    const uint32_t type = ctd_add_named_type(reader, name);
    const bool has_extent = !name->name.length || is_extent_next(scanner);
    if (has_extent)
        ctd_read_extent(reader, type);
    if (!name->name.length) {
        if (ctd_scan_accept(scanner, '{'))
            ctd_read_body(reader, type);
        return type;
    }
    const uint32_t *entry =
        reader->entries
            ? ctd_map_get_name(reader->entries, ctd_scanned_name_text(scanner->arena, name))
            : NULL;
    if (entry && (type_at(reader, *entry)->kind != name->kind ||
                  (has_extent && type_at(reader, *entry)->size != type_at(reader, type)->size)))
        ctd_scan_fail(scanner, "a type differs from its own entry");
    if (!entry && reader->entries && has_extent)
        ctd_scan_fail(scanner, "an embedded type has no entry");
    return entry ? *entry : type;
}

static bool read_integer(struct ctd_word word, struct ctd_type *type)
{
    const bool is_unsigned = *word.start == 'u';
    const char *at = word.start + is_unsigned;
    uint64_t bits;
    if (at[0] != 'i' || at[1] != 'n' || at[2] != 't')
        return false;
    at += 3;
    if (!ctd_read_number(&at, &bits) || at != word.start + word.length || !bits ||
        bits > WIDEST_INTEGER)
        return false;
    type->kind = CTD_INT;
    type->flags = is_unsigned ? 0 : CTD_SIGNED;
    type->detail = (uint32_t)bits;
    return true;
}

static void read_decimal_digits(struct ctd_scanner *scanner, struct ctd_type *type)
{
    ctd_scan_expect(scanner, '(');
    const uint64_t precision = ctd_scan_number(scanner, CTD_MAX_DECIMAL_PRECISION);
    ctd_scan_expect(scanner, ',');
    type->length = CTD_DECIMAL_DIGITS(precision, ctd_scan_number(scanner, precision));
    ctd_scan_expect(scanner, ')');
    if (!precision)
        ctd_scan_fail(scanner, "a decimal needs at least one digit");
}

static bool read_named_scalar(struct ctd_scanner *scanner, struct ctd_word word,
                              struct ctd_type *type)
{
    static const struct {
        const char *word;
        enum ctd_kind kind;
    } plain[] = {{"char", CTD_CHAR},
                 {"void", CTD_VOID},
                 {"bool", CTD_BOOL},
                 {"unsupported", CTD_UNSUPPORTED}};
    for (size_t i = 0; i < CTD_COUNT_OF(plain); i++) {
        type->kind = (uint16_t)plain[i].kind;
        if (ctd_word_is(word, plain[i].word))
            return true;
    }
    type->kind = CTD_FLOAT;
    for (type->detail = 0; type->detail < CTD_FLOAT_FORMAT_COUNT; type->detail++)
        if (ctd_word_is(word, ctd_floats[type->detail].name))
            return true;
    type->kind = CTD_LOGICAL;
    type->flags = CTD_SIGNED;
    for (type->detail = 0; type->detail < CTD_LOGICAL_COUNT; type->detail++) {
        if (ctd_word_is(word, ctd_logical_types[type->detail].name)) {
            if (type->detail == CTD_DECIMAL)
                read_decimal_digits(scanner, type);
            return true;
        }
    }
    *type = (struct ctd_type){.kind = CTD_VOID, .target = CTD_NONE};
    return false;
}

static uint32_t read_base(struct ctd_lock_reader *reader)
{
    struct ctd_scanner *scanner = &reader->scanner;
    struct ctd_scanned_name name;
    const char first = ctd_scan_peek(scanner);
    const bool is_integer = first == 'i' || (first == 'u' && scanner->at[1] == 'i');
    if (!is_integer && ctd_scan_type_name(scanner, &name))
        return read_tagged(reader, &name);

    const struct ctd_word word = ctd_scan_word(scanner);
    const uint32_t type = ctd_add_type(reader->builder, CTD_VOID, 0);
    struct ctd_type *scalar = type_at(reader, type);
    if (!read_integer(word, scalar) && !read_named_scalar(scanner, word, scalar))
        ctd_scan_fail(scanner, word.length ? "unknown type" : "expected a type");
    const uint64_t natural = scalar->size = ctd_natural_size(scalar);
    scalar->align = (uint32_t)(natural & (0 - natural));
    if (is_extent_next(scanner)) {
        ctd_read_extent(reader, type);
        if (scalar->kind != CTD_UNSUPPORTED &&
            (scalar->size < natural || scalar->size > 8 * natural))
            ctd_scan_fail(scanner, "this size does not suit its type");
    }
    if (scalar->kind == CTD_UNSUPPORTED) {
        static const char what[] = "of a type that was not recorded";
        const uint32_t string = ctd_add_string(reader->builder, what, sizeof what - 1);
        type_at(reader, type)->name = string;
    }
    return type;
}

/* A type that is `count` of `target`, or points to it. */
static uint32_t derive(struct ctd_lock_reader *reader, enum ctd_kind kind, uint32_t target,
                       uint64_t count)
{
    const struct ctd_type held = *type_at(reader, target);
    const bool holds_it = kind != CTD_POINTER && kind != CTD_FUNCTION;
    if (holds_it && (held.kind == CTD_VOID || held.kind == CTD_FUNCTION ||
                     (kind != CTD_ARRAY && held.kind > CTD_LOGICAL && held.kind != CTD_ENUM)))
        ctd_scan_fail(&reader->scanner, "this type cannot be an element");
    if (holds_it && held.size && count > CTD_LARGEST_SIZE / held.size)
        ctd_scan_fail(&reader->scanner, "an array is too large");
    const uint32_t type = ctd_add_type(reader->builder, kind, holds_it ? held.size * count : 0);
    type_at(reader, type)->target = target;
    type_at(reader, type)->align = holds_it ? held.align : 0;
    return type;
}

static uint32_t read_pointer(struct ctd_lock_reader *reader, uint32_t target, uint32_t marks)
{
    const uint32_t type = derive(reader, CTD_POINTER, target, 0);
    struct ctd_type *pointer = type_at(reader, type);
    pointer->size = pointer->align = reader->section->pointer_size;
    pointer->target_marks = marks;
    if (reader->section->is_portable)
        ctd_scan_fail(&reader->scanner, "a portable lock cannot hold a pointer");
    return type;
}

/* Dimensions come outermost first, so the last one is applied first. */
static uint32_t read_dimensions(struct ctd_lock_reader *reader, uint32_t element, uint32_t marks)
{
    struct ctd_scanner *scanner = &reader->scanner;
    const uint64_t length =
        ctd_scan_peek(scanner) == ']' ? 0 : ctd_scan_number(scanner, UINT64_MAX);
    ctd_scan_expect(scanner, ']');
    if (ctd_scan_accept(scanner, '[') && ctd_reader_descend(reader)) {
        element = read_dimensions(reader, element, marks);
        marks = 0;
        reader->depth--;
    }
    const uint32_t type = derive(reader, CTD_ARRAY, element, length);
    type_at(reader, type)->length = length;
    type_at(reader, type)->flags = length ? 0 : CTD_FLEXIBLE;
    type_at(reader, type)->target_marks = marks;
    return type;
}

static uint32_t read_parameters(struct ctd_lock_reader *reader, uint32_t result)
{
    struct ctd_scanner *scanner = &reader->scanner;
    const uint32_t type = derive(reader, CTD_FUNCTION, result, 0);
    const uint32_t first = reader->pending_count;
    if (ctd_scan_peek(scanner) != ')' && ctd_reader_descend(reader)) {
        do {
            if (ctd_scan_peek(scanner) == '.' && !strncmp(scanner->at, "...", 3)) {
                scanner->at += 3;
                type_at(reader, type)->flags |= CTD_VARIADIC;
                break;
            }
            ctd_add_pending_member(reader, 0, ctd_read_type(reader));
        } while (ctd_scan_accept(scanner, ','));
        reader->depth--;
    }
    ctd_scan_expect(scanner, ')');
    ctd_commit_members(reader, type, first);
    return type;
}

static uint32_t read_target_marks(struct ctd_scanner *scanner)
{
    uint32_t marks = ctd_scan_accept_word(scanner, "boolean") ? CTD_BOOLEAN : 0;
    marks |= ctd_scan_accept_word(scanner, "byte") ? CTD_RAW_BYTE : 0;
    marks |= ctd_scan_accept_word(scanner, "keyed") ? CTD_KEYED : 0;
    marks |= ctd_scan_accept_word(scanner, "optional") ? CTD_OPTIONAL : 0;
    if (marks && ctd_scan_peek(scanner) != '*' && ctd_scan_peek(scanner) != '[')
        ctd_scan_fail(scanner, "expected '*' or '['");
    return marks;
}

uint32_t ctd_read_type(struct ctd_lock_reader *reader)
{
    struct ctd_scanner *scanner = &reader->scanner;
    uint32_t type = read_base(reader);
    /* Most types end at once, before "at". */
    while (ctd_scan_peek(scanner) != 'a') {
        const uint32_t marks = read_target_marks(scanner);
        if (ctd_scan_accept(scanner, '*')) {
            type = read_pointer(reader, type, marks);
        } else if (ctd_scan_accept(scanner, '[')) {
            type = read_dimensions(reader, type, marks);
        } else if (ctd_scan_accept(scanner, '(')) {
            type = read_parameters(reader, type);
        } else if (ctd_scan_accept_word(scanner, "complex")) {
            type = derive(reader, CTD_COMPLEX, type, 2);
        } else if (ctd_scan_accept_word(scanner, "vector")) {
            const uint64_t lanes = ctd_scan_number(scanner, UINT32_MAX);
            type = derive(reader, CTD_VECTOR, type, lanes);
            type_at(reader, type)->length = lanes;
        } else {
            break;
        }
    }
    return type;
}
