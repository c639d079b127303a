/* Parses a field's place and marks, and refuses any that no compiler could make. */
#include "core/lock/parser/reader.h"

#include "core/lock/words.h"
#include "core/shape/marks.h"
#include "core/shape/notes.h"

static uint32_t find_sibling(struct ctd_lock_reader *reader, uint32_t type, struct ctd_map *names,
                             uint32_t member, struct ctd_word name, bool is_count)
{
    struct ctd_builder *builder = reader->builder;
    const struct ctd_type *record = &builder->types[type];
    if (!name.length)
        return CTD_NONE;
    if (!names->entries)
        for (CTD_MEMBERS(field, &builder->table, record))
            ctd_map_add_name(names, ctd_string(&builder->table, field->name), (void *)field);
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

/* A kind at a time, so that each note goes at the table's end. */
static void commit_notes(struct ctd_builder *builder, const struct ctd_pending_member *pending,
                         uint32_t member)
{
    const struct ctd_pending_note *end = pending->notes + pending->note_count;
    for (enum ctd_note_kind kind = 0; kind < CTD_NOTE_KIND_COUNT; kind++)
        for (const struct ctd_pending_note *note = pending->notes; note < end; note++)
            if (note->kind == kind)
                ctd_add_note(builder, member, kind, note->texts[0], note->texts[1]);
}

void ctd_commit_members(struct ctd_lock_reader *reader, uint32_t type, uint32_t first)
{
    struct ctd_builder *builder = reader->builder;
    const char *statement = reader->scanner.statement;
    const uint32_t count = reader->pending_count - first;
    const uint32_t base = builder->table.member_count;
    struct ctd_map names = {.arena = reader->scanner.arena};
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
        if (pending->note_count)
            commit_notes(builder, pending, base + i);
        if (pending->note_count || needs_judging(&builder->table, member))
            CTD_PUSH(names.arena, reader->marked, reader->marked_count, reader->marked_capacity,
                     ((struct ctd_marked_member){base + i, pending->statement}));
    }
    reader->scanner.statement = statement;
    reader->pending_count = first;
}

static void read_default(struct ctd_lock_reader *reader, struct ctd_member *member)
{
    struct ctd_scanner *scanner = &reader->scanner;
    if (ctd_scan_peek(scanner) == '\'') {
        member->default_kind = CTD_DEFAULT_STRING;
        member->default_text = ctd_add_text(reader->builder, ctd_scan_quoted(scanner));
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

static const char *read_argument(struct ctd_scanner *scanner, bool is_number)
{
    ctd_scan_peek(scanner);
    const size_t length = is_number ? ctd_number_length(scanner->at) : 0;
    const char *text =
        is_number ? ctd_copy_text(scanner->arena, scanner->at, length) : ctd_scan_quoted(scanner);
    scanner->at += length;
    if (!*text)
        ctd_scan_fail(scanner, is_number ? "expected a number" : "expected some text");
    return text;
}

static void read_note(struct ctd_scanner *scanner, struct ctd_word word,
                      struct ctd_pending_member *pending)
{
    struct ctd_pending_note note = {0};
    while (note.kind < CTD_NOTE_KIND_COUNT && !ctd_word_is(word, ctd_note_kinds[note.kind].word))
        note.kind++;
    if (note.kind == CTD_NOTE_KIND_COUNT) {
        ctd_scan_fail(scanner, "unknown mark");
        return;
    }
    const struct ctd_note_info *kind = &ctd_note_kinds[note.kind];
    for (uint32_t i = 0; !kind->may_repeat && i < pending->note_count; i++)
        if (pending->notes[i].kind == note.kind)
            ctd_scan_fail(scanner, "'%s' is given twice", kind->word);
    for (unsigned i = 0; i < kind->argument_count; i++)
        note.texts[i] = read_argument(scanner, kind->takes_numbers);
    CTD_PUSH(scanner->arena, pending->notes, pending->note_count, pending->note_capacity, note);
}

static void read_mark(struct ctd_lock_reader *reader, struct ctd_pending_member *pending)
{
    struct ctd_scanner *scanner = &reader->scanner;
    const struct ctd_word word = ctd_scan_word(scanner);
    const struct ctd_bit_word *known = ctd_mark_words;
    while (known->word && !ctd_word_is(word, known->word))
        known++;
    if (known->word) {
        pending->member.marks |= known->bit;
    } else if (ctd_word_is(word, "counted_by")) {
        pending->count = read_sibling_name(scanner);
        pending->member.marks |= CTD_COUNTED;
    } else if (ctd_word_is(word, "present_if")) {
        pending->flag = read_sibling_name(scanner);
    } else if (ctd_word_is(word, "name")) {
        pending->member.alias = ctd_add_text(reader->builder, ctd_scan_quoted(scanner));
    } else if (ctd_word_is(word, "default")) {
        read_default(reader, &pending->member);
    } else {
        read_note(scanner, word, pending);
    }
}

void ctd_read_place(struct ctd_lock_reader *reader, struct ctd_pending_member *pending)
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
