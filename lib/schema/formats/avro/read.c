/* Reads an Avro schema. */
#include "schema/formats/avro/avro.h"

#include "core/base/utf8.h"
#include "schema/model/names.h"

#include <inttypes.h>
#include <string.h>

const struct ctd_avro_logical ctd_avro_logical_types[CTD_LOGICAL_COUNT] = {
    [CTD_DATE] = {"date", "int"},
    [CTD_TIME_MILLIS] = {"time-millis", "int"},
    [CTD_TIME_MICROS] = {"time-micros", "long"},
    [CTD_TIMESTAMP_MILLIS] = {"timestamp-millis", "long"},
    [CTD_TIMESTAMP] = {"timestamp-micros", "long"},
    [CTD_TIMESTAMP_NANOS] = {"timestamp-nanos", "long"},
    [CTD_LOCAL_TIMESTAMP_MILLIS] = {"local-timestamp-millis", "long"},
    [CTD_LOCAL_TIMESTAMP] = {"local-timestamp-micros", "long"},
    [CTD_LOCAL_TIMESTAMP_NANOS] = {"local-timestamp-nanos", "long"},
    [CTD_DECIMAL] = {"decimal", "bytes"},
};

const struct ctd_atom ctd_avro_primitives[] = {
    {"boolean", CTD_NODE_BOOL, 0},  {"int", CTD_NODE_INT, 32},
    {"long", CTD_NODE_INT, 64},     {"float", CTD_NODE_FLOAT, 0},
    {"double", CTD_NODE_DOUBLE, 0}, {"bytes", CTD_NODE_BYTES, 0},
    {"string", CTD_NODE_STRING, 0}, {NULL, 0, 0},
};

struct reader {
    struct ctd_arena *arena;
    struct ctd_schema *schema;
    struct ctd_avro_names *names;
    const struct ctd_document *document;
    const char *space;      /* of the enclosing record, or NULL */
    const char *outer_name; /* of the same */
};

static struct ctd_node *read_type(const struct reader *reader, const struct ctd_trail *trail,
                                  const json_t *json);

static void read_field(void *context, const struct ctd_trail *trail, const json_t *json,
                       struct ctd_schema_field *field)
{
    const json_t *value = json_object_get(json, "default");
    const json_t *aliases = json_object_get(json, "aliases");
    field->doc = ctd_json_text(json, "doc");
    field->type = read_type(context, trail, json_object_get(json, "type"));
    if (aliases && !json_is_array(aliases))
        ctd_refuse(trail, "has \"aliases\" that are no array of names");
    field->former_names =
        (const char **)ctd_alloc(trail->outcome->arena, json_array_size(aliases), sizeof(char *));
    for (size_t i = 0; i < json_array_size(aliases); i++)
        field->former_names[field->former_count++] =
            ctd_json_name(trail, json_array_get(aliases, i), "an alias");
    if (value)
        ctd_read_avro_default(trail, value, field);
}

static void read_symbols(const struct reader *reader, const struct ctd_trail *trail,
                         const json_t *json, struct ctd_node *node)
{
    const json_t *symbols = json_object_get(json, "symbols");
    if (!json_array_size(symbols))
        ctd_refuse(trail, "is an enum with no \"symbols\", which has no C form");
    node->count = (uint32_t)json_array_size(symbols);
    node->fields = ctd_alloc(reader->arena, node->count, sizeof *node->fields);
    for (uint32_t i = 0; i < node->count; i++) {
        const char *symbol = ctd_json_name(trail, json_array_get(symbols, i), "a symbol");
        if (!ctd_can_end_identifier(symbol))
            ctd_refuse(trail, "has the symbol '%s', which no C enumerator can spell", symbol);
        if (ctd_map_add_name(&node->symbols, symbol, &node->fields[i]))
            ctd_refuse(trail, "has the symbol '%s' twice", symbol);
        node->fields[i].name = symbol;
    }
}

/* Avro reads an invalid decimal as its underlying type. */
static bool is_valid_decimal(const json_t *json, const struct ctd_node *node)
{
    const double log10_of_2 = 0.30102999566398120;
    const json_t *scale = json_object_get(json, "scale");
    const json_int_t precision = json_integer_value(json_object_get(json, "precision"));
    if (precision < 1 || (scale && !json_is_integer(scale)) || json_integer_value(scale) < 0 ||
        json_integer_value(scale) > precision)
        return false;
    return node->kind == CTD_NODE_BYTES ||
           (node->kind == CTD_NODE_FIXED &&
            (double)precision <= log10_of_2 * (double)(8 * node->size - 1));
}

static struct ctd_node *apply_logical_type(const struct ctd_trail *trail, const json_t *json,
                                           struct ctd_node *node)
{
    struct ctd_arena *arena = trail->outcome->arena;
    if (ctd_json_says(json, "logicalType", "decimal") && is_valid_decimal(json, node)) {
        const json_int_t precision = json_integer_value(json_object_get(json, "precision"));
        if (precision > CTD_MAX_DECIMAL_PRECISION)
            ctd_refuse(trail,
                       "is a decimal of %" JSON_INTEGER_FORMAT
                       " digits, which has no C form; CTDC_DECIMAL holds up to %d",
                       precision, CTD_MAX_DECIMAL_PRECISION);
        node->encoding = node->size ? ctd_format(arena, "fixed(%" PRIu64 ")", node->size) : "bytes";
        node->kind = CTD_NODE_LOGICAL;
        node->logical = CTD_DECIMAL;
        node->precision = (unsigned)precision;
        node->scale = (unsigned)json_integer_value(json_object_get(json, "scale"));
        return node;
    }
    for (enum ctd_logical logical = 0; logical < CTD_LOGICAL_COUNT; logical++) {
        if (logical != CTD_DECIMAL &&
            ctd_json_says(json, "logicalType", ctd_avro_logical_types[logical].logical_type) &&
            ctd_json_says(json, "type", ctd_avro_logical_types[logical].type)) {
            node->kind = CTD_NODE_LOGICAL;
            node->logical = logical;
            return node;
        }
    }
    const char *unknown = ctd_json_text(json, "logicalType");
    if (unknown && *unknown)
        node->remark = ctd_format(arena, "The logical type %s is not checked.",
                                  ctd_excerpt(arena, unknown, strlen(unknown)));
    return node;
}

static void read_size(const struct ctd_trail *trail, const json_t *json, struct ctd_node *node)
{
    const json_int_t size = json_integer_value(json_object_get(json, "size"));
    if (size < 1 || size > INT32_MAX)
        ctd_refuse(trail, "is a fixed, whose \"size\" must be from 1 to %d", INT32_MAX);
    node->size = (uint64_t)size;
    apply_logical_type(trail, json, node);
}

/* A record, an enum or a fixed. */
static struct ctd_node *read_definition(const struct reader *reader, const struct ctd_trail *trail,
                                        const json_t *json, enum ctd_node_kind kind)
{
    struct ctd_node *node = ctd_new_node(reader->arena, kind, NULL);
    bool needs_reading;
    struct ctd_node *known = ctd_define_avro_name(
        reader->names, trail, &(struct ctd_avro_place){json, reader->document, reader->space}, node,
        &needs_reading);
    if (!needs_reading)
        return known;
    struct reader inner = *reader;
    inner.space = node->space;
    inner.outer_name = node->name;
    if (kind == CTD_NODE_RECORD)
        ctd_json_fields(trail, json, node, read_field, &inner);
    else if (kind == CTD_NODE_ENUM)
        read_symbols(reader, trail, json, node);
    else
        read_size(trail, json, node);
    return known == node && kind != CTD_NODE_FIXED
               ? ctd_list_named(reader->arena, reader->schema, node)
               : known;
}

static bool is_null(const json_t *json)
{
    return json_is_string(json) ? !strcmp(json_string_value(json), "null")
                                : ctd_json_says(json, "type", "null");
}

/* An optional struct with no fields holds no value either, and conforms to no type that does. */
static struct ctd_node *read_null(const struct reader *reader, const struct ctd_trail *trail)
{
    struct ctd_node *nothing =
        ctd_new_node(reader->arena, CTD_NODE_RECORD, ctd_name_for_place(trail, reader->outer_name));
    nothing->doc = "Always null.";
    return ctd_wrap_node(reader->arena, CTD_NODE_OPTIONAL,
                         ctd_list_named(reader->arena, reader->schema, nothing));
}

/* An arm is named after its type, as Avro resolves it by that. */
static void read_arms(const struct reader *reader, const struct ctd_trail *trail,
                      const json_t *json, struct ctd_node *node)
{
    struct ctd_map full_names = {.arena = reader->arena};
    struct ctd_map names = {.arena = reader->arena};
    node->fields = ctd_alloc(reader->arena, json_array_size(json), sizeof *node->fields);
    for (size_t i = 0; i < json_array_size(json); i++) {
        const json_t *branch = json_array_get(json, i);
        if (json_is_array(branch))
            ctd_refuse(trail, "has a union directly in a union, which Avro forbids");
        struct ctd_schema_field *arm = &node->fields[node->count];
        *arm = (struct ctd_schema_field){
            .type = is_null(branch) ? NULL : read_type(reader, trail, branch)};
        arm->name =
            arm->type && arm->type->name ? arm->type->name : ctd_json_type_name(trail, branch);
        const char *full =
            ctd_avro_full_name(reader->arena, arm->type ? arm->type->space : NULL, arm->name);
        if (!ctd_claim_name(&full_names, full))
            ctd_refuse(trail, "has '%s' twice in a union, which Avro forbids", full);
        /* Namesakes all take their namespaces, so that their order does not decide a name. */
        struct ctd_schema_field *namesake =
            arm->type ? ctd_map_add_name(&names, arm->name, arm) : NULL;
        if (namesake && namesake->type->name)
            namesake->name = ctd_avro_full_name(reader->arena, namesake->type->space, arm->name);
        arm->name = namesake ? full : arm->name;
        node->count += arm->type != NULL;
    }
}

static struct ctd_node *read_union(const struct reader *reader, const struct ctd_trail *trail,
                                   const json_t *json)
{
    struct ctd_node *node =
        ctd_new_node(reader->arena, CTD_NODE_RECORD, ctd_name_for_place(trail, reader->outer_name));
    if (!json_array_size(json))
        ctd_refuse(trail, "is the union [], which has no C form");
    read_arms(reader, trail, json, node);
    if (!node->count)
        return read_null(reader, trail);
    const bool has_null = node->count < json_array_size(json);
    node = node->count == 1 ? node->fields[0].type
                            : ctd_finish_union(reader->arena, reader->schema, node);
    return has_null ? ctd_wrap_node(reader->arena, CTD_NODE_OPTIONAL, node) : node;
}

/* Reads a type of any file, and goes back to where it was. */
static struct ctd_node *read_at(const struct reader *reader, const struct ctd_trail *trail,
                                const struct ctd_avro_place *place)
{
    struct reader there = *reader;
    there.document = place->document;
    there.space = place->space;
    trail->outcome->path = place->document->path;
    struct ctd_node *node = read_type(&there, trail, place->json);
    trail->outcome->path = reader->document->path;
    return node;
}

/* A primitive, or a type that is defined elsewhere. */
static struct ctd_node *read_named(const struct reader *reader, const struct ctd_trail *trail,
                                   const json_t *json, const char *name)
{
    struct ctd_node *primitive = ctd_read_atom(reader->arena, ctd_avro_primitives, name);
    if (primitive)
        return apply_logical_type(trail, json, primitive);
    if (!strcmp(name, "null"))
        return read_null(reader, trail);
    const struct ctd_avro_place *place = ctd_find_avro_name(reader->names, reader->space, name);
    if (!place)
        ctd_refuse(trail, "has the unknown type '%s'; %s", name,
                   ctd_reference_advice(reader->arena, reader->document,
                                        ctd_avro_full_name(reader->arena, reader->space, name)));
    return read_at(reader, trail, place);
}

static struct ctd_node *read_type(const struct reader *reader, const struct ctd_trail *trail,
                                  const json_t *json)
{
    enum ctd_node_kind kind;
    ctd_check_depth(trail);
    if (json_is_array(json))
        return read_union(reader, trail, json);
    if (ctd_is_avro_definition(json, &kind))
        return read_definition(reader, trail, json, kind);
    if (ctd_json_says(json, "type", "map")) {
        const struct ctd_trail inside = ctd_trail_inside(trail, "<value>");
        return ctd_map_node(trail, ctd_new_node(reader->arena, CTD_NODE_STRING, NULL),
                            read_type(reader, &inside, json_object_get(json, "values")));
    }
    if (ctd_json_says(json, "type", "array")) {
        const struct ctd_trail inside = ctd_trail_inside(trail, "[]");
        return ctd_wrap_node(reader->arena, CTD_NODE_LIST,
                             read_type(reader, &inside, json_object_get(json, "items")));
    }
    return read_named(reader, trail, json, ctd_json_type_name(trail, json));
}

bool ctd_is_avro(const json_t *json)
{
    return !json_is_object(json) || json_object_get(json, "type") ||
           ctd_json_text(json, "protocol");
}

/* Every type of every file is read. The root is the last that no other has led to. */
struct ctd_node *ctd_read_avro(const struct ctd_reading *reading)
{
    const struct ctd_trail trail = {.outcome = reading->outcome};
    struct ctd_avro_names names = ctd_index_avro_names(reading);
    const struct reader reader = {reading->outcome->arena, reading->schema, &names,
                                  reading->documents,
                                  .outer_name = ctd_root_name(reading->options->root, NULL)};
    struct ctd_node *root = NULL;
    for (uint32_t i = 0; i < names.top_count; i++) {
        const uint32_t listed = reading->schema->count;
        struct ctd_node *node =
            is_null(names.tops[i].json) ? NULL : read_at(&reader, &trail, &names.tops[i]);
        if (reading->schema->count > listed && node && node->name && !node->tag)
            root = node;
    }
    if (!root)
        ctd_refuse(&trail, "is not a record or an enum, so it makes no contract");
    ctd_compare_avro_copies(&names, reading->outcome);
    return root;
}
