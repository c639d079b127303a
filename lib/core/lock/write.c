/* Writes shapes as lock text. */
#include "core/lock/section.h"

#include "core/lock/words.h"
#include "core/base/map.h"
#include "core/shape/notes.h"
#include "core/shape/reach.h"
#include "core/shape/spelling.h"

#include <inttypes.h>
#include <string.h>

enum {
    /* Unnamed types are written out at each use, which can multiply. */
    LONGEST_ENTRY = 16 << 20,
    DEEPEST_INDENT = 32,
};

/* A type that is being written out. */
struct open_type {
    const struct open_type *outer;
    uint32_t type;
};

struct entry_writer {
    struct ctd_speller speller; /* first, so that its callback can find the rest */
    const struct ctd_lock_writer *lock;
    struct ctd_text text;
    const struct open_type *open;
    const struct ctd_member *field; /* the last one begun */
    unsigned indent;
    bool is_lock;
    bool records_named_orders;
    const char *problem;
};

static void start_line(struct entry_writer *writer)
{
    const unsigned indent = writer->indent < DEEPEST_INDENT ? writer->indent : DEEPEST_INDENT;
    ctd_text_printf(&writer->text, "\n%*s", (int)indent * 2, "");
}

static void write_extent(struct entry_writer *writer, const struct ctd_type *type, bool has_body)
{
    struct ctd_text *text = &writer->text;
    ctd_text_printf(text, " (size %" PRIu64, type->size);
    if (type->align && !writer->lock->is_portable)
        ctd_text_printf(text, ", align %" PRIu32, type->align);
    if (ctd_is_record(type) && type->detail)
        ctd_text_printf(text, ", tail %" PRIu32, type->detail);
    ctd_text_puts(text, type->flags & CTD_PACKED ? ", packed" : "");
    /* A policy minds only the first two, so that C and C++ give the same lock for a C struct. */
    uint32_t flags = type->flags & (CTD_IRREGULAR | CTD_BY_ADDRESS);
    if (has_body && writer->speller.shows_qualifiers)
        flags = type->flags;
    for (const struct ctd_bit_word *word = ctd_class_words; word->word; word++)
        if (flags & word->bit)
            ctd_text_printf(text, ", %s", word->word);
    ctd_text_puts(text, ")");
}

static void write_name(struct entry_writer *writer, uint32_t type, const char *name)
{
    const struct ctd_lock_writer *lock = writer->lock;
    const struct ctd_type *named = &lock->table->types[type];
    if (!name)
        name =
            lock->names[type] ? lock->names[type] : ctd_type_name(lock->arena, lock->table, type);
    const char *tag = ctd_tag_in(name);
    if (tag)
        ctd_text_add(&writer->text, name, (size_t)(tag - name));
    else if (strcmp(name, ctd_keyword(named)) != 0)
        ctd_text_printf(&writer->text, "typedef %s ", ctd_keyword(named));
    ctd_text_puts(&writer->text, ctd_name_text(lock->arena, tag ? tag : name));
}

static void write_notes(struct entry_writer *writer, const struct ctd_member *member)
{
    const struct ctd_table *table = writer->lock->table;
    const struct ctd_notes notes = ctd_notes_of(table, (uint32_t)(member - table->members));
    for (uint32_t i = 0; i < notes.count; i++) {
        const struct ctd_note_info *kind = &ctd_note_kinds[notes.items[i].kind];
        ctd_text_printf(&writer->text, ", %s", kind->word);
        for (unsigned argument = 0; argument < kind->argument_count; argument++) {
            const char *text = ctd_note_text(table, &notes.items[i], argument);
            if (kind->takes_numbers)
                ctd_text_printf(&writer->text, " %s", text);
            else
                ctd_write_quoted(&writer->text, " ", text);
        }
    }
}

static void write_marks(struct entry_writer *writer, const struct ctd_member *member)
{
    const struct ctd_table *table = writer->lock->table;
    struct ctd_text *text = &writer->text;
    uint32_t marks = member->marks;
    if (!ctd_has_byte_order(table, member->type, member->bits))
        marks &= ~(uint32_t)(CTD_BIG_ENDIAN | CTD_LITTLE_ENDIAN);
    /* Code can swap whole bytes, but not the order in which a compiler fills one with bit-fields.
     */
    if (writer->lock->is_portable && member->bits && (member->bits | member->offset) % 8 &&
        !(marks & (CTD_BIG_ENDIAN | CTD_LITTLE_ENDIAN)))
        marks |= table->big_endian ? CTD_BIG_ENDIAN : CTD_LITTLE_ENDIAN;
    if (!writer->records_named_orders)
        marks &= ~CTD_NAMED_ORDERS;
    if (!writer->speller.shows_qualifiers)
        marks &= ~(uint32_t)(CTD_PRIVATE | CTD_PROTECTED | CTD_CONST | CTD_VOLATILE | CTD_ATOMIC |
                             CTD_MUTABLE);
    if (ctd_bits_are_signed(table, member->type, marks) && member->bits &&
        table->types[member->type].kind == CTD_ENUM)
        marks |= CTD_SIGNED_BITS;
    if (member->count != CTD_NONE)
        ctd_text_printf(text, ", counted_by %s",
                        ctd_string(table, table->members[member->count].name));
    if (member->flag != CTD_NONE)
        ctd_text_printf(text, ", present_if %s",
                        ctd_string(table, table->members[member->flag].name));
    for (const struct ctd_bit_word *word = ctd_mark_words; word->word; word++)
        if (marks & word->bit)
            ctd_text_printf(text, ", %s", word->word);
    if (member->alias)
        ctd_write_quoted(text, ", name ", ctd_string(table, member->alias));
    if (member->default_kind == CTD_DEFAULT_STRING)
        ctd_write_quoted(text, ", default ", ctd_string(table, member->default_text));
    else if (member->default_kind)
        ctd_text_printf(text, ", default %s%s",
                        member->default_kind == CTD_DEFAULT_REAL ? "real " : "",
                        ctd_string(table, member->default_text));
}

static void write_offset(struct entry_writer *writer, const struct ctd_member *member)
{
    if (member->bits)
        ctd_text_printf(&writer->text, ":%" PRIu32 " at bit %" PRIu64, member->bits,
                        member->offset);
    else
        ctd_text_printf(&writer->text, " at %" PRIu64, member->offset / 8);
}

static bool holds_pointer(const struct ctd_table *table, uint32_t type)
{
    while (table->types[type].kind == CTD_ARRAY)
        type = table->types[type].target;
    return table->types[type].kind == CTD_POINTER;
}

static void write_field(struct entry_writer *writer, const struct ctd_member *member)
{
    const struct ctd_table *table = writer->lock->table;
    const struct ctd_type *type = &table->types[member->type];
    const char *name = ctd_string(table, member->name);
    if (writer->lock->is_portable && holds_pointer(table, member->type) && !writer->problem)
        writer->problem =
            ctd_format(writer->lock->arena,
                       "field '%s' is a pointer, which a portable lock cannot hold", name);
    writer->field = member;
    ctd_text_printf(&writer->text, "%s%s ", ctd_name_text(writer->lock->arena, name),
                    member->marks & CTD_UNNAMED ? "unnamed" : ":");
    /* The text gives plain char no sign, but a bit-field of it is an integer, which has one. */
    if (member->bits && type->kind == CTD_CHAR)
        ctd_text_puts(&writer->text, type->flags & CTD_SIGNED ? "int8" : "uint8");
    else
        ctd_spell(&writer->speller, member->type, true);
    write_offset(writer, member);
    write_marks(writer, member);
    write_notes(writer, member);
    ctd_text_puts(&writer->text, ";");
}

/* Closes the anonymous members from `*open` outwards, until `parent` is the innermost. */
static void close_members(struct entry_writer *writer, uint32_t *open, uint32_t parent)
{
    const struct ctd_member *members = writer->lock->table->members;
    for (; *open != parent; *open = members[*open].parent) {
        writer->indent--;
        start_line(writer);
        ctd_text_puts(&writer->text, "}");
        write_offset(writer, &members[*open]);
        ctd_text_puts(&writer->text, ";");
    }
}

static void write_slots(struct entry_writer *writer, const struct ctd_type *slots)
{
    const struct ctd_table *table = writer->lock->table;
    for (uint32_t i = 0; slots && i < slots->count; i++) {
        const struct ctd_member *slot = &table->members[slots->first + i];
        start_line(writer);
        ctd_text_printf(&writer->text, "slot %" PRIu64, slot->offset);
        ctd_write_quoted(&writer->text, " ", ctd_string(table, slot->name));
        if (slot->alias)
            ctd_write_quoted(&writer->text, " for ", ctd_string(table, slot->alias));
        ctd_text_puts(&writer->text, ";");
    }
}

static void write_body(struct entry_writer *writer, uint32_t type)
{
    const struct ctd_table *table = writer->lock->table;
    const struct ctd_type *tagged = &table->types[type];
    const struct open_type open_type = {writer->open, type};
    uint32_t open = CTD_NONE;
    if ((tagged->flags & CTD_LACKS_OFFSETS) && !writer->problem)
        writer->problem = "its size varies, or is too large to count in bits";
    writer->open = &open_type;
    writer->indent++;
    ctd_text_puts(&writer->text, " {");
    for (uint32_t index = tagged->first;
         index < tagged->first + tagged->count && !writer->speller.overflowed; index++) {
        const struct ctd_member *member = &table->members[index];
        close_members(writer, &open, member->parent);
        start_line(writer);
        if (tagged->kind == CTD_ENUM) {
            ctd_text_printf(&writer->text, "%s = %s;", ctd_string(table, member->name),
                            ctd_enumerator_value(writer->lock->arena, member));
        } else if (member->marks & CTD_ANONYMOUS) {
            ctd_text_puts(&writer->text, ctd_keyword(&table->types[member->type]));
            write_extent(writer, &table->types[member->type], false);
            ctd_text_puts(&writer->text, " {");
            writer->indent++;
            open = index;
        } else {
            write_field(writer, member);
        }
    }
    close_members(writer, &open, CTD_NONE);
    write_slots(writer, ctd_linked(table, tagged->slots));
    writer->indent--;
    writer->open = open_type.outer;
    start_line(writer);
    ctd_text_puts(&writer->text, "}");
}

static enum ctd_reference reference_to(const struct entry_writer *writer, uint32_t type,
                                       bool by_value)
{
    const struct ctd_table *table = writer->lock->table;
    const struct ctd_type *tagged = &table->types[type];
    const enum ctd_reference reference = writer->lock->references[type];
    /* A structural rule must see what a container holds, so a lock writes it out at each use. */
    if (!tagged->name || (writer->is_lock && ctd_contained_member(table, tagged) != CTD_NONE))
        return tagged->flags & CTD_OPAQUE ? CTD_BY_EXTENT : CTD_IN_FULL;
    if (!by_value || (tagged->flags & CTD_OPAQUE))
        return CTD_BY_NAME;
    /* A struct can reach itself by value through the parameter of a function pointer. */
    for (const struct open_type *open = writer->open; open; open = open->outer)
        if (open->type == type)
            return CTD_BY_NAME;
    return reference;
}

/* Under a policy, an entry that could never be checked would only fail every build. An interface
 * keeps the compiler's spelling, to tell whether the type has changed. */
static void write_unsupported(struct entry_writer *writer, const struct ctd_type *type)
{
    const struct ctd_table *table = writer->lock->table;
    ctd_text_puts(&writer->text, "unsupported");
    if (writer->speller.shows_qualifiers)
        ctd_write_quoted(&writer->text, " ",
                         ctd_string(table, type->alias ? type->alias : type->name));
    else if (writer->is_lock && !(writer->field->marks & CTD_IGNORE) && !writer->problem)
        writer->problem =
            ctd_format(writer->lock->arena, "field '%s' is %s, which ctdc cannot model",
                       ctd_string(table, writer->field->name), ctd_string(table, type->name));
}

/* Behind a pointer, the size of an array's element is its stride. A type that has an entry has its
 * size there. */
static bool needs_stride(const struct entry_writer *writer, uint32_t type)
{
    const struct ctd_type *holder = writer->speller.holder;
    return writer->lock->references[type] != CTD_BY_NAME &&
           (holder->kind == CTD_ARRAY ||
            ((writer->field->marks & CTD_COUNTED) &&
             holder == &writer->lock->table->types[writer->field->type]));
}

static void spell_base(struct ctd_speller *speller, uint32_t type, bool by_value)
{
    struct entry_writer *writer = (struct entry_writer *)speller;
    const struct ctd_type *base = &speller->table->types[type];
    if (!ctd_is_tagged(base)) {
        if (base->kind == CTD_UNSUPPORTED)
            write_unsupported(writer, base);
        else
            ctd_spell_base(speller, type, by_value);
        if (base->size != ctd_natural_size(base))
            write_extent(writer, base, false);
        return;
    }
    const enum ctd_reference reference = reference_to(writer, type, by_value);
    if (reference == CTD_BY_NAME)
        write_name(writer, type, NULL);
    else
        ctd_text_puts(&writer->text, ctd_keyword(base));
    if (reference != CTD_BY_NAME ||
        ((by_value || base->kind == CTD_ENUM || needs_stride(writer, type)) &&
         (base->size || !(base->flags & CTD_OPAQUE))))
        write_extent(writer, base, reference == CTD_IN_FULL);
    if (reference == CTD_IN_FULL)
        write_body(writer, type);
}

static void start_writing(struct entry_writer *writer, const struct ctd_lock_writer *lock,
                          const char *rule)
{
    const bool is_reviewed = rule && !strcmp(rule, CTD_INTERFACE_RULE);
    const bool minds_orders =
        is_reviewed || lock->is_portable || (rule && strstr(rule, "endian_typedefs"));
    *writer = (struct entry_writer){.lock = lock,
                                    .text = {.arena = lock->arena},
                                    .is_lock = rule,
                                    .records_named_orders = !rule || minds_orders};
    writer->speller = (struct ctd_speller){.table = lock->table,
                                           .text = &writer->text,
                                           .spell_base = spell_base,
                                           .quote = ctd_quoted,
                                           .shows_qualifiers = is_reviewed,
                                           .limit = LONGEST_ENTRY};
}

static const char *finish_writing(const struct entry_writer *writer, const char **problem)
{
    *problem = writer->speller.overflowed && !writer->problem
                   ? "its unnamed types nest too deeply, or take more than 16 MiB to write out"
                   : writer->problem;
    return *problem ? NULL : writer->text.bytes;
}

const char *ctd_lock_write_type(const struct ctd_lock_writer *lock, uint32_t type, bool by_value,
                                const char **problem)
{
    const struct ctd_member whole = {.type = type};
    struct entry_writer writer;
    start_writing(&writer, lock, CTD_INTERFACE_RULE);
    writer.field = &whole;
    writer.speller.holder = &lock->table->types[type];
    ctd_spell(&writer.speller, type, by_value);
    return finish_writing(&writer, problem);
}

const char *ctd_lock_write_entry(const struct ctd_lock_writer *lock, uint32_t type,
                                 const char *name, const char *rule, const char **problem)
{
    const struct ctd_type *root = &lock->table->types[type];
    struct entry_writer writer;
    start_writing(&writer, lock, rule);
    if (root->kind == CTD_UNSUPPORTED) {
        *problem = ctd_format(lock->arena, "it is %s", ctd_string(lock->table, root->name));
        return NULL;
    }
    write_name(&writer, type, name);
    write_extent(&writer, root, true);
    if (rule)
        ctd_text_printf(&writer.text, " rule %s", rule);
    write_body(&writer, type);
    ctd_text_puts(&writer.text, "\n");
    return finish_writing(&writer, problem);
}

/* Two types of one name, from different scopes, are told apart as `struct a` and `struct a#2`. */
static const char **name_apart(struct ctd_arena *arena, const struct ctd_table *table,
                               const uint32_t *types, uint32_t count)
{
    const char **names = ctd_alloc(arena, table->type_count, sizeof(const char *));
    struct ctd_map uses = {.arena = arena};
    for (uint32_t i = 0; i < count; i++) {
        if (!ctd_is_tagged(&table->types[types[i]]) || !table->types[types[i]].name)
            continue;
        const char *name = ctd_type_name(arena, table, types[i]);
        uint32_t *earlier = ctd_map_add_name(&uses, name, ctd_alloc(arena, 1, sizeof *earlier));
        names[types[i]] = earlier ? ctd_format(arena, "%s#%" PRIu32, name, ++*earlier + 1) : name;
    }
    return names;
}

const char *ctd_shape_to_text(struct ctd_arena *arena, const struct ctd_shape *shape,
                              const char **problem)
{
    const struct ctd_table *table = shape->table;
    enum ctd_reference *references = ctd_alloc(arena, table->type_count, sizeof *references);
    uint64_t pointer_size = sizeof(void *);
    uint32_t count;
    const uint32_t *types = ctd_reached_types(arena, shape, &count);
    for (uint32_t i = 0; i < count; i++) {
        references[types[i]] = CTD_BY_NAME;
        if (table->types[types[i]].kind == CTD_POINTER)
            pointer_size = table->types[types[i]].size;
    }
    const struct ctd_lock_writer lock = {arena, table, false, references,
                                         name_apart(arena, table, types, count)};
    struct ctd_text text = {.arena = arena};
    for (uint32_t i = 0; i < count; i++) {
        if (i && (!lock.names[types[i]] || (table->types[types[i]].flags & CTD_OPAQUE)))
            continue;
        const char *entry = ctd_lock_write_entry(&lock, types[i], NULL, NULL, problem);
        if (!entry)
            return NULL;
        ctd_text_printf(&text, "\n%s", entry);
    }
    return ctd_format(arena, "ctdc shape version %d, target %" PRIu64 "-%s;\n%s\nend;\n",
                      table->predates_facts ? 2 : CTD_LOCK_VERSION, pointer_size * 8,
                      table->big_endian ? "big" : "little", text.bytes);
}
