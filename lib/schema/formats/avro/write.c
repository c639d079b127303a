/* Writes an Avro schema. */
#include "schema/formats/avro/avro.h"

#include "schema/model/names.h"
#include "schema/model/spelled.h"

#include <string.h>

struct writer {
    struct ctd_arena *arena;
    struct ctd_map names;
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

/* By which the branches of a union must differ. */
static const char *branch_name(const struct ctd_node *node)
{
    static const char *const simple[] = {
        [CTD_NODE_BOOL] = "boolean",  [CTD_NODE_FLOAT] = "float", [CTD_NODE_DOUBLE] = "double",
        [CTD_NODE_STRING] = "string", [CTD_NODE_BYTES] = "bytes", [CTD_NODE_LIST] = "array",
        [CTD_NODE_MAP] = "map",
    };
    if (node->kind == CTD_NODE_INT)
        return ctd_signed_bits(node) > 32 ? "long" : "int";
    if (node->kind == CTD_NODE_LOGICAL)
        return ctd_avro_logical_types[node->logical].type;
    return node->name ? node->name : simple[node->kind];
}

/* Avro's branches have no names but those of their types. Where that would lose the name of an arm,
 * the union stays a record of nullable fields. */
static bool is_avro_union(const struct writer *writer, const struct ctd_node *node)
{
    struct ctd_map names = {.arena = writer->arena};
    for (uint32_t i = 0; node->tag && i < node->count; i++) {
        const struct ctd_node *arm = ctd_required(node->fields[i].type);
        if (arm->tag || !ctd_claim_name(&names, branch_name(arm)) ||
            (!arm->name && strcmp(node->fields[i].name, branch_name(arm)) != 0))
            return false;
    }
    return node->tag != NULL;
}

static json_t *write_union(struct writer *writer, const struct ctd_trail *trail,
                           const struct ctd_node *node)
{
    json_t *json = ctd_json_made(writer->arena, json_array());
    bool is_complete = true;
    for (uint32_t i = 0; is_complete && i < node->count; i++) {
        const struct ctd_trail here = ctd_trail_to_field(trail, node->fields[i].name);
        struct ctd_node *arm = ctd_required(node->fields[i].type);
        if (arm->name && !arm->written_name)
            arm->name = node->fields[i].name;
        is_complete = ctd_json_append(writer->arena, json, write_type(writer, &here, arm));
    }
    return ctd_json_finish(json, is_complete);
}

/* A union's default is of its first branch. */
static json_t *write_optional(struct writer *writer, const struct ctd_trail *trail,
                              struct ctd_node *node, bool is_null_first)
{
    json_t *type = write_type(writer, trail, node->element);
    if (!type)
        return NULL;
    json_t *branches =
        json_is_array(type) ? type : ctd_json_made(writer->arena, json_pack("[o]", type));
    if (json_array_insert_new(branches, is_null_first ? 0 : json_array_size(branches),
                              word(writer, "null")))
        writer->arena->out_of_memory(writer->arena);
    return branches;
}

static json_t *write_aliases(const struct writer *writer, const struct ctd_trail *trail,
                             const struct ctd_schema_field *field)
{
    json_t *aliases = ctd_json_made(writer->arena, json_array());
    bool is_complete = true;
    for (uint32_t i = 0; is_complete && i < field->former_count; i++)
        is_complete = ctd_json_append(writer->arena, aliases, json_string(field->former_names[i]));
    if (!is_complete)
        ctd_refuse(trail, "has a former name that is not UTF-8");
    return ctd_json_finish(aliases, is_complete);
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
        is_complete = ctd_json_set(writer->arena, json, "default", value);
    }
    if (is_complete && field->former_count)
        is_complete =
            ctd_json_set(writer->arena, json, "aliases", write_aliases(writer, &trail, field));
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

/* A decimal is in bytes, unless its encoding says "fixed(SIZE)". */
static json_t *write_logical(struct writer *writer, const struct ctd_node *node)
{
    static const struct ctd_atom encodings[] = {{"fixed(#)", CTD_NODE_FIXED, 0}, {NULL, 0, 0}};
    const struct ctd_node *fixed =
        node->encoding ? ctd_read_atom(writer->arena, encodings, node->encoding) : NULL;
    const struct ctd_avro_logical *logical = &ctd_avro_logical_types[node->logical];
    if (node->logical != CTD_DECIMAL)
        return json_pack("{ss ss}", "type", logical->type, "logicalType", logical->logical_type);
    if (fixed)
        return json_pack("{ss ss si ss si si}", "type", "fixed", "name",
                         ctd_claim_fresh_name(&writer->names, "decimal"), "size", (int)fixed->size,
                         "logicalType", logical->logical_type, "precision", (int)node->precision,
                         "scale", (int)node->scale);
    return json_pack("{ss ss si si}", "type", logical->type, "logicalType", logical->logical_type,
                     "precision", (int)node->precision, "scale", (int)node->scale);
}

static json_t *write_type(struct writer *writer, const struct ctd_trail *trail,
                          struct ctd_node *node)
{
    if (ctd_is_too_deep(trail))
        return NULL;
    if (trail->parent && is_avro_union(writer, node))
        return write_union(writer, trail, node);
    if (node->written_name)
        return word(writer, node->written_name);
    switch (node->kind) {
    case CTD_NODE_INT:
        if (ctd_signed_bits(node) > 64)
            return ctd_refuse(trail, "is %sint%u, which no Avro integer can hold",
                              node->range.is_signed ? "" : "u", (unsigned)node->range.bits);
        return word(writer, branch_name(node));
    case CTD_NODE_LOGICAL:
        return ctd_json_made(writer->arena, write_logical(writer, node));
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
        return word(writer, branch_name(node));
    }
}

json_t *ctd_write_avro(const struct ctd_trail *root, struct ctd_node *type)
{
    static const char *const keywords[] = {
        "array", "boolean", "bytes", "double", "enum",   "error",   "error_union", "fixed", "float",
        "int",   "long",    "map",   "null",   "record", "request", "string",      "union",
    };
    struct ctd_arena *arena = root->outcome->arena;
    struct writer writer = {arena, {.arena = arena}};
    for (size_t i = 0; i < CTD_COUNT_OF(keywords); i++)
        ctd_claim_name(&writer.names, keywords[i]);
    return write_type(&writer, root, type);
}
