/* A layout as classes of Python's ctypes. Left to itself ctypes follows the host's compiler, and
 * for bit-fields not always that. So each class is packed and padded, each number has its own byte
 * order, and bit-fields are properties. */
#include "cli/exports/layout.h"

#include "core/convert/copy.h"
#include "core/interface/model/name_words.h"
#include "core/shape/spelling.h"

#include <inttypes.h>
#include <sys/param.h>

static const char bit_field_helper[] =
    "\n\n"
    "def _bit_field(offset, width, order, signed):\n"
    "    size = (offset % 8 + width + 7) // 8\n"
    "    shift = offset % 8 if order == \"little\" else size * 8 - offset % 8 - width\n"
    "    mask = (1 << width) - 1\n"
    "    least = -(1 << width - 1) if signed else 0\n"
    "\n"
    "    def storage(record):\n"
    "        return (ctypes.c_ubyte * size).from_buffer(record, offset // 8)\n"
    "\n"
    "    def read(record):\n"
    "        bits = int.from_bytes(storage(record), order) >> shift\n"
    "        return (bits - least & mask) + least\n"
    "\n"
    "    def write(record, value):\n"
    "        if not least <= value <= least + mask:\n"
    "            raise ValueError(f\"{value} does not fit in {width} bits\")\n"
    "        others = int.from_bytes(storage(record), order) & ~(mask << shift)\n"
    "        storage(record)[:] = (others | (value & mask) << shift).to_bytes(size, order)\n"
    "\n"
    "    return property(read, write)\n";

struct writer {
    const struct layout *layout;
    const struct ctd_table *table;
    struct ctd_text text;
    const struct ctd_type *record;
    bool has_bit_fields;
};

static const char *python_name(const char *name)
{
    static const char keywords[] =
        "False None True and as assert async await class ctypes def del elif except finally from "
        "global import in is lambda nonlocal not or pass raise sys try with yield";
    char *copy = ctd_copy_text(program_arena, name, strlen(name));
    for (char *at = copy; (at = strchr(at, '$'));)
        *at = '_';
    return ctd_word_is_in(copy, keywords) ? formatted("%s_", copy) : copy;
}

/* NULL for the host's own. */
static const char *order_of(const struct writer *writer, uint32_t marks)
{
    if (writer->layout->is_portable &&
        !(marks & (CTD_NAMED_ORDERS | CTD_BIG_ENDIAN | CTD_LITTLE_ENDIAN)))
        return NULL;
    return ctd_is_big_endian_value(writer->table, marks) ? "big" : "little";
}

static const char *bytes_of(uint64_t size)
{
    return formatted("ctypes.c_uint8 * %" PRIu64, size);
}

/* NULL if ctypes has no such number. A pointer is the target's, so here it is only a number. */
static const char *number_name(const struct ctd_type *type)
{
    if (type->kind == CTD_FLOAT)
        return type->detail == CTD_FLOAT32   ? "float"
               : type->detail == CTD_FLOAT64 ? "double"
                                             : NULL;
    if (type->size > 8 || (type->kind != CTD_INT && type->kind != CTD_LOGICAL &&
                           type->kind != CTD_ENUM && type->kind != CTD_POINTER))
        return NULL;
    return formatted("%sint%" PRIu64, type->flags & CTD_SIGNED ? "" : "u", type->size * 8);
}

static const char *spelled(const struct writer *writer, uint32_t index, uint32_t marks)
{
    const struct ctd_type *type = &writer->table->types[index];
    const char *number = number_name(type);
    const char *order = type->size > 1 ? order_of(writer, marks) : NULL;
    if (type->kind == CTD_ARRAY || type->kind == CTD_COMPLEX || type->kind == CTD_VECTOR)
        return formatted("%s * %" PRIu64, spelled(writer, type->target, marks),
                         type->kind == CTD_COMPLEX ? 2 : type->length);
    if (number)
        return formatted("ctypes.c_%s%s", number,
                         !order          ? ""
                         : *order == 'b' ? ".__ctype_be__"
                                         : ".__ctype_le__");
    if (type->kind == CTD_BOOL || type->kind == CTD_CHAR)
        return type->kind == CTD_BOOL                  ? "ctypes.c_bool"
               : marks & (CTD_NONSTRING | CTD_BOOLEAN) ? "ctypes.c_uint8"
                                                       : "ctypes.c_char";
    return writer->layout->names[index] ? python_name(writer->layout->names[index])
                                        : bytes_of(type->size);
}

/* No name in C has a space, so these never hide a field. */
static void add_padding(struct ctd_text *fields, const char *name, uint64_t offset, uint64_t size)
{
    if (size)
        ctd_text_printf(fields, "        (\"padding %s %" PRIu64 "\", %s),\n", name, offset,
                        bytes_of(size));
}

/* Writes the class of the members that `holder` holds, after those of its anonymous members. */
static void write_class(struct writer *writer, const struct ctd_type *whole, const char *name,
                        uint32_t holder, uint32_t *next)
{
    const struct ctd_table *table = writer->table;
    const uint64_t start = holder == CTD_NONE ? 0 : table->members[holder].offset / 8;
    const bool is_union = whole->kind == CTD_UNION;
    struct ctd_text fields = {.arena = program_arena};
    struct ctd_text anonymous = {.arena = program_arena};
    uint64_t end = 0;
    while (*next < writer->record->first + writer->record->count &&
           table->members[*next].parent == holder) {
        const uint32_t index = (*next)++;
        const struct ctd_member *member = &table->members[index];
        const uint64_t offset = member->offset / 8 - start;
        const char *field = ctd_string(table, member->name);
        const char *type;
        if (member->bits || (member->marks & CTD_UNNAMED))
            continue;
        if (member->marks & CTD_ANONYMOUS) {
            type = field = formatted("%s_anonymous_%" PRIu32, name, index - writer->record->first);
            write_class(writer, &table->types[member->type], type, index, next);
            ctd_text_printf(&anonymous, "%s\"%s\"", anonymous.length ? ", " : "", field);
        } else {
            type = spelled(writer, member->type, member->marks);
        }
        add_padding(&fields, name, end, is_union ? 0 : offset - end);
        ctd_text_printf(&fields, "        (\"%s\", %s),\n", field, type);
        end = MAX(end, offset + table->types[member->type].size);
    }
    add_padding(&fields, name, end,
                is_union && end < whole->size ? whole->size : whole->size - end);
    ctd_text_printf(&writer->text,
                    "\n\nclass %s(ctypes.%s):\n    _layout_ = \"ms\"\n    _pack_ = 1\n", name,
                    is_union ? "Union" : "Structure");
    if (anonymous.length)
        ctd_text_printf(&writer->text, "    _anonymous_ = [%s]\n", anonymous.bytes);
    ctd_text_printf(&writer->text, "    _fields_ = [\n%s    ]\n", ctd_text_string(&fields));
}

static void write_bit_fields(struct writer *writer, const char *name)
{
    const struct ctd_table *table = writer->table;
    const char *gap = "\n\n";
    for (CTD_MEMBERS(member, table, writer->record)) {
        if (!member->bits || !member->name)
            continue;
        const char *order = order_of(writer, member->marks & ~CTD_NAMED_ORDERS);
        ctd_text_printf(&writer->text,
                        "%ssetattr(%s, \"%s\", _bit_field(%" PRIu64 ", %" PRIu32
                        ", %s, signed=%s))\n",
                        gap, name, ctd_string(table, member->name), member->offset, member->bits,
                        order ? formatted("\"%s\"", order) : "sys.byteorder",
                        ctd_bits_are_signed(table, member->type, member->marks) ? "True" : "False");
        writer->has_bit_fields = true;
        gap = "";
    }
}

const char *write_ctypes(const struct layout *layout)
{
    const struct ctd_table *table = layout->table;
    struct writer writer = {.layout = layout, .table = table, .text.arena = program_arena};
    struct ctd_text constants = {.arena = program_arena};
    for (uint32_t i = 0; i < layout->count; i++) {
        const struct ctd_type *type = writer.record = &table->types[layout->parts[i].type];
        const char *name = python_name(layout->parts[i].name);
        if (ctd_is_record(type)) {
            write_class(&writer, type, name, CTD_NONE, &(uint32_t){type->first});
            write_bit_fields(&writer, name);
            continue;
        }
        for (uint32_t member = type->first; member < type->first + type->count; member++)
            ctd_text_printf(&constants, "%s%s = %s\n", member == type->first ? "\n" : "",
                            python_name(ctd_string(table, table->members[member].name)),
                            ctd_enumerator_value(program_arena, &table->members[member]));
    }
    return formatted(
        "\"\"\"The layout of %s.\n\nWritten by `ctdc export`.\n\"\"\"\nimport ctypes\n%s%s%s%s",
        layout_title(layout), writer.has_bit_fields && layout->is_portable ? "import sys\n" : "",
        ctd_text_string(&constants), writer.has_bit_fields ? bit_field_helper : "",
        ctd_text_string(&writer.text));
}
