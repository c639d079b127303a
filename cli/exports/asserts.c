/* A layout as static assertions in standard C, for compilers that cannot load the plugin. */
#include "cli/exports/layout.h"

#include "core/shape/spelling.h"

#include <inttypes.h>

enum {
    LONGEST = 16 << 20 /* embedded types are opened at each use, which can multiply */
};

static const char preamble[] =
    "#include <stddef.h>\n\n"
    "#if defined __cplusplus && (__cplusplus >= 201103L || defined _MSC_VER)\n"
    "#define CTDC_ASSERT_(holds, what) static_assert(holds, what)\n"
    "#define CTDC_ALIGNED_(type, bytes) (alignof(type) == bytes)\n"
    "#define CTDC_KIND_IS_(field, kind) 1\n"
    "#elif defined __STDC_VERSION__ && __STDC_VERSION__ >= 201112L\n"
    "#define CTDC_ASSERT_(holds, what) _Static_assert(holds, what)\n"
    "#define CTDC_ALIGNED_(type, bytes) (_Alignof(type) == bytes)\n"
    "#define CTDC_KIND_IS_(field, kind) (kind == _Generic(field, _Bool: 'b', char: 'c', \\\n"
    "    signed char: 'i', short: 'i', int: 'i', long: 'i', long long: 'i', \\\n"
    "    unsigned char: 'u', unsigned short: 'u', unsigned: 'u', unsigned long: 'u', \\\n"
    "    unsigned long long: 'u', float: 'f', double: 'f', long double: 'f', default: '?'))\n"
    "#else\n"
    "#define CTDC_ASSERT_(holds, what) extern char ctdc_assertion_[(holds) ? 1 : -1]\n"
    "#define CTDC_ALIGNED_(type, bytes) 1\n"
    "#define CTDC_KIND_IS_(field, kind) 1\n"
    "#endif\n";

struct writer {
    const struct ctd_table *table;
    const char *type;
    struct ctd_text text;
    struct words bit_fields;
};

static void assert_that(struct writer *writer, const char *holds, const char *format, ...)
    CTD_PRINTF(3, 4);

static void assert_that(struct writer *writer, const char *holds, const char *format, ...)
{
    va_list arguments;
    if (writer->text.length > LONGEST)
        fail("the assertions for '%s' would take more than 16 MiB", writer->type);
    ctd_text_printf(&writer->text, "CTDC_ASSERT_(%s, \"%s: ", holds, writer->type);
    va_start(arguments, format);
    ctd_text_vprintf(&writer->text, format, arguments);
    va_end(arguments);
    ctd_text_puts(&writer->text, "\");\n");
}

/* As CTDC_KIND_IS_ tells them apart; else 0. */
static char kind_of(const struct ctd_type *type)
{
    if (type->kind == CTD_FLOAT)
        return type->detail == CTD_FLOAT32 || type->detail == CTD_FLOAT64 ? 'f' : 0;
    if ((type->kind == CTD_INT && type->detail == type->size * 8) || type->kind == CTD_LOGICAL)
        return (char)(type->size > 8 ? 0 : type->flags & CTD_SIGNED ? 'i' : 'u');
    return (char)(type->kind == CTD_BOOL ? 'b' : type->kind == CTD_CHAR ? 'c' : 0);
}

static void assert_fields(struct writer *writer, const struct ctd_type *record, const char *parent,
                          uint64_t start);

static void assert_value(struct writer *writer, uint32_t index, const char *path, uint64_t offset)
{
    const struct ctd_type *type = &writer->table->types[index];
    const char *field = formatted("((%s *)0)->%s", writer->type, path);
    const char *holds = formatted("sizeof %s == %" PRIu64, field, type->size);
    if (kind_of(type))
        holds = formatted("%s && CTDC_KIND_IS_(%s, '%c')", holds, field, kind_of(type));
    if (!(type->flags & CTD_FLEXIBLE))
        assert_that(writer, holds, "%s must be %s", path,
                    kind_of(type) ? ctd_spelled(program_arena, writer->table, index, 0)
                                  : ctd_bytes(program_arena, type->size));
    if (type->kind == CTD_ARRAY)
        assert_value(writer, type->target, formatted("%s[0]", path), offset);
    else if (ctd_is_record(type))
        assert_fields(writer, type, path, offset);
}

static void assert_fields(struct writer *writer, const struct ctd_type *record, const char *parent,
                          uint64_t start)
{
    for (CTD_MEMBERS(member, writer->table, record)) {
        const char *path =
            ctd_path_join(program_arena, parent, ctd_string(writer->table, member->name));
        const uint64_t offset = start + member->offset / 8;
        if (member->name && member->bits)
            add_word(&writer->bit_fields, path);
        if (!member->name || member->bits)
            continue;
        assert_that(writer, formatted("offsetof(%s, %s) == %" PRIu64, writer->type, path, offset),
                    "%s must be at offset %" PRIu64, path, offset);
        assert_value(writer, member->type, path, offset);
    }
}

static void assert_enumerators(struct writer *writer, const struct ctd_type *type)
{
    for (uint32_t i = 0; !(type->flags & CTD_CLASS) && i < type->count; i++) {
        const struct ctd_member *member = &writer->table->members[type->first + i];
        const char *name = ctd_string(writer->table, member->name);
        const char *value = ctd_enumerator_value(program_arena, member);
        const bool is_huge = member->offset > INT64_MAX && !(member->marks & CTD_NEGATIVE);
        assert_that(writer, formatted("%s == %s%s", name, value, is_huge ? "U" : ""),
                    "%s must be %s", name, value);
    }
}

const char *write_asserts(const struct layout *layout)
{
    struct writer writer = {layout->table, layout->subject->name, .text.arena = program_arena};
    const struct ctd_type *root = &layout->table->types[layout->subject->shape.type];
    const char *order = layout->table->big_endian ? "BIG" : "LITTLE";
    ctd_text_printf(&writer.text,
                    "/* Asserts the layout of %s.\n"
                    " * Include it after the type. Written by `ctdc export`. */\n%s\n",
                    layout_title(layout), preamble);
    if (!layout->is_portable) {
        ctd_text_puts(&writer.text, "#ifdef __BYTE_ORDER__\n");
        assert_that(&writer, formatted("__BYTE_ORDER__ == __ORDER_%s_ENDIAN__", order),
                    "the target has another byte order");
        ctd_text_puts(&writer.text, "#endif\n");
    }
    if (root->size)
        assert_that(&writer, formatted("sizeof(%s) == %" PRIu64, writer.type, root->size),
                    "its size must be %" PRIu64, root->size);
    if (root->align)
        assert_that(&writer, formatted("CTDC_ALIGNED_(%s, %" PRIu32 ")", writer.type, root->align),
                    "its alignment must be %" PRIu32, root->align);
    if (ctd_is_record(root))
        assert_fields(&writer, root, NULL, 0);
    for (uint32_t i = 0; i < layout->count; i++)
        if (layout->table->types[layout->parts[i].type].kind == CTD_ENUM)
            assert_enumerators(&writer, &layout->table->types[layout->parts[i].type]);
    if (writer.bit_fields.count) {
        const char *names = names_text(&writer.bit_fields);
        say("note: not asserted, since C cannot say where a bit-field lies: %s", names);
        ctd_text_printf(&writer.text, "/* C cannot assert where a bit-field lies: %s. */\n", names);
    }
    ctd_text_puts(&writer.text,
                  "\n#undef CTDC_ASSERT_\n#undef CTDC_ALIGNED_\n#undef CTDC_KIND_IS_\n");
    return writer.text.bytes;
}
