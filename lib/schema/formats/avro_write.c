/* Writes an Avro schema. */
#include "schema/formats/avro.h"

#include "schema/model/names.h"

struct writer {
    struct ctd_arena *arena;
    struct ctd_map names;
    int real_digits;
};

static json_t *write_type(struct writer *writer, const struct ctd_trail *trail,
                          struct ctd_node *node);

static json_t *word(const struct writer *writer, const char *text)
{
    return ctd_json_made(writer->arena, json_string(text));
}

/* Starts the one definition of a named type. Its name takes no part in a check, so it may bend. */
static json_t *define(struct writer *writer, struct ctd_node *node, const char *type)
{
    node->written_name =
        ctd_claim_fresh_name(&writer->names, ctd_plain_name(writer->arena, node->name, type));
    return ctd_json_made(writer->arena,
                         json_pack("{ss ss}", "type", type, "name", node->written_name));
}

/* A union's default is of its first branch. */
static json_t *write_optional(struct writer *writer, const struct ctd_trail *trail,
                              struct ctd_node *node, bool is_null_first)
{
    json_t *type = write_type(writer, trail, node->element);
    if (!type)
        return NULL;
    return ctd_json_made(writer->arena, is_null_first ? json_pack("[so]", "null", type)
                                                      : json_pack("[os]", type, "null"));
}

static json_t *write_field(struct writer *writer, const struct ctd_trail *record,
                           const struct ctd_schema_field *field)
{
    const struct ctd_trail trail = ctd_trail_to_field(record, field->name);
    const bool is_optional = field->type->kind == CTD_NODE_OPTIONAL;
    if (!ctd_is_plain_name(field->name))
        return ctd_refuse(&trail, "has a name that Avro forbids; it allows ASCII letters, "
                                  "underscores and, after the first, digits");
    json_t *json = ctd_json_made(writer->arena, json_pack("{ss}", "name", field->name));
    json_t *type = is_optional ? write_optional(writer, &trail, field->type, !field->default_kind)
                               : write_type(writer, &trail, field->type);
    bool is_complete = ctd_json_set(writer->arena, json, "type", type);
    if (is_complete && (field->default_kind || is_optional)) {
        json_t *value = field->default_kind ? ctd_write_avro_default(&trail, field) : json_null();
        const int digits = ctd_real_digits(json_real_value(value));
        writer->real_digits = digits > writer->real_digits ? digits : writer->real_digits;
        is_complete = ctd_json_set(writer->arena, json, "default", value);
    }
    return ctd_json_finish(json, is_complete);
}

static json_t *write_symbol(const struct writer *writer, const struct ctd_trail *trail,
                            const char *symbol)
{
    return ctd_is_plain_name(symbol)
               ? word(writer, symbol)
               : ctd_refuse(trail, "has the enumerator '%s', a name that Avro forbids", symbol);
}

static json_t *write_record_or_enum(struct writer *writer, const struct ctd_trail *trail,
                                    struct ctd_node *node)
{
    const bool is_enum = node->kind == CTD_NODE_ENUM;
    json_t *json = define(writer, node, is_enum ? "enum" : "record");
    json_t *items = ctd_json_made(writer->arena, json_array());
    bool is_complete = ctd_json_set(writer->arena, json, is_enum ? "symbols" : "fields", items);
    for (uint32_t i = 0; is_complete && i < node->count; i++)
        is_complete = ctd_json_append(writer->arena, items,
                                      is_enum ? write_symbol(writer, trail, node->fields[i].name)
                                              : write_field(writer, trail, &node->fields[i]));
    return ctd_json_finish(json, is_complete);
}

static json_t *write_fixed(struct writer *writer, const struct ctd_trail *trail,
                           struct ctd_node *node)
{
    if (node->size > INT32_MAX)
        return ctd_refuse(trail, "is larger than an Avro fixed can be");
    json_t *json = define(writer, node, "fixed");
    ctd_json_set(writer->arena, json, "size",
                 ctd_json_made(writer->arena, json_integer((json_int_t)node->size)));
    return json;
}

static json_t *write_collection(struct writer *writer, const struct ctd_trail *trail,
                                const struct ctd_node *node)
{
    const bool is_map = node->kind == CTD_NODE_MAP;
    const struct ctd_trail inside = ctd_trail_inside(trail, is_map ? "<value>" : "[]");
    if (is_map && node->key->kind != CTD_NODE_STRING)
        return ctd_refuse(trail, "is a map whose keys are not strings, which Avro cannot express");
    json_t *element = write_type(writer, &inside, node->element);
    if (!element)
        return NULL;
    return ctd_json_made(writer->arena, json_pack("{ss so}", "type", is_map ? "map" : "array",
                                                  is_map ? "values" : "items", element));
}

static json_t *write_logical(const struct ctd_node *node)
{
    const struct ctd_avro_logical *logical = &ctd_avro_logical_types[node->logical];
    if (node->logical != CTD_DECIMAL)
        return json_pack("{ss ss}", "type", logical->type, "logicalType", logical->logical_type);
    return json_pack("{ss ss si si}", "type", logical->type, "logicalType", logical->logical_type,
                     "precision", (int)node->precision, "scale", (int)node->scale);
}

static json_t *write_type(struct writer *writer, const struct ctd_trail *trail,
                          struct ctd_node *node)
{
    static const char *const simple[] = {
        [CTD_NODE_BOOL] = "boolean",  [CTD_NODE_FLOAT] = "float", [CTD_NODE_DOUBLE] = "double",
        [CTD_NODE_STRING] = "string", [CTD_NODE_BYTES] = "bytes",
    };
    if (node->written_name)
        return word(writer, node->written_name);
    switch (node->kind) {
    case CTD_NODE_INT:
        if (ctd_signed_bits(node) > 64)
            return ctd_refuse(trail, "is %sint%u, which no Avro integer can hold",
                              node->range.is_signed ? "" : "u", (unsigned)node->range.bits);
        return word(writer, ctd_signed_bits(node) > 32 ? "long" : "int");
    case CTD_NODE_LOGICAL:
        return ctd_json_made(writer->arena, write_logical(node));
    case CTD_NODE_FIXED:
        return write_fixed(writer, trail, node);
    case CTD_NODE_ENUM:
    case CTD_NODE_RECORD:
        return write_record_or_enum(writer, trail, node);
    case CTD_NODE_OPTIONAL:
        return write_optional(writer, trail, node, true);
    case CTD_NODE_LIST:
    case CTD_NODE_MAP:
        return write_collection(writer, trail, node);
    default:
        return word(writer, simple[node->kind]);
    }
}

json_t *ctd_write_avro(const struct ctd_trail *root, struct ctd_node *type, int *real_digits)
{
    static const char *const keywords[] = {
        "array", "boolean", "bytes", "double", "enum",   "error",   "error_union", "fixed", "float",
        "int",   "long",    "map",   "null",   "record", "request", "string",      "union",
    };
    struct ctd_arena *arena = root->outcome->arena;
    struct writer writer = {arena, {.arena = arena}, *real_digits};
    for (size_t i = 0; i < CTD_COUNT_OF(keywords); i++)
        ctd_claim_name(&writer.names, keywords[i]);
    json_t *json = write_type(&writer, root, type);
    *real_digits = writer.real_digits;
    return json;
}
