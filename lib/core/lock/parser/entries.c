/* Parses one entry of a section, or all of them. */
#include "core/lock/parser/reader.h"

#include "core/shape/marks.h"
#include "core/shape/spelling.h"

struct ctd_lock_reader ctd_start_reader(struct ctd_builder *builder,
                                        const struct ctd_lock_section *section,
                                        struct ctd_lock_error *error)
{
    builder->table.big_endian = section->big_endian;
    builder->table.lacks_marks = section->blocks[CTD_ORIGINS].start;
    builder->table.predates_facts = section->version < 3;
    return (struct ctd_lock_reader){
        .scanner = {.arena = builder->arena, .at = "", .statement = "", .error = error},
        .builder = builder,
        .section = section,
    };
}

/* Reads an entry as far as its rule. */
static uint32_t read_head(struct ctd_lock_reader *reader, const struct ctd_lock_entry *entry)
{
    struct ctd_scanned_name name;
    reader->scanner.at = reader->scanner.statement = entry->start;
    ctd_scan_entry_name(&reader->scanner, &name);
    const uint32_t type = ctd_add_named_type(reader, &name);
    ctd_read_extent(reader, type);
    return type;
}

static const char *read_rule(struct ctd_scanner *scanner)
{
    ctd_scan_expect_word(scanner, "rule");
    ctd_scan_peek(scanner);
    const char *start = scanner->at;
    size_t length = strcspn(start, "{");
    scanner->at += length;
    while (length && ctd_is_space(start[length - 1]))
        length--;
    return ctd_copy_text(scanner->arena, start, length);
}

static void read_rest(struct ctd_lock_reader *reader, const struct ctd_lock_entry *entry,
                      uint32_t type)
{
    ctd_scan_expect(&reader->scanner, '{');
    ctd_read_body(reader, type);
    if (reader->scanner.at != entry->end)
        ctd_scan_fail(&reader->scanner, "a brace is out of place");
}

static bool judge_marks(struct ctd_lock_reader *reader)
{
    for (uint32_t i = 0; i < reader->marked_count && !reader->scanner.failed; i++) {
        const char *problem = ctd_field_problem(reader->scanner.arena, &reader->builder->table,
                                                reader->marked[i].member, NULL);
        reader->scanner.statement = reader->marked[i].statement;
        if (problem)
            ctd_scan_fail(&reader->scanner, "the field %s", problem);
    }
    return !reader->scanner.failed;
}

/* Gives a type that is only named the extent that its own entry has, if there is one. */
static void borrow_extent(struct ctd_lock_reader *reader, uint32_t type)
{
    const struct ctd_table *table = &reader->builder->table;
    const struct ctd_type *named = &table->types[type];
    struct ctd_scanned_name name;
    if (!(named->flags & CTD_OPAQUE) || named->size || named->align || reader->scanner.failed)
        return;
    const struct ctd_lock_entry *entry = ctd_map_get_name(
        &reader->section->by_name, ctd_type_name(reader->scanner.arena, table, type));
    if (!entry)
        return;
    reader->scanner.at = reader->scanner.statement = entry->start;
    ctd_scan_entry_name(&reader->scanner, &name);
    ctd_read_extent(reader, type);
}

/* An element keeps its size even behind a pointer, whatever its own rule allows: it is the stride.
 * A rule may call any pointer counted. */
static void size_elements(struct ctd_lock_reader *reader, uint32_t root, bool rule_counts)
{
    const struct ctd_table *table = &reader->builder->table;
    for (uint32_t type = root; type < table->type_count; type++)
        if (table->types[type].kind == CTD_ARRAY)
            borrow_extent(reader, table->types[type].target);
    for (uint32_t i = 0; i < reader->marked_count; i++) {
        const struct ctd_member *member = &table->members[reader->marked[i].member];
        if ((rule_counts || (member->marks & CTD_COUNTED)) &&
            table->types[member->type].kind == CTD_POINTER)
            borrow_extent(reader, table->types[member->type].target);
    }
}

bool ctd_lock_read_entry(struct ctd_builder *builder, const struct ctd_lock_section *section,
                         const struct ctd_lock_entry *entry, uint32_t *type, const char **rule,
                         struct ctd_lock_error *error)
{
    struct ctd_lock_reader reader = ctd_start_reader(builder, section, error);
    *type = read_head(&reader, entry);
    *rule = read_rule(&reader.scanner);
    read_rest(&reader, entry, *type);
    size_elements(&reader, *type, strstr(*rule, "counted_by"));
    /* An enum's size is on the wire only in a field, and each such field records it. */
    if (section->is_portable && builder->types[*type].kind == CTD_ENUM)
        builder->types[*type].size = 0;
    return judge_marks(&reader);
}

const struct ctd_read_entry *ctd_read_all_entries(struct ctd_lock_reader *reader)
{
    const struct ctd_lock_section *section = reader->section;
    struct ctd_scanner *scanner = &reader->scanner;
    struct ctd_read_entry *read = ctd_alloc(scanner->arena, section->count, sizeof *read);
    const char **bodies = ctd_alloc(scanner->arena, section->count, sizeof(const char *));
    reader->entries = ctd_alloc(scanner->arena, 1, sizeof *reader->entries);
    reader->entries->arena = scanner->arena;
    ctd_map_reserve(reader->entries, section->count);
    /* Every head comes first, since an entry may name any other. */
    for (uint32_t i = 0; i < section->count && !scanner->failed; i++) {
        read[i].type = read_head(reader, &section->entries[i]);
        read[i].rule = section->is_shape ? NULL : read_rule(scanner);
        bodies[i] = scanner->at;
        if (ctd_map_add_name(reader->entries, section->entries[i].name, &read[i].type))
            ctd_scan_fail(scanner, "a type has two entries");
    }
    for (uint32_t i = 0; i < section->count && !scanner->failed; i++) {
        scanner->statement = section->entries[i].start;
        scanner->at = bodies[i];
        read_rest(reader, &section->entries[i], read[i].type);
    }
    judge_marks(reader);
    return read;
}

bool ctd_shape_from_text(struct ctd_builder *builder, const char *text, struct ctd_shape *shape,
                         struct ctd_lock_error *error)
{
    struct ctd_arena *arena = builder->arena;
    struct ctd_lock_section section;
    if (!ctd_lock_index(arena, text, &section, error))
        return false;
    if (!section.is_shape) {
        *error = (struct ctd_lock_error){"this is a lock, not a shape", text};
        return false;
    }
    struct ctd_lock_reader reader = ctd_start_reader(builder, &section, error);
    *shape = (struct ctd_shape){&builder->table, ctd_read_all_entries(&reader)[0].type};
    return !reader.scanner.failed;
}
