/* Writes a Spark StructType. Where Spark lacks a type, this takes the one that Spark itself reads
 * it as from Parquet. */
#include "schema/formats/table/spark.h"

#include "core/shape/spelling.h"

enum {
    /* Spark spells a struct out at each use, so a small header can stand for a vast schema. */
    MOST_TYPES = 500000
};

static const char *const logical_names[CTD_LOGICAL_COUNT] = {
    [CTD_DATE] = "date",
    [CTD_TIMESTAMP_MILLIS] = "timestamp",
    [CTD_TIMESTAMP] = "timestamp",
    [CTD_LOCAL_TIMESTAMP_MILLIS] = "timestamp_ntz",
    [CTD_LOCAL_TIMESTAMP] = "timestamp_ntz",
};

struct writer {
    struct ctd_arena *arena;
    uint32_t type_count;
};

static json_t *write_type(struct writer *writer, const struct ctd_trail *trail,
                          struct ctd_node *node);

/* Adds the type under `type_key`, and whether it is optional under `flag_key`. */
static json_t *add_nullable(struct writer *writer, const struct ctd_trail *trail, json_t *json,
                            struct ctd_node *node, const char *type_key, const char *flag_key)
{
    struct ctd_arena *arena = writer->arena;
    return ctd_json_finish(
        json, ctd_json_set(arena, json, type_key, write_type(writer, trail, ctd_required(node))) &&
                  ctd_json_set(arena, json, flag_key, json_boolean(node != ctd_required(node))));
}

static json_t *start(const struct writer *writer, const char *type)
{
    return ctd_json_made(writer->arena, json_pack("{ss}", "type", type));
}

static json_t *write_field(struct writer *writer, const struct ctd_trail *record,
                           const struct ctd_schema_field *field)
{
    const struct ctd_trail trail = ctd_trail_to_field(record, field->name);
    json_t *json = json_pack("{ss}", "name", field->name);
    if (!json)
        return ctd_refuse(&trail, "has a name that is not UTF-8");
    json = add_nullable(writer, &trail, json, field->type, "type", "nullable");
    if (json)
        ctd_json_set(writer->arena, json, "metadata", ctd_json_made(writer->arena, json_object()));
    return json;
}

static json_t *write_struct(struct writer *writer, const struct ctd_trail *trail,
                            struct ctd_node *node)
{
    if (node->is_open)
        return ctd_refuse(trail, "leads back to '%s', and Spark has no recursive types",
                          node->name);
    json_t *json = start(writer, "struct");
    json_t *fields = ctd_json_made(writer->arena, json_array());
    bool is_complete = ctd_json_set(writer->arena, json, "fields", fields);
    node->is_open = true;
    for (uint32_t i = 0; is_complete && i < node->count; i++)
        is_complete =
            ctd_json_append(writer->arena, fields, write_field(writer, trail, &node->fields[i]));
    node->is_open = false;
    return ctd_json_finish(json, is_complete);
}

static json_t *write_map(struct writer *writer, const struct ctd_trail *trail,
                         const struct ctd_node *node)
{
    const struct ctd_trail at_key = ctd_trail_inside(trail, "<key>");
    const struct ctd_trail at_value = ctd_trail_inside(trail, "<value>");
    json_t *json = start(writer, "map");
    if (!ctd_json_set(writer->arena, json, "keyType", write_type(writer, &at_key, node->key)))
        return ctd_json_finish(json, false);
    return add_nullable(writer, &at_value, json, node->element, "valueType", "valueContainsNull");
}

static const char *integer_name(const struct ctd_trail *trail, const struct ctd_node *node)
{
    static const char *const names[] = {"byte", "short", "integer", "long"};
    for (unsigned i = 0; i < CTD_COUNT_OF(names); i++)
        if (ctd_signed_bits(node) <= 8U << i)
            return names[i];
    if (node->range.bits == 64)
        return "decimal(20,0)";
    return ctd_refuse(trail, "is %sint%u, which no Spark number can hold",
                      node->range.is_signed ? "" : "u", (unsigned)node->range.bits);
}

static const char *atom_name(const struct ctd_trail *trail, const struct ctd_node *node)
{
    static const char *const simple[] = {
        [CTD_NODE_BOOL] = "boolean",  [CTD_NODE_FLOAT] = "float",  [CTD_NODE_DOUBLE] = "double",
        [CTD_NODE_STRING] = "string", [CTD_NODE_BYTES] = "binary", [CTD_NODE_FIXED] = "binary",
        [CTD_NODE_ENUM] = "string",
    };
    if (node->kind == CTD_NODE_INT)
        return integer_name(trail, node);
    if (node->kind != CTD_NODE_LOGICAL)
        return simple[node->kind];
    if (node->logical == CTD_DECIMAL)
        return ctd_format(trail->outcome->arena, "decimal(%u,%u)", node->precision, node->scale);
    return logical_names[node->logical] ? logical_names[node->logical]
                                        : ctd_refuse(trail, "is %s, which Spark cannot express",
                                                     ctd_logical_types[node->logical].name);
}

static json_t *write_type(struct writer *writer, const struct ctd_trail *trail,
                          struct ctd_node *node)
{
    if (ctd_is_too_deep(trail))
        return NULL;
    if (++writer->type_count > MOST_TYPES)
        return ctd_refuse(trail, "takes the schema past %d types", MOST_TYPES);
    if (node->kind == CTD_NODE_RECORD)
        return write_struct(writer, trail, node);
    if (node->kind == CTD_NODE_MAP)
        return write_map(writer, trail, node);
    if (node->kind == CTD_NODE_LIST) {
        const struct ctd_trail inside = ctd_trail_inside(trail, "[]");
        return add_nullable(writer, &inside, start(writer, "array"), node->element, "elementType",
                            "containsNull");
    }
    const char *name = atom_name(trail, node);
    return name ? ctd_json_made(writer->arena, json_string(name)) : NULL;
}

json_t *ctd_write_spark(const struct ctd_trail *root, struct ctd_node *type)
{
    struct writer writer = {root->outcome->arena, 0};
    if (type->kind != CTD_NODE_RECORD)
        return ctd_refuse(root, "must be a struct for Spark");
    return write_type(&writer, root, type);
}
