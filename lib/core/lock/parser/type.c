/* Parses a type in lock text: a base, then what is made of it. A struct holds types in turn. */
#include "core/lock/parser/reader.h"

#include "core/shape/spelling.h"

static uint32_t read_tagged(struct ctd_lock_reader *reader, const struct ctd_scanned_name *name)
{
    struct ctd_scanner *scanner = &reader->scanner;
    const uint32_t type = ctd_add_named_type(reader, name);
    const bool has_extent = !name->name.length || ctd_is_extent_next(scanner);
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
    if (entry &&
        (ctd_type_read(reader, *entry)->kind != name->kind ||
         (has_extent && ctd_type_read(reader, *entry)->size != ctd_type_read(reader, type)->size)))
        ctd_scan_fail(scanner, "a type differs from its own entry");
    if (!entry && reader->section->is_shape && has_extent)
        ctd_scan_fail(scanner, "an embedded type has no entry");
    return entry ? *entry : type;
}

/* A type that is `count` of `target`, or points to it. */
static uint32_t derive(struct ctd_lock_reader *reader, enum ctd_kind kind, uint32_t target,
                       uint64_t count)
{
    const struct ctd_type held = *ctd_type_read(reader, target);
    const bool holds_it = kind != CTD_POINTER && kind != CTD_MEMBER_POINTER && kind != CTD_FUNCTION;
    if (holds_it && (held.kind == CTD_VOID || held.kind == CTD_FUNCTION ||
                     (kind != CTD_ARRAY && held.kind > CTD_LOGICAL && held.kind != CTD_ENUM)))
        ctd_scan_fail(&reader->scanner, "this type cannot be an element");
    if (holds_it && held.size && count > CTD_LARGEST_SIZE / held.size)
        ctd_scan_fail(&reader->scanner, "an array is too large");
    const uint32_t type = ctd_add_type(reader->builder, kind, holds_it ? held.size * count : 0);
    ctd_type_read(reader, type)->target = target;
    ctd_type_read(reader, type)->align = holds_it ? held.align : 0;
    return type;
}

static uint32_t read_string(struct ctd_lock_reader *reader)
{
    return ctd_add_text(reader->builder, ctd_scan_quoted(&reader->scanner));
}

static uint32_t read_member_pointer(struct ctd_lock_reader *reader, uint32_t target, uint32_t marks)
{
    const uint32_t type = derive(reader, CTD_MEMBER_POINTER, target, 0);
    ctd_type_read(reader, type)->name = read_string(reader);
    ctd_type_read(reader, type)->target_marks = marks;
    ctd_read_extent(reader, type);
    return type;
}

static uint32_t read_pointer(struct ctd_lock_reader *reader, uint32_t target, uint32_t marks,
                             uint32_t flags)
{
    const uint32_t type = derive(reader, CTD_POINTER, target, 0);
    struct ctd_type *pointer = ctd_type_read(reader, type);
    pointer->size = pointer->align = reader->section->pointer_size;
    pointer->target_marks = marks;
    pointer->flags = flags;
    if (ctd_scan_accept_word(&reader->scanner, "bound")) {
        pointer->flags |= CTD_DECAYED;
        pointer->length = ctd_scan_number(&reader->scanner, UINT64_MAX);
    }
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
    ctd_type_read(reader, type)->length = length;
    ctd_type_read(reader, type)->flags = length ? 0 : CTD_FLEXIBLE;
    ctd_type_read(reader, type)->target_marks = marks;
    return type;
}

static void read_parameter(struct ctd_lock_reader *reader)
{
    struct ctd_scanner *scanner = &reader->scanner;
    const char *start = scanner->at;
    struct ctd_word name = ctd_scan_word(scanner);
    if (!ctd_scan_accept(scanner, ':')) {
        scanner->at = start;
        name.length = 0;
    }
    const uint32_t string = ctd_add_string(reader->builder, name.start, name.length);
    struct ctd_pending_member *added =
        ctd_add_pending_member(reader, string, ctd_read_type(reader));
    if (ctd_scan_accept_word(scanner, "default"))
        added->member.default_text = read_string(reader);
}

static void read_function_traits(struct ctd_lock_reader *reader, struct ctd_type *function)
{
    struct ctd_scanner *scanner = &reader->scanner;
    function->flags |= ctd_scan_accept_word(scanner, "method") ? CTD_METHOD : 0;
    function->flags |= ctd_scan_accept_word(scanner, "unprototyped") ? CTD_UNPROTOTYPED : 0;
    function->flags |= ctd_scan_accept_word(scanner, "noreturn") ? CTD_NORETURN : 0;
    function->convention = ctd_scan_accept_word(scanner, "convention") ? read_string(reader) : 0;
    function->passing = ctd_scan_accept_word(scanner, "via") ? read_string(reader) : 0;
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
                ctd_type_read(reader, type)->flags |= CTD_VARIADIC;
                break;
            }
            read_parameter(reader);
        } while (ctd_scan_accept(scanner, ','));
        reader->depth--;
    }
    ctd_scan_expect(scanner, ')');
    ctd_commit_members(reader, type, first);
    read_function_traits(reader, ctd_type_read(reader, type));
    return type;
}

static uint32_t read_target_marks(struct ctd_scanner *scanner)
{
    uint32_t marks = 0;
    for (const struct ctd_bit_word *word = ctd_target_words; word->word; word++)
        marks |= ctd_scan_accept_word(scanner, word->word) ? word->bit : 0;
    if (marks && !strchr("*[&m", ctd_scan_peek(scanner)))
        ctd_scan_fail(scanner, "expected '*' or '['");
    return marks;
}

uint32_t ctd_read_type(struct ctd_lock_reader *reader)
{
    struct ctd_scanner *scanner = &reader->scanner;
    struct ctd_scanned_name name;
    uint32_t type =
        ctd_scan_type_name(scanner, &name) ? read_tagged(reader, &name) : ctd_read_scalar(reader);
    for (;;) {
        const uint32_t marks = read_target_marks(scanner);
        if (ctd_scan_accept(scanner, '*')) {
            type = read_pointer(reader, type, marks, 0);
        } else if (ctd_scan_accept(scanner, '&')) {
            type = read_pointer(reader, type, marks,
                                CTD_REFERENCE | (ctd_scan_accept(scanner, '&') ? CTD_RVALUE : 0));
        } else if (ctd_scan_accept_word(scanner, "member")) {
            type = read_member_pointer(reader, type, marks);
        } else if (ctd_scan_accept(scanner, '[')) {
            type = read_dimensions(reader, type, marks);
        } else if (ctd_scan_accept(scanner, '(')) {
            type = read_parameters(reader, type);
        } else if (ctd_scan_accept_word(scanner, "complex")) {
            type = derive(reader, CTD_COMPLEX, type, 2);
        } else if (ctd_scan_accept_word(scanner, "vector")) {
            const uint64_t lanes = ctd_scan_number(scanner, UINT32_MAX);
            type = derive(reader, CTD_VECTOR, type, lanes);
            ctd_type_read(reader, type)->length = lanes;
        } else {
            return type;
        }
    }
}

/* The struct or union whose members are being read, named or anonymous. */
struct holder {
    uint32_t first;  /* pending member of the named type */
    uint32_t member; /* counted from there; CTD_NONE for the named type itself */
    uint32_t marks;  /* that its members get */
    uint64_t size;   /* of the named type, in bits */
    uint64_t lowest; /* offset of a member so far */
    uint32_t slots;
};

static void read_members(struct ctd_lock_reader *reader, struct holder *holder);

static uint32_t read_anonymous(struct ctd_lock_reader *reader, const struct holder *outer,
                               enum ctd_kind kind)
{
    const uint32_t type = ctd_add_type(reader->builder, kind, 0);
    const uint32_t index = reader->pending_count;
    struct holder inner = {
        outer->first, index - outer->first, outer->marks | (kind == CTD_UNION ? CTD_IN_UNION : 0),
        outer->size,  UINT64_MAX,           0};
    ctd_read_extent(reader, type);
    ctd_scan_expect(&reader->scanner, '{');
    ctd_add_pending_member(reader, 0, type)->member.marks = CTD_ANONYMOUS;
    read_members(reader, &inner);
    ctd_read_place(reader, &reader->pending[index]);
    if (inner.lowest < reader->pending[index].member.offset)
        ctd_scan_fail(&reader->scanner, "a member lies before its anonymous struct or union");
    return index;
}

static void read_member(struct ctd_lock_reader *reader, struct holder *holder)
{
    struct ctd_scanner *scanner = &reader->scanner;
    const struct ctd_word word = ctd_scan_scoped_word(scanner);
    const bool is_named = word.length && ctd_scan_accept(scanner, ':');
    uint32_t index;
    if (is_named || ctd_word_is(word, "unnamed")) {
        const uint32_t name =
            is_named ? ctd_add_string(reader->builder, word.start, word.length) : 0;
        struct ctd_pending_member *pending =
            ctd_add_pending_member(reader, name, ctd_read_type(reader));
        pending->member.marks = is_named ? 0 : CTD_UNNAMED;
        index = reader->pending_count - 1;
        ctd_read_place(reader, pending);
    } else if (ctd_word_is(word, "struct") || ctd_word_is(word, "union")) {
        index = read_anonymous(reader, holder, *word.start == 'u' ? CTD_UNION : CTD_STRUCT);
    } else {
        ctd_scan_fail(scanner, "expected a field's name and ':'");
        return;
    }
    struct ctd_member *member = &reader->pending[index].member;
    member->parent = holder->member;
    member->marks |= holder->marks;
    holder->lowest = member->offset < holder->lowest ? member->offset : holder->lowest;
    /* Debug information does not say how much of a base is laid out elsewhere. */
    if (member->offset +
            (member->marks & CTD_BASE ? 0 : ctd_member_width(&reader->builder->table, member)) >
        holder->size)
        ctd_scan_fail(scanner, "the field ends past the size of its type");
}

static bool is_slot_next(struct ctd_scanner ahead)
{
    return ctd_scan_accept_word(&ahead, "slot") && ctd_is_digit(ctd_scan_peek(&ahead));
}

/* They end the body. Returns a link. */
static uint32_t read_slots(struct ctd_lock_reader *reader)
{
    struct ctd_scanner *scanner = &reader->scanner;
    struct ctd_builder *builder = reader->builder;
    const uint32_t slots = ctd_add_type(builder, CTD_SLOTS, 0);
    builder->types[slots].first = builder->table.member_count;
    do {
        const uint32_t slot = ctd_add_member(builder, 0, CTD_NONE);
        ctd_scan_expect_word(scanner, "slot");
        builder->members[slot].offset = ctd_scan_number(scanner, UINT32_MAX);
        builder->members[slot].name = read_string(reader);
        builder->members[slot].alias =
            ctd_scan_accept_word(scanner, "for") ? read_string(reader) : 0;
        builder->types[slots].count++;
        ctd_scan_expect(scanner, ';');
    } while (ctd_scan_next_statement(scanner));
    return ctd_link_to(slots);
}

static void read_members(struct ctd_lock_reader *reader, struct holder *holder)
{
    struct ctd_scanner *scanner = &reader->scanner;
    if (!ctd_reader_descend(reader))
        return;
    while (ctd_scan_next_statement(scanner)) {
        if (holder->member == CTD_NONE && is_slot_next(*scanner)) {
            holder->slots = read_slots(reader);
            break;
        }
        read_member(reader, holder);
    }
    reader->depth--;
}

static void read_enumerators(struct ctd_lock_reader *reader, uint32_t type)
{
    struct ctd_scanner *scanner = &reader->scanner;
    struct ctd_builder *builder = reader->builder;
    const uint32_t first = builder->table.member_count;
    while (ctd_scan_next_statement(scanner)) {
        const struct ctd_word name = ctd_scan_word(scanner);
        if (!name.length)
            ctd_scan_fail(scanner, "expected an enumerator's name");
        ctd_scan_expect(scanner, '=');
        const bool is_negative = ctd_scan_accept(scanner, '-');
        const uint64_t magnitude =
            ctd_scan_number(scanner, is_negative ? (uint64_t)INT64_MAX + 1 : UINT64_MAX);
        ctd_scan_expect(scanner, ';');
        const uint32_t member =
            ctd_add_member(builder, ctd_add_string(builder, name.start, name.length), CTD_NONE);
        builder->members[member].offset = is_negative ? 0 - magnitude : magnitude;
        if (is_negative && magnitude) {
            builder->members[member].marks = CTD_NEGATIVE;
            builder->types[type].flags |= CTD_SIGNED;
        }
    }
    builder->types[type].first = first;
    builder->types[type].count = builder->table.member_count - first;
}

void ctd_read_body(struct ctd_lock_reader *reader, uint32_t type)
{
    struct ctd_type *tagged = &reader->builder->types[type];
    tagged->flags &= ~(uint32_t)CTD_OPAQUE;
    if (tagged->kind == CTD_ENUM) {
        if (!tagged->size || tagged->size > 8 || (tagged->size & (tagged->size - 1)))
            ctd_scan_fail(&reader->scanner, "an enum's size must be 1, 2, 4 or 8");
        read_enumerators(reader, type);
        return;
    }
    struct holder holder = {
        reader->pending_count, CTD_NONE,   tagged->kind == CTD_UNION ? CTD_IN_UNION : 0,
        tagged->size * 8,      UINT64_MAX, 0};
    read_members(reader, &holder);
    ctd_commit_members(reader, type, holder.first);
    ctd_type_read(reader, type)->slots = holder.slots;
}
