/* Parses the fields and enumerators in lock text, and refuses any that no compiler could make. */
#include "core/lock/reader.h"

#include "core/lock/words.h"
#include "core/shape/marks.h"

struct ctd_pending_member *ctd_add_pending_member(struct ctd_lock_reader *reader, uint32_t name,
                                                  uint32_t type)
{
    if (reader->pending_count == reader->pending_capacity)
        reader->pending = ctd_grow(reader->scanner.arena, reader->pending, sizeof *reader->pending,
                                   reader->pending_count, 1, &reader->pending_capacity);
    struct ctd_pending_member *pending = &reader->pending[reader->pending_count++];
    pending->member = (struct ctd_member){
        .name = name, .type = type, .count = CTD_NONE, .flag = CTD_NONE, .parent = CTD_NONE};
    pending->statement = reader->scanner.statement;
    pending->count.length = pending->flag.length = 0;
    return pending;
}

static uint32_t find_sibling(struct ctd_lock_reader *reader, uint32_t type, struct ctd_map *names,
                             uint32_t member, struct ctd_word name, bool is_count)
{
    struct ctd_builder *builder = reader->builder;
    const struct ctd_type *record = &builder->types[type];
    if (!name.length)
        return CTD_NONE;
    for (uint32_t i = names->entries ? record->count : 0; i < record->count; i++)
        ctd_map_add_name(names,
                         ctd_string(&builder->table, builder->members[record->first + i].name),
                         &builder->members[record->first + i]);
    const struct ctd_member *found = ctd_map_get(names, name.start, name.length);
    const uint32_t sibling = found ? (uint32_t)(found - builder->members) : CTD_NONE;
    const char *problem =
        ctd_sibling_problem(names->arena, &builder->table, member, sibling,
                            ctd_copy_text(names->arena, name.start, name.length), is_count);
    if (problem)
        ctd_scan_fail(&reader->scanner, "the field %s", problem);
    return problem ? CTD_NONE : sibling;
}

static bool needs_judging(const struct ctd_table *table, const struct ctd_member *member)
{
    return (member->marks & (CTD_COUNTED | CTD_KEYED | CTD_BOOLEAN)) || member->default_kind ||
           table->types[member->type].target != CTD_NONE;
}

void ctd_commit_members(struct ctd_lock_reader *reader, uint32_t type, uint32_t first)
{
    struct ctd_builder *builder = reader->builder;
    const char *statement = reader->scanner.statement;
    const uint32_t count = reader->pending_count - first;
    const uint32_t base = builder->table.member_count;
    struct ctd_map names = {.arena = reader->scanner.arena};
    if (count > builder->member_capacity - base)
        ctd_builder_reserve(builder, 0, count, 0);
    builder->table.member_count += count;
    builder->types[type].first = base;
    builder->types[type].count = count;
    for (uint32_t i = 0; i < count; i++) {
        struct ctd_member *member = &builder->members[base + i];
        *member = reader->pending[first + i].member;
        member->parent += member->parent == CTD_NONE ? 0 : base;
    }
    for (uint32_t i = 0; i < count; i++) {
        const struct ctd_pending_member *pending = &reader->pending[first + i];
        struct ctd_member *member = &builder->members[base + i];
        if (pending->count.length || pending->flag.length) {
            reader->scanner.statement = pending->statement;
            member->count = find_sibling(reader, type, &names, base + i, pending->count, true);
            member->flag = find_sibling(reader, type, &names, base + i, pending->flag, false);
        }
        if (needs_judging(&builder->table, member))
            CTD_PUSH(names.arena, reader->marked, reader->marked_count, reader->marked_capacity,
                     ((struct ctd_marked_member){base + i, pending->statement}));
    }
    reader->scanner.statement = statement;
    reader->pending_count = first;
}

static uint32_t add_string(const struct ctd_lock_reader *reader, const char *text)
{
    return ctd_add_string(reader->builder, text, strlen(text));
}

static void read_default(struct ctd_lock_reader *reader, struct ctd_member *member)
{
    struct ctd_scanner *scanner = &reader->scanner;
    if (ctd_scan_peek(scanner) == '\'') {
        member->default_kind = CTD_DEFAULT_STRING;
        member->default_text = add_string(reader, ctd_scan_quoted(scanner));
        return;
    }
    const bool is_real = ctd_scan_accept_word(scanner, "real");
    ctd_scan_peek(scanner);
    const size_t length = strspn(scanner->at, is_real ? "0123456789+-.einfa" : "0123456789-");
    member->default_kind = is_real ? CTD_DEFAULT_REAL : CTD_DEFAULT_INTEGER;
    member->default_text = ctd_add_string(reader->builder, scanner->at, length);
    scanner->at += length;
    if (!length)
        ctd_scan_fail(scanner, "expected a default");
}

static struct ctd_word read_sibling_name(struct ctd_scanner *scanner)
{
    const struct ctd_word name = ctd_scan_word(scanner);
    if (!name.length)
        ctd_scan_fail(scanner, "expected the name of a sibling field");
    return name;
}

static void read_mark(struct ctd_lock_reader *reader, struct ctd_pending_member *pending)
{
    struct ctd_scanner *scanner = &reader->scanner;
    const struct ctd_word word = ctd_scan_word(scanner);
    const struct ctd_mark_word *known = ctd_mark_words;
    while (known->word && !ctd_word_is(word, known->word))
        known++;
    if (known->word) {
        pending->member.marks |= (uint32_t)known->mark;
    } else if (ctd_word_is(word, "counted_by")) {
        pending->count = read_sibling_name(scanner);
        pending->member.marks |= CTD_COUNTED;
    } else if (ctd_word_is(word, "present_if")) {
        pending->flag = read_sibling_name(scanner);
    } else if (ctd_word_is(word, "name")) {
        pending->member.alias = add_string(reader, ctd_scan_quoted(scanner));
    } else if (ctd_word_is(word, "default")) {
        read_default(reader, &pending->member);
    } else {
        ctd_scan_fail(scanner, "unknown mark");
    }
}

/* Reads from the width of a bit-field to the end of the statement. */
static void read_place(struct ctd_lock_reader *reader, struct ctd_pending_member *pending)
{
    struct ctd_scanner *scanner = &reader->scanner;
    struct ctd_member *member = &pending->member;
    const struct ctd_type *type = &reader->builder->types[member->type];
    if (ctd_scan_accept(scanner, ':')) {
        member->bits = (uint32_t)ctd_scan_number(scanner, UINT16_MAX);
        if (!member->bits || member->bits > type->size * 8 || type->kind == CTD_FLOAT ||
            (type->kind > CTD_LOGICAL && type->kind != CTD_ENUM))
            ctd_scan_fail(scanner, "this type cannot have that width");
    } else if (type->kind == CTD_VOID || type->kind == CTD_FUNCTION ||
               (member->marks & CTD_UNNAMED)) {
        ctd_scan_fail(scanner, "a field cannot have this type");
    }
    ctd_scan_expect_word(scanner, "at");
    if (member->bits) {
        ctd_scan_expect_word(scanner, "bit");
        member->offset = ctd_scan_number(scanner, CTD_LARGEST_SIZE * 8);
    } else {
        member->offset = ctd_scan_number(scanner, CTD_LARGEST_SIZE) * 8;
    }
    while (!(member->marks & CTD_ANONYMOUS) && ctd_scan_accept(scanner, ','))
        read_mark(reader, pending);
    ctd_scan_expect(scanner, ';');
}

/* The struct or union whose members are being read, named or anonymous. */
struct holder {
    uint32_t first;  /* pending member of the named type */
    uint32_t member; /* counted from there; CTD_NONE for the named type itself */
    uint32_t marks;  /* that its members get */
    uint64_t size;   /* of the named type, in bits */
    uint64_t lowest; /* offset of a member so far */
};

static void read_members(struct ctd_lock_reader *reader, struct holder *holder);

static uint32_t read_anonymous(struct ctd_lock_reader *reader, const struct holder *outer,
                               enum ctd_kind kind)
{
    const uint32_t type = ctd_add_type(reader->builder, kind, 0);
    const uint32_t index = reader->pending_count;
    struct holder inner = {outer->first, index - outer->first,
                           outer->marks | (kind == CTD_UNION ? CTD_IN_UNION : 0), outer->size,
                           UINT64_MAX};
    ctd_read_extent(reader, type);
    ctd_scan_expect(&reader->scanner, '{');
    ctd_add_pending_member(reader, 0, type)->member.marks = CTD_ANONYMOUS;
    read_members(reader, &inner);
    read_place(reader, &reader->pending[index]);
    if (inner.lowest < reader->pending[index].member.offset)
        ctd_scan_fail(&reader->scanner, "a member lies before its anonymous struct or union");
    return index;
}

static void read_member(struct ctd_lock_reader *reader, struct holder *holder)
{
    struct ctd_scanner *scanner = &reader->scanner;
    const struct ctd_word word = ctd_scan_word(scanner);
    const bool is_named = word.length && ctd_scan_accept(scanner, ':');
    uint32_t index;
    if (is_named || ctd_word_is(word, "unnamed")) {
        const uint32_t name =
            is_named ? ctd_add_string(reader->builder, word.start, word.length) : 0;
        struct ctd_pending_member *pending =
            ctd_add_pending_member(reader, name, ctd_read_type(reader));
        pending->member.marks = is_named ? 0 : CTD_UNNAMED;
        index = reader->pending_count - 1;
        read_place(reader, pending);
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
    if (member->offset + ctd_member_width(&reader->builder->table, member) > holder->size)
        ctd_scan_fail(scanner, "the field ends past the size of its type");
}

static void read_members(struct ctd_lock_reader *reader, struct holder *holder)
{
    struct ctd_scanner *scanner = &reader->scanner;
    if (!ctd_reader_descend(reader))
        return;
    for (ctd_scan_start_statement(scanner); !scanner->failed && !ctd_scan_accept(scanner, '}');
         ctd_scan_start_statement(scanner))
        read_member(reader, holder);
    reader->depth--;
}

static void read_enumerators(struct ctd_lock_reader *reader, uint32_t type)
{
    struct ctd_scanner *scanner = &reader->scanner;
    struct ctd_builder *builder = reader->builder;
    const uint32_t first = builder->table.member_count;
    for (ctd_scan_start_statement(scanner); !scanner->failed && !ctd_scan_accept(scanner, '}');
         ctd_scan_start_statement(scanner)) {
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
    tagged->flags &= (uint16_t)~CTD_OPAQUE;
    if (tagged->kind == CTD_ENUM) {
        if (!tagged->size || tagged->size > 8 || (tagged->size & (tagged->size - 1)))
            ctd_scan_fail(&reader->scanner, "an enum's size must be 1, 2, 4 or 8");
        read_enumerators(reader, type);
        return;
    }
    struct holder holder = {reader->pending_count, CTD_NONE,
                            tagged->kind == CTD_UNION ? CTD_IN_UNION : 0, tagged->size * 8,
                            UINT64_MAX};
    read_members(reader, &holder);
    ctd_commit_members(reader, type, holder.first);
}
