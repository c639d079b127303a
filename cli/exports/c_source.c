/* A layout as C. A struct is written plainly if the usual rules give it its offsets. Any other is
 * packed, with unnamed bit-fields for its holes. */
#include "cli/exports/layout.h"

#include "core/shape/notes.h"
#include "core/shape/spelling.h"

#include <ctype.h>
#include <inttypes.h>
#include <sys/param.h>

struct writer {
    const struct layout *layout;
    const struct ctd_table *table;
    struct ctd_text text;
    struct words typedefs; /* that name a byte order */
    bool needs_ctdc;
    const struct ctd_type *record;
    bool is_packed;
};

static const char *in_capitals(const char *name)
{
    char *copy = ctd_copy_text(program_arena, name, strlen(name));
    for (char *at = copy; *at; at++)
        *at = (char)toupper((unsigned char)*at);
    return copy;
}

static const char *integer_name(struct writer *writer, const struct ctd_type *type, uint32_t marks)
{
    const uint64_t bits = type->size * 8;
    const bool is_signed = type->flags & CTD_SIGNED;
    const char *plain = formatted("%sint%" PRIu64 "_t", is_signed ? "" : "u", bits);
    if (type->kind == CTD_INT && type->detail != bits)
        return formatted("%s_BitInt(%" PRIu32 ")", is_signed ? "" : "unsigned ", type->detail);
    if (bits == 128)
        return is_signed ? "__int128" : "unsigned __int128";
    if (!(marks & CTD_NAMED_ORDERS) || bits == 8)
        return plain;
    const char *named =
        formatted("%s_%s%s%" PRIu64, writer->layout->name, is_signed ? "signed_" : "",
                  marks & CTD_NAMED_BIG_ENDIAN ? "be" : "le", bits);
    add_new_word(&writer->typedefs, formatted("typedef %s %s;\n", plain, named));
    return named;
}

static const char *base_name(struct writer *writer, uint32_t index, uint32_t marks)
{
    static const char *const floats[CTD_FLOAT_FORMAT_COUNT] = {
        "_Float16",  "__bf16",      "float",      "double",     "long double",
        "_Float128", "long double", "_Decimal32", "_Decimal64", "_Decimal128"};
    const struct ctd_type *type = &writer->table->types[index];
    if (writer->layout->names[index])
        return formatted("%s %s", ctd_keyword(type), writer->layout->names[index]);
    writer->needs_ctdc |= type->kind == CTD_LOGICAL;
    switch (type->kind) {
    case CTD_BOOL:
        return "bool";
    case CTD_CHAR:
        return "char";
    case CTD_INT:
    case CTD_ENUM:
        return type->size ? integer_name(writer, type, marks) : "void";
    case CTD_FLOAT:
        return floats[type->detail];
    case CTD_LOGICAL:
        return type->detail == CTD_DECIMAL
                   ? formatted("CTDC_DECIMAL(%u, %u)", CTD_DECIMAL_PRECISION(type),
                               CTD_DECIMAL_SCALE(type))
                   : formatted("ctdc_%s", ctd_logical_types[type->detail].name);
    case CTD_COMPLEX:
        return formatted("%s _Complex", base_name(writer, type->target, 0));
    case CTD_VECTOR:
        return formatted("%s __attribute__((vector_size(%" PRIu64 ")))",
                         base_name(writer, type->target, 0), type->size);
    default:
        return NULL;
    }
}

/* What a pointer leads to is no part of the layout, so only a scalar or a tag is kept. */
static const char *pointed_name(struct writer *writer, const struct ctd_type *pointer)
{
    const struct ctd_type *target = &writer->table->types[pointer->target];
    const char *name = ctd_string(writer->table, target->name);
    const char *base = base_name(writer, pointer->target, 0);
    if (!base && ctd_is_record(target) && !(target->flags & CTD_TYPEDEF_NAME) &&
        ctd_is_identifier(name))
        return formatted("%s %s", ctd_keyword(target), name);
    return base && target->kind != CTD_ENUM ? base : "void";
}

static const char *declaration(struct writer *writer, const struct ctd_member *member)
{
    const char *name = ctd_string(writer->table, member->name);
    uint32_t index = member->type;
    for (; writer->table->types[index].kind == CTD_ARRAY;
         index = writer->table->types[index].target) {
        const uint64_t length = writer->table->types[index].length;
        name = formatted("%s[%" PRIu64 "]", name, length);
    }
    const struct ctd_type *type = &writer->table->types[index];
    if (type->kind == CTD_POINTER)
        return formatted("%s *%s", pointed_name(writer, type), name);
    const char *base = base_name(writer, index, member->marks);
    if (member->bits && type->kind == CTD_CHAR)
        base = integer_name(writer, type, 0);
    return base ? formatted("%s %s", base, name)
                : formatted("unsigned char %s[%" PRIu64 "]", name, type->size);
}

static void write_text_mark(struct writer *writer, const char *macro, const char *text)
{
    ctd_text_printf(&writer->text, " %s(\"", macro);
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        ctd_text_printf(&writer->text, *at < ' ' || strchr("\"\\?", *at) ? "\\%03o" : "%c", *at);
    ctd_text_puts(&writer->text, "\")");
}

/* Those that say how a field pairs, and how to read it. */
static void write_marks(struct writer *writer, uint32_t index)
{
    static const struct {
        uint32_t mark;
        const char *macro;
    } plain[] = {{CTD_OPTIONAL, "CTDC_OPTIONAL"},
                 {CTD_BOOLEAN, "CTDC_BOOLEAN"},
                 {CTD_IGNORE, "CTDC_IGNORE"},
                 {CTD_RESERVED, "CTDC_RESERVED"}};
    const struct ctd_table *table = writer->table;
    const struct ctd_member *member = &table->members[index];
    const struct ctd_note *id = ctd_find_note(table, index, CTD_NOTE_FIELD_ID);
    const bool is_array = table->types[member->type].kind == CTD_ARRAY;
    if (member->marks & CTD_NONSTRING)
        ctd_text_puts(&writer->text, " __attribute__((nonstring))");
    const uint32_t unmarked = writer->text.length;
    for (size_t i = 0; i < CTD_COUNT_OF(plain); i++)
        if (member->marks & plain[i].mark)
            ctd_text_printf(&writer->text, " %s", plain[i].macro);
    if (member->count != CTD_NONE && is_array)
        ctd_text_printf(&writer->text, " CTDC_COUNTED_BY(%s)",
                        ctd_string(table, table->members[member->count].name));
    if ((member->marks & CTD_KEYED) && is_array)
        ctd_text_puts(&writer->text, " CTDC_KEYED");
    if (member->flag != CTD_NONE && !(member->marks & CTD_CONTAINED))
        ctd_text_printf(&writer->text, " CTDC_PRESENT_IF(%s)",
                        ctd_string(table, table->members[member->flag].name));
    if (member->alias)
        write_text_mark(writer, "CTDC_NAME", ctd_string(table, member->alias));
    if (id)
        ctd_text_printf(&writer->text, " CTDC_FIELD_ID(%s)", ctd_note_text(table, id, 0));
    writer->needs_ctdc |= writer->text.length > unmarked;
}

static void write_field(struct writer *writer, uint32_t index)
{
    const struct ctd_member *member = &writer->table->members[index];
    const uint32_t contained = ctd_contained_member(writer->table, writer->record);
    const bool is_presence =
        contained != CTD_NONE && writer->table->members[contained].flag == index;
    ctd_text_puts(&writer->text,
                  is_presence ? "ctdc_present_ present" : declaration(writer, member));
    writer->needs_ctdc |= is_presence;
    if (member->bits)
        ctd_text_printf(&writer->text, "%s: %" PRIu32, member->name ? " " : "", member->bits);
    write_marks(writer, index);
}

static uint64_t rounded_up(uint64_t bits, uint64_t unit)
{
    return unit ? (bits + unit - 1) / unit * unit : bits;
}

/* Of the members of the record that `holder` holds, from `*next` on. `whole` is the holder's type.
 */
static bool follows_usual_rules(const struct writer *writer, const struct ctd_type *whole,
                                uint32_t holder, uint32_t *next)
{
    const struct ctd_table *table = writer->table;
    const uint64_t start = holder == CTD_NONE ? 0 : table->members[holder].offset;
    uint64_t end = 0;
    uint32_t align = 1;
    while (*next < writer->record->first + writer->record->count &&
           table->members[*next].parent == holder) {
        const uint32_t index = (*next)++;
        const struct ctd_member *member = &table->members[index];
        const struct ctd_type *type = &table->types[member->type];
        const uint64_t width = ctd_member_width(table, member);
        const uint64_t unit = (uint64_t)type->align * 8;
        uint64_t place = whole->kind == CTD_UNION ? 0 : end;
        if (!unit || (member->marks & CTD_UNNAMED) ||
            ((member->marks & CTD_ANONYMOUS) ? !follows_usual_rules(writer, type, index, next)
                                             : ctd_is_record(type) && (type->flags & CTD_OPAQUE)))
            return false;
        if (!member->bits || place % unit + width > unit)
            place = rounded_up(place, unit);
        if (start + place != member->offset)
            return false;
        end = MAX(end, place + width);
        align = MAX(align, type->align);
    }
    return align == whole->align && rounded_up(end, (uint64_t)align * 8) == whole->size * 8;
}

static void write_hole(struct writer *writer, int level, uint64_t from, uint64_t to)
{
    for (uint64_t bits; from < to; from += bits) {
        bits = MIN(to - from, 64);
        ctd_text_printf(&writer->text, "%*suint%d_t : %" PRIu64 ";\n", 4 * level, "",
                        bits <= 8 ? 8 : 64, bits);
    }
}

/* A portable lock gives the order of a bit-field even if no attribute chose it. */
static const char *order_attribute(const struct writer *writer, uint32_t holder)
{
    const struct ctd_table *table = writer->table;
    const uint32_t own = table->big_endian ? CTD_BIG_ENDIAN : CTD_LITTLE_ENDIAN;
    for (CTD_MEMBERS(member, table, writer->record)) {
        const uint32_t order = member->marks & (CTD_BIG_ENDIAN | CTD_LITTLE_ENDIAN);
        if (member->parent == holder && order && (order != own || !member->bits))
            return order == CTD_BIG_ENDIAN
                       ? " __attribute__((scalar_storage_order(\"big-endian\")))"
                       : " __attribute__((scalar_storage_order(\"little-endian\")))";
    }
    return "";
}

static void write_body(struct writer *writer, const struct ctd_type *whole, const char *tag,
                       uint32_t holder, uint32_t *next, int level)
{
    const struct ctd_table *table = writer->table;
    const uint64_t start = holder == CTD_NONE ? 0 : table->members[holder].offset;
    const uint32_t align = holder == CTD_NONE && whole->align > 1 ? whole->align : 0;
    uint64_t end = start;
    ctd_text_puts(&writer->text, ctd_keyword(whole));
    if (writer->is_packed)
        ctd_text_printf(&writer->text, " __attribute__((packed%s))",
                        align ? formatted(", aligned(%" PRIu32 ")", align) : "");
    ctd_text_printf(&writer->text, "%s %s%s{\n", order_attribute(writer, holder), tag,
                    *tag ? " " : "");
    while (*next < writer->record->first + writer->record->count &&
           table->members[*next].parent == holder) {
        const uint32_t index = (*next)++;
        const struct ctd_member *member = &table->members[index];
        if (writer->is_packed && whole->kind == CTD_STRUCT)
            write_hole(writer, level + 1, end, member->offset);
        end = MAX(end, member->offset + ctd_member_width(table, member));
        ctd_text_printf(&writer->text, "%*s", 4 * (level + 1), "");
        if (member->marks & CTD_ANONYMOUS)
            write_body(writer, &table->types[member->type], "", index, next, level + 1);
        else
            write_field(writer, index);
        ctd_text_puts(&writer->text, ";\n");
    }
    const bool is_short =
        writer->is_packed && rounded_up(end - start, (uint64_t)MAX(align, 1) * 8) < whole->size * 8;
    if (is_short && whole->kind == CTD_UNION) {
        ctd_text_printf(&writer->text,
                        "%*sunsigned char padding_%" PRIu32 "[%" PRIu64 "] CTDC_RESERVED;\n",
                        4 * (level + 1), "", *next + (uint32_t)level, whole->size);
        writer->needs_ctdc = true;
    } else if (is_short) {
        write_hole(writer, level + 1, end, start + whole->size * 8);
    }
    ctd_text_printf(&writer->text, "%*s}", 4 * level, "");
}

/* A version's enumerators get its name before theirs, since today's have those names too. */
static void write_enum(struct writer *writer, const struct ctd_type *type, const char *tag)
{
    static const char *const modes[] = {[1] = "QI", [2] = "HI", [4] = "SI", [8] = "DI"};
    const struct layout *layout = writer->layout;
    ctd_text_puts(&writer->text, "enum ");
    if (type->size && (type->size != 4 || layout->is_portable))
        ctd_text_printf(&writer->text, "__attribute__((mode(%s))) ", modes[type->size]);
    ctd_text_printf(&writer->text, "%s {\n", tag);
    for (CTD_MEMBERS(member, writer->table, type)) {
        ctd_text_printf(&writer->text, "    %s%s%s = %s%s,\n",
                        layout->subject->version ? in_capitals(layout->name) : "",
                        layout->subject->version ? "_" : "",
                        ctd_string(writer->table, member->name),
                        ctd_enumerator_value(program_arena, member),
                        member->offset > INT64_MAX && !(member->marks & CTD_NEGATIVE) ? "U" : "");
    }
    ctd_text_puts(&writer->text, "}");
}

const char *write_c_source(const struct layout *layout)
{
    struct writer writer = {.layout = layout, .table = layout->table, .text.arena = program_arena};
    struct ctd_text file = {.arena = program_arena};
    const struct ctd_type *root = &layout->table->types[layout->subject->shape.type];
    for (uint32_t i = 0; i < layout->count; i++) {
        const struct ctd_type *type = writer.record = &layout->table->types[layout->parts[i].type];
        ctd_text_puts(&writer.text, "\n");
        if (type->kind == CTD_ENUM) {
            write_enum(&writer, type, layout->parts[i].name);
        } else {
            writer.is_packed =
                !follows_usual_rules(&writer, type, CTD_NONE, &(uint32_t){type->first});
            write_body(&writer, type, layout->parts[i].name, CTD_NONE, &(uint32_t){type->first}, 0);
        }
        ctd_text_puts(&writer.text, ";\n");
    }
    ctd_text_printf(&file,
                    "/* The layout of %s. Written by `ctdc export`. */\n"
                    "#ifndef %s_LAYOUT_H\n#define %s_LAYOUT_H\n\n"
                    "%s#include <stdbool.h>\n#include <stdint.h>\n%s",
                    layout_title(layout), in_capitals(layout->name), in_capitals(layout->name),
                    writer.needs_ctdc ? "#include <ctdc.h>\n" : "",
                    writer.typedefs.count ? "\n" : "");
    for (uint32_t i = 0; i < writer.typedefs.count; i++)
        ctd_text_puts(&file, writer.typedefs.items[i]);
    ctd_text_puts(&file, writer.text.bytes);
    if (ctd_is_record(root))
        ctd_text_printf(&file,
                        "\ntypedef char %s_has_its_size[sizeof(%s %s) == %" PRIu64 " ? 1 : -1];\n",
                        layout->name, ctd_keyword(root), layout->name, root->size);
    ctd_text_puts(&file, "\n#endif\n");
    return file.bytes;
}
