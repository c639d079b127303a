/* Builds the C type that would hold an Arrow type: a string is a `char *`, a list a counted
 * pointer, and a list of fixed size an array. An encoded column is the type of its values. */
#include "arrow/schema/schema_shape.h"

#include "arrow/schema/formats.h"
#include "arrow/schema/spots.h"
#include "core/lock/section.h"
#include "core/shape/notes.h"
#include "runtime/report.h"

#include <ctdc/connector.h>

#include <string.h>

enum {
    USUAL_TYPES = 40,
    USUAL_MEMBERS = 32,
    USUAL_STRINGS = 256,
};

struct translation {
    struct ctd_builder *builder;
    uint32_t string_type;
    const char *problem;
    const char *culprit; /* the name of the nearest field */
};

struct marked_type {
    uint32_t type;
    uint32_t marks;
};

static struct marked_type translate(struct translation *translation,
                                    const struct ArrowSchema *schema, unsigned depth);

static bool is_integer(const struct ArrowSchema *schema)
{
    return schema && schema->format && ctd_format_parse(schema->format).form == CTD_FORM_INT;
}

static const char *children_problem(const struct ArrowSchema *schema,
                                    const struct ctd_format *format)
{
    const bool is_list =
        format->storage >= CTD_STORED_AS_LIST && format->storage <= CTD_STORED_AS_FIXED_LIST;
    const int64_t expected = format->storage == CTD_STORED_IN_RUNS ? 2 : is_list;
    if (schema->n_children < 0 || schema->n_children > INT32_MAX ||
        (format->text && format->form != CTD_FORM_STRUCT && schema->n_children != expected))
        return "has the wrong number of children";
    for (int64_t i = 0; i < schema->n_children; i++)
        if (!schema->children || !schema->children[i] || !schema->children[i]->format)
            return "has a child that is null or has no format";
    if (format->form == CTD_FORM_MAP &&
        (strcmp(schema->children[0]->format, "+s") != 0 || schema->children[0]->n_children != 2))
        return "is a map whose entries are not structs of two fields";
    if (format->storage == CTD_STORED_IN_RUNS && !is_integer(schema->children[0]))
        return "has run ends that are not integers";
    if (schema->dictionary && (format->form != CTD_FORM_INT || !schema->dictionary->format))
        return "has a dictionary with no format, or indices that are not integers";
    return NULL;
}

static uint32_t add_scalar(struct ctd_builder *builder, const struct ctd_format *format)
{
    static const enum ctd_kind kinds[] = {[CTD_FORM_BOOL] = CTD_BOOL,
                                          [CTD_FORM_INT] = CTD_INT,
                                          [CTD_FORM_FLOAT] = CTD_FLOAT,
                                          [CTD_FORM_LOGICAL] = CTD_LOGICAL};
    const bool is_int = format->form == CTD_FORM_INT;
    const uint32_t index = ctd_add_type(builder, CTD_VOID, 0);
    builder->types[index] =
        (struct ctd_type){.kind = kinds[format->form],
                          .size = format->width,
                          .target = CTD_NONE,
                          .detail = is_int ? format->width * 8U : format->detail,
                          .flags = is_int && format->detail ? CTD_SIGNED : 0,
                          .length = format->length};
    return index;
}

static uint32_t add_sequence(struct ctd_builder *builder, enum ctd_kind kind, uint64_t length,
                             struct marked_type element)
{
    const uint32_t index = ctd_add_type(builder, kind, 0);
    builder->types[index].length = length;
    builder->types[index].target = element.type;
    builder->types[index].target_marks = element.marks;
    return index;
}

static uint32_t add_string(struct translation *translation)
{
    struct ctd_builder *builder = translation->builder;
    if (translation->string_type == CTD_NONE)
        translation->string_type = add_sequence(
            builder, CTD_POINTER, 0, (struct marked_type){ctd_add_type(builder, CTD_CHAR, 1), 0});
    return translation->string_type;
}

/* Reads one text of metadata, which has its length before it, and returns that length. */
static size_t next_text(const char **at, const char **text)
{
    const int32_t length = (int32_t)ctd_load_plain(*at, sizeof length);
    *text = *at + sizeof length;
    *at = *text + (length < 0 ? 0 : length);
    return (size_t)(*at - *text);
}

size_t ctd_metadata_size(const char *metadata)
{
    const char *at = metadata + sizeof(int32_t);
    const char *text;
    for (int64_t left = 2 * (int64_t)(int32_t)ctd_load_plain(metadata, sizeof(int32_t)); left > 0;
         left--)
        next_text(&at, &text);
    return (size_t)(at - metadata);
}

static const char *find_metadata(struct ctd_arena *arena, const char *metadata, const char *key)
{
    const char *at = metadata + sizeof(int32_t);
    for (int32_t left = (int32_t)ctd_load_plain(metadata, sizeof left); left > 0; left--) {
        const char *text;
        const bool is_wanted =
            next_text(&at, &text) == strlen(key) && !memcmp(text, key, strlen(key));
        const size_t length = next_text(&at, &text);
        if (is_wanted)
            return ctd_copy_text(arena, text, length);
    }
    return NULL;
}

/* Without an enum that can be read, the column is a string like any other. */
static uint32_t add_enum(struct translation *translation, const char *metadata)
{
    struct ctd_builder *builder = translation->builder;
    const char *text = find_metadata(builder->arena, metadata, CTD_ENUM_KEY);
    struct ctd_lock_error error;
    struct ctd_shape shape;
    return text && ctd_shape_from_text(builder, text, &shape, &error) &&
                   builder->types[shape.type].kind == CTD_ENUM &&
                   !(builder->types[shape.type].flags & CTD_OPAQUE)
               ? shape.type
               : translation->string_type;
}

/* No pin's contract has a union, so this differs from everything, under its own name. */
static uint32_t add_foreign(struct ctd_builder *builder, const char *format)
{
    const char *name = ctd_format_name(builder->arena, format);
    const uint32_t string = ctd_add_string(builder, name, strlen(name));
    const uint32_t index = ctd_add_type(builder, CTD_UNION, 0);
    builder->types[index].flags = CTD_OPAQUE | CTD_TYPEDEF_NAME;
    builder->types[index].name = string;
    return index;
}

static uint32_t add_struct(struct translation *translation, const struct ArrowSchema *schema,
                           unsigned depth)
{
    struct ctd_builder *builder = translation->builder;
    const uint32_t index = ctd_add_type(builder, CTD_STRUCT, 0);
    const uint32_t first = builder->types[index].first = builder->table.member_count;
    const uint32_t count = builder->types[index].count = (uint32_t)schema->n_children;
    for (uint32_t i = 0; i < count; i++) {
        const char *name = schema->children[i]->name ? schema->children[i]->name : "";
        const char *metadata = schema->children[i]->metadata;
        const char *id =
            metadata ? find_metadata(builder->arena, metadata, CTDC_FIELD_ID_KEY_) : NULL;
        ctd_add_member(builder, ctd_add_string(builder, name, strlen(name)), CTD_NONE);
        /* Some writers give -1 for none. */
        if (id && ctd_is_digit(*id))
            ctd_add_note(builder, first + i, CTD_NOTE_FIELD_ID, id, NULL);
    }
    for (uint32_t i = 0; i < count && !translation->problem; i++) {
        const struct marked_type field = translate(translation, schema->children[i], depth);
        builder->members[first + i].type = field.type;
        builder->members[first + i].marks = field.marks;
    }
    return index;
}

/* Arrow forbids null keys and entries whatever their flags say, and gives their names no meaning.
 */
static void make_entry(struct ctd_builder *builder, struct marked_type *entry)
{
    const uint32_t names[] = {ctd_add_string(builder, "key", strlen("key")),
                              ctd_add_string(builder, "value", strlen("value"))};
    struct ctd_member *members = &builder->members[builder->types[entry->type].first];
    members[0].name = names[0];
    members[1].name = names[1];
    members[0].marks &= ~(uint32_t)CTD_OPTIONAL;
    entry->marks = 0;
}

static struct marked_type add_list(struct translation *translation,
                                   const struct ArrowSchema *schema,
                                   const struct ctd_format *format, unsigned depth)
{
    static const struct ctd_format byte = {.form = CTD_FORM_INT, .width = 1};
    struct ctd_builder *builder = translation->builder;
    const bool is_map = format->form == CTD_FORM_MAP;
    struct marked_type element = schema->n_children
                                     ? translate(translation, schema->children[0], depth)
                                     : (struct marked_type){add_scalar(builder, &byte), 0};
    if (is_map && !translation->problem)
        make_entry(builder, &element);
    if (!format->width)
        return (struct marked_type){add_sequence(builder, CTD_ARRAY, format->length, element), 0};
    return (struct marked_type){add_sequence(builder, CTD_POINTER, 0, element),
                                CTD_COUNTED | (is_map ? CTD_KEYED : 0)};
}

static struct marked_type translate(struct translation *translation,
                                    const struct ArrowSchema *schema, unsigned depth)
{
    const struct ctd_format format = ctd_format_parse(schema->format);
    struct marked_type result = {CTD_NONE, 0};
    translation->problem =
        depth++ > CTD_MAX_NESTING ? "nests too deep" : children_problem(schema, &format);
    if (translation->problem)
        translation->culprit = schema->name;
    else if (schema->dictionary)
        result = translate(translation, schema->dictionary, depth);
    else if (format.storage == CTD_STORED_IN_RUNS)
        result = translate(translation, schema->children[1], depth);
    else if (format.form == CTD_FORM_STRUCT)
        result.type = add_struct(translation, schema, depth);
    else if (format.form == CTD_FORM_STRING)
        result.type = add_string(translation);
    else if (format.form == CTD_FORM_LIST || format.form == CTD_FORM_MAP)
        result = add_list(translation, schema, &format, depth);
    else if (format.form == CTD_FORM_UNSUPPORTED)
        result.type = add_foreign(translation->builder, schema->format);
    else
        result.type = add_scalar(translation->builder, &format);
    if (schema->metadata && result.type == translation->string_type && !translation->problem)
        result.type = add_enum(translation, schema->metadata);
    /* Exporters flag the values of a dictionary or of runs as nullable regardless. */
    result.marks &= ~(uint32_t)CTD_OPTIONAL;
    result.marks |= schema->flags & ARROW_FLAG_NULLABLE ? CTD_OPTIONAL : 0;
    return result;
}

ctdc_status ctd_shape_of_schema(struct ctd_arena *arena, const struct ArrowSchema *schema,
                                struct ctd_shape *shape, ctdc_report **report)
{
    struct ctd_builder *builder = ctd_alloc_raw(arena, 1, sizeof *builder);
    struct translation translation = {.builder = builder, .string_type = CTD_NONE};
    if (!schema->release || !schema->format)
        return ctdc_report_add(report, CTDC_INVALID, NULL, 0,
                               "the Arrow schema has been released, or has no format");
    if (strcmp(schema->format, "+s") != 0)
        return ctdc_report_add(
            report, CTDC_INVALID, NULL, 0,
            "the Arrow schema has the format '%s', not that of a struct of columns",
            schema->format);
    ctd_builder_init(builder, arena);
    ctd_builder_reserve(builder, USUAL_TYPES, USUAL_MEMBERS, USUAL_STRINGS);
    *shape = (struct ctd_shape){&builder->table, translate(&translation, schema, 0).type};
    if (!translation.problem)
        return CTDC_OK;
    return ctdc_report_add(report, CTDC_INVALID, NULL, 0, "the Arrow schema is malformed: '%s' %s",
                           translation.culprit ? translation.culprit : "", translation.problem);
}
