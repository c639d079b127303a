/* Reads an Avro schema. */
#include "schema/formats/avro.h"

#include "schema/model/names.h"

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

static const struct primitive {
    const char *name;
    enum ctd_node_kind kind;
    uint32_t bits;
} primitives[] = {
    {"boolean", CTD_NODE_BOOL, 0},  {"int", CTD_NODE_INT, 32},      {"long", CTD_NODE_INT, 64},
    {"float", CTD_NODE_FLOAT, 0},   {"double", CTD_NODE_DOUBLE, 0}, {"bytes", CTD_NODE_BYTES, 0},
    {"string", CTD_NODE_STRING, 0},
};

struct reader {
    struct ctd_arena *arena;
    struct ctd_schema *schema;
    struct ctd_map types; /* by full name */
    const char *space;    /* of the enclosing record, or NULL */
};

static struct ctd_node *read_type(struct reader *reader, const struct ctd_trail *trail,
                                  const json_t *json);

static const char *full_name(struct ctd_arena *arena, const char *space, const char *name)
{
    return space && !strchr(name, '.') ? ctd_format(arena, "%s.%s", space, name)
                                       : name + (*name == '.');
}

/* Starts a record, enum or fixed, so that what follows can refer to it. */
static struct ctd_node *define(struct reader *reader, const struct ctd_trail *trail,
                               const json_t *json, enum ctd_node_kind kind)
{
    const char *name = ctd_json_name(trail, json_object_get(json, "name"), "a type");
    const json_t *own_space = json_object_get(json, "namespace");
    const char *space = reader->space;
    if (ctd_json_says(json, "namespace", ""))
        space = NULL;
    else if (own_space && !json_is_null(own_space))
        space = ctd_json_name(trail, own_space, "a namespace");
    if (trail->outcome->error)
        return NULL;

    const char *full = full_name(reader->arena, space, name);
    const char *dot = strrchr(full, '.');
    struct ctd_node *node = ctd_new_node(reader->arena, (struct ctd_node){.kind = kind});
    node->name = dot ? dot + 1 : full;
    node->space = dot ? ctd_copy_text(reader->arena, full, (size_t)(dot - full)) : NULL;
    node->doc = ctd_json_text(json, "doc");
    if (ctd_map_add_name(&reader->types, full, node))
        return ctd_refuse(trail, "defines the type '%s' a second time", full);
    return node;
}

static bool read_field(void *context, const struct ctd_trail *trail, const json_t *json,
                       struct ctd_schema_field *field)
{
    const json_t *value = json_object_get(json, "default");
    field->doc = ctd_json_text(json, "doc");
    field->type = read_type(context, trail, json_object_get(json, "type"));
    return field->type && (!value || ctd_read_avro_default(trail, value, field));
}

static struct ctd_node *read_record(struct reader *reader, const struct ctd_trail *trail,
                                    const json_t *json)
{
    const char *outer_space = reader->space;
    struct ctd_node *node = define(reader, trail, json, CTD_NODE_RECORD);
    if (!node)
        return NULL;
    reader->space = node->space;
    if (!ctd_json_fields(trail, json, node, read_field, reader))
        return NULL;
    reader->space = outer_space;
    return ctd_list_named(reader->arena, reader->schema, node);
}

static struct ctd_node *read_enum(struct reader *reader, const struct ctd_trail *trail,
                                  const json_t *json)
{
    const json_t *symbols = json_object_get(json, "symbols");
    struct ctd_node *node = define(reader, trail, json, CTD_NODE_ENUM);
    if (!node)
        return NULL;
    if (!json_array_size(symbols))
        return ctd_refuse(trail, "is an enum with no \"symbols\", which has no C form");
    node->count = (uint32_t)json_array_size(symbols);
    node->fields = ctd_alloc(reader->arena, node->count, sizeof *node->fields);
    node->symbols.arena = reader->arena;
    for (uint32_t i = 0; i < node->count; i++) {
        const char *symbol = ctd_json_name(trail, json_array_get(symbols, i), "a symbol");
        if (!symbol)
            return NULL;
        if (!ctd_can_end_identifier(symbol))
            return ctd_refuse(trail, "has the symbol '%s', which no C enumerator can spell",
                              symbol);
        if (ctd_map_add_name(&node->symbols, symbol, &node->fields[i]))
            return ctd_refuse(trail, "has the symbol '%s' twice", symbol);
        node->fields[i].name = symbol;
    }
    return ctd_list_named(reader->arena, reader->schema, node);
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
    if (ctd_json_says(json, "logicalType", "decimal") && is_valid_decimal(json, node)) {
        const json_int_t precision = json_integer_value(json_object_get(json, "precision"));
        if (precision > CTD_MAX_DECIMAL_PRECISION)
            return ctd_refuse(trail,
                              "is a decimal of %" JSON_INTEGER_FORMAT
                              " digits, which has no C form; CTDC_DECIMAL holds up to %d",
                              precision, CTD_MAX_DECIMAL_PRECISION);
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
    if (json_string_length(json_object_get(json, "logicalType")))
        node->logical_type = ctd_json_name(trail, json_object_get(json, "logicalType"), "a type");
    return trail->outcome->error ? NULL : node;
}

static struct ctd_node *read_fixed(struct reader *reader, const struct ctd_trail *trail,
                                   const json_t *json)
{
    const json_int_t size = json_integer_value(json_object_get(json, "size"));
    struct ctd_node *node = define(reader, trail, json, CTD_NODE_FIXED);
    if (!node)
        return NULL;
    if (size < 1 || size > INT32_MAX)
        return ctd_refuse(trail, "is a fixed, whose \"size\" must be from 1 to %d", INT32_MAX);
    node->size = (uint64_t)size;
    return apply_logical_type(trail, json, node);
}

static struct ctd_node *read_map(struct reader *reader, const struct ctd_trail *trail,
                                 const json_t *json)
{
    const struct ctd_trail inside = ctd_trail_inside(trail, "<value>");
    struct ctd_node *node = ctd_wrap_node(
        reader->arena, CTD_NODE_MAP, read_type(reader, &inside, json_object_get(json, "values")));
    if (node)
        node->key = ctd_new_node(reader->arena, (struct ctd_node){.kind = CTD_NODE_STRING});
    return node;
}

static bool is_null(const json_t *json)
{
    return json_is_string(json) ? !strcmp(json_string_value(json), "null")
                                : ctd_json_says(json, "type", "null");
}

static struct ctd_node *read_union(struct reader *reader, const struct ctd_trail *trail,
                                   const json_t *json)
{
    const json_t *branch = NULL;
    size_t nulls = 0;
    for (size_t i = 0; i < json_array_size(json); i++) {
        if (is_null(json_array_get(json, i)))
            nulls++;
        else
            branch = json_array_get(json, i);
    }
    if (json_is_array(branch))
        return ctd_refuse(trail, "has a union directly in a union, which Avro forbids");
    if (!branch || nulls > 1 || json_array_size(json) - nulls > 1)
        return ctd_refuse(trail, "is the union %s, which has no C form; only null and one type do",
                          ctd_json_excerpt(reader->arena, json));
    struct ctd_node *node = read_type(reader, trail, branch);
    return nulls ? ctd_wrap_node(reader->arena, CTD_NODE_OPTIONAL, node) : node;
}

/* A primitive, or a type that is already defined. */
static struct ctd_node *read_named(struct reader *reader, const struct ctd_trail *trail,
                                   const json_t *json, const char *name)
{
    for (size_t i = 0; i < CTD_COUNT_OF(primitives); i++) {
        if (!strcmp(name, primitives[i].name)) {
            const struct ctd_node node = {.kind = primitives[i].kind,
                                          .range = {primitives[i].bits, true}};
            return apply_logical_type(trail, json, ctd_new_node(reader->arena, node));
        }
    }
    if (!strcmp(name, "null"))
        return ctd_refuse(trail, "is always null, which has no C form");
    const char *full = full_name(reader->arena, reader->space, name);
    struct ctd_node *node = ctd_map_get_name(&reader->types, full);
    /* Avro's Java parser also looks among the types that have no namespace. */
    node = node ? node : ctd_map_get_name(&reader->types, name);
    return node ? node
                : ctd_refuse(trail,
                             "has the unknown type '%s'; if another schema defines it, put the "
                             "two in one JSON array, that one first",
                             name);
}

static struct ctd_node *read_type(struct reader *reader, const struct ctd_trail *trail,
                                  const json_t *json)
{
    if (ctd_is_too_deep(trail))
        return NULL;
    if (json_is_array(json))
        return read_union(reader, trail, json);
    if (ctd_json_says(json, "type", "record") || ctd_json_says(json, "type", "error"))
        return read_record(reader, trail, json);
    if (ctd_json_says(json, "type", "enum"))
        return read_enum(reader, trail, json);
    if (ctd_json_says(json, "type", "fixed"))
        return read_fixed(reader, trail, json);
    if (ctd_json_says(json, "type", "map"))
        return read_map(reader, trail, json);
    if (ctd_json_says(json, "type", "array")) {
        const struct ctd_trail inside = ctd_trail_inside(trail, "[]");
        return ctd_wrap_node(reader->arena, CTD_NODE_LIST,
                             read_type(reader, &inside, json_object_get(json, "items")));
    }
    const char *name = ctd_json_type_name(trail, json);
    return name ? read_named(reader, trail, json, name) : NULL;
}

bool ctd_read_avro(const struct ctd_trail *root, const json_t *json, struct ctd_schema *schema)
{
    struct ctd_arena *arena = root->outcome->arena;
    struct reader reader = {arena, schema, {.arena = arena}, NULL};
    *schema = (struct ctd_schema){.format = "Avro"};
    if (!json_is_array(json))
        schema->root = read_type(&reader, root, json);
    /* An array at the top is how one file defines several types. */
    for (size_t i = 0; i < json_array_size(json) && !root->outcome->error; i++)
        if (!is_null(json_array_get(json, i)))
            schema->root = read_type(&reader, root, json_array_get(json, i));
    if (!schema->root ||
        (schema->root->kind != CTD_NODE_RECORD && schema->root->kind != CTD_NODE_ENUM))
        return ctd_refuse(root, "is not a record or an enum, so it makes no contract");
    return true;
}
