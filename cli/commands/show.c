/* ctdc show: a type as a tree, with its offsets and holes. */
#include "cli/commands/commands.h"
#include "cli/inputs/named_type.h"
#include "cli/report/output.h"
#include "core/convert/copy.h"
#include "core/shape/spelling.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* Past these, embedded types are named but not opened. */
    MOST_LINES = 100000,
    MOST_LEVELS = 64,
};

struct tree {
    const struct ctd_table *table;
    uint32_t lines;
    uint32_t unopened; /* embedded types */
};

/* One line of the tree. Offsets and widths are in bits. */
struct line {
    uint64_t offset;
    uint64_t width;
    const char *name; /* NULL for a hole, and empty for an anonymous member */
    const char *type;
    const char *byte_order; /* NULL where it does not matter */
    bool in_bits;
    bool is_unopened;
};

static const char *extent_text(uint64_t bits, bool in_bits)
{
    return in_bits ? formatted("%" PRIu64 ":%" PRIu64, bits / 8, bits % 8)
                   : formatted("%" PRIu64, bits / 8);
}

static const char *order_word(bool is_big)
{
    return is_big ? "big" : "little";
}

static const char *byte_order_of(const struct ctd_table *table, const struct ctd_member *member)
{
    const uint32_t marks = member->bits ? member->marks & ~CTD_NAMED_ORDERS : member->marks;
    return ctd_has_byte_order(table, member->type, member->bits)
               ? order_word(ctd_is_big_endian_value(table, marks))
               : NULL;
}

/* In JSON, returns the array for the line's own members. */
static json_t *show_line(struct tree *tree, json_t *siblings, int level, const struct line *line)
{
    tree->lines++;
    if (prints_json) {
        json_t *members = json_array();
        json_array_append_new(siblings, json_pack("{s:s?, s:s, s:I, s:I, s:s*, s:o, s:o*}", "name",
                                                  line->name, "type", line->type, "bit_offset",
                                                  (json_int_t)line->offset, "bit_width",
                                                  (json_int_t)line->width, "byte_order",
                                                  line->byte_order, "members", members, "truncated",
                                                  line->is_unopened ? json_true() : NULL));
        return members;
    }
    printf("%8s %7s  %*s", extent_text(line->offset, line->in_bits),
           extent_text(line->width, line->in_bits), 2 * level, "");
    const bool is_foreign =
        line->byte_order && strcmp(line->byte_order, order_word(tree->table->big_endian)) != 0;
    if (!line->name)
        printf("%s(%s)%s\n", style(STYLE_WARNING), line->type, style(STYLE_PLAIN));
    else
        printf("%s%s%s%s%s%s%s\n", style(STYLE_BOLD), line->name, style(STYLE_PLAIN),
               *line->name ? ": " : "", line->type,
               is_foreign ? formatted(", %s-endian", line->byte_order) : "",
               line->is_unopened ? " (not opened)" : "");
    return NULL;
}

static void show_gap(struct tree *tree, json_t *siblings, int level, uint64_t start, uint64_t end,
                     const char *what)
{
    if (start < end)
        show_line(
            tree, siblings, level,
            &(struct line){start, end - start, NULL, what, NULL, start % 8 || end % 8, false});
}

static int by_offset(const void *left_item, const void *right_item)
{
    const struct ctd_member *left = *(const struct ctd_member *const *)left_item;
    const struct ctd_member *right = *(const struct ctd_member *const *)right_item;
    return left->offset != right->offset
               ? (left->offset > right->offset) - (left->offset < right->offset)
               : (left > right) - (left < right);
}

/* Those of a class lead its members, wherever they lie. A NULL ends the list. The virtual bases of
 * a base lie elsewhere. */
static const struct ctd_member **take_bases(const struct ctd_table *table,
                                            const struct ctd_type *record, bool is_base,
                                            uint32_t *next)
{
    const struct ctd_member **bases =
        ctd_alloc(program_arena, record->count + 1, sizeof(struct ctd_member *));
    size_t count = 0;
    for (; *next < record->first + record->count && (table->members[*next].marks & CTD_BASE);
         ++*next)
        if (!is_base || !(table->members[*next].marks & CTD_VIRTUAL))
            bases[count++] = &table->members[*next];
    qsort((void *)bases, count, sizeof(struct ctd_member *), by_offset);
    return bases;
}

/* Shows the members of `record` that `holder` holds, from `*next` on. The record lies at `base`. */
static void show_members(struct tree *tree, json_t *siblings, int level,
                         const struct ctd_type *record, uint64_t base, uint32_t holder,
                         bool is_base, uint32_t *next)
{
    const struct ctd_table *table = tree->table;
    const bool is_whole = holder == CTD_NONE;
    const uint64_t start = base + (is_whole ? 0 : table->members[holder].offset);
    const uint64_t width =
        is_whole ? record->size * 8 : ctd_member_width(table, &table->members[holder]);
    uint64_t end = start;
    const struct ctd_member **bases =
        is_whole ? take_bases(table, record, is_base, next) : &(const struct ctd_member *){NULL};
    for (bool has_field; (has_field = *next < record->first + record->count &&
                                      table->members[*next].parent == holder) ||
                         *bases;) {
        const struct ctd_member *member =
            *bases && (!has_field || (*bases)->offset <= table->members[*next].offset)
                ? *bases++
                : &table->members[(*next)++];
        const struct ctd_type *type = &table->types[member->type];
        while (type->kind == CTD_ARRAY)
            type = &table->types[type->target];
        const bool has_fields = ctd_is_record(type) && type->count;
        const bool has_room = tree->lines < MOST_LINES && level < MOST_LEVELS;
        const struct line line = {base + member->offset,
                                  ctd_member_width(table, member),
                                  ctd_string(table, member->name),
                                  ctd_spelled(program_arena, table, member->type, member->bits),
                                  byte_order_of(table, member),
                                  member->bits,
                                  has_fields && !has_room};
        tree->unopened += line.is_unopened;
        show_gap(tree, siblings, level, end, line.offset, "hole");
        end = line.offset + line.width > end ? line.offset + line.width : end;
        json_t *members = show_line(tree, siblings, level, &line);
        uint32_t first = type->first;
        if (member->marks & CTD_ANONYMOUS)
            show_members(tree, members, level + 1, record, base,
                         (uint32_t)(member - table->members), false, next);
        else if (ctd_is_record(type) && !line.is_unopened)
            show_members(tree, members, level + 1, type, line.offset, CTD_NONE,
                         member->marks & CTD_BASE, &first);
    }
    if (!is_base)
        show_gap(tree, siblings, level, end, start + width, "padding");
}

static void show_enumerators(const struct ctd_table *table, const struct ctd_type *type,
                             json_t *members)
{
    for (uint32_t member = type->first; member < type->first + type->count; member++) {
        const char *name = ctd_string(table, table->members[member].name);
        const char *value = ctd_enumerator_value(program_arena, &table->members[member]);
        if (prints_json)
            json_array_append_new(members, json_pack("{s:s, s:s}", "name", name, "value", value));
        else
            printf("  %s = %s\n", name, value);
    }
}

static int run(const struct command *command, int argc, char **argv)
{
    struct type_source source = {0};
    const struct arguments arguments = parse_arguments(
        command, (const struct option_spec[]){TYPE_SOURCE_OPTIONS(source), {0}}, argc, argv);
    source.path = arguments.operands.items[0];
    source.flags = &arguments.compiler_flags;
    const struct named_type found = load_named_type(&source, arguments.operands.items[1]);
    const struct ctd_shape shape = found.shape;
    const struct ctd_type *type = &shape.table->types[shape.type];
    json_t *members = prints_json ? json_array() : NULL;
    struct tree tree = {.table = shape.table};
    uint32_t first = type->first;
    if (type->kind == CTD_UNSUPPORTED || (type->flags & CTD_LACKS_OFFSETS))
        fail("ctdc cannot model the layout of '%s'", arguments.operands.items[1]);
    if (!prints_json)
        printf("%s%s%s: %s, %s%s\n%s", style(STYLE_BOLD), title_of(&found), style(STYLE_PLAIN),
               ctd_bytes(program_arena, type->size),
               type->align ? formatted("aligned to %" PRIu32, type->align) : "alignment unknown",
               type->flags & CTD_PACKED ? ", packed" : "",
               ctd_is_record(type) ? "  offset    size\n" : "");
    if (ctd_is_record(type))
        show_members(&tree, members, 0, type, 0, CTD_NONE, false, &first);
    else
        show_enumerators(shape.table, type, members);
    if (tree.unopened)
        print_note((struct source_place){0},
                   formatted("the tree is cut short at %d lines or %d levels: %" PRIu32
                             " embedded types are not opened; show each by its name",
                             MOST_LINES, MOST_LEVELS, tree.unopened));
    if (prints_json)
        print_json(json_pack(
            "{s:s, s:o*, s:s, s:s, s:I, s:o, s:o, s:b}", "name", found.name, "version",
            found.version ? json_integer((json_int_t)found.version->number) : NULL, "target",
            found.unit->target, "byte_order", order_word(shape.table->big_endian), "size",
            (json_int_t)type->size, "align", type->align ? json_integer(type->align) : json_null(),
            "members", members, "truncated", tree.unopened != 0));
    return finish(EXIT_CONFORMS);
}

const struct command show_command = {
    .name = "show",
    .summary = "print a type as a tree, with offsets and holes",
    .help =
        "Usage: ctdc show [OPTION...] FILE TYPE [-- FLAG...]\n"
        "Prints a type as a tree. Offsets and sizes are in bytes, or in BYTES:BITS.\n"
        "An array shows its first element. FILE may be C, a binary or a lock.\n\n" TYPE_SOURCE_HELP,
    .least_operands = 2,
    .most_operands = 2,
    .runs_compiler = true,
    .reports = true,
    .run = run,
};
