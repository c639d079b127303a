/* Writes an Avro schema. */
#include "schema/formats/avro/avro.h"

#include "schema/model/names.h"

#include <string.h>

static json_t *write_type(struct ctd_map *names, const struct ctd_trail *trail,
                          struct ctd_node *node);

/* A named type has one definition. Its name takes no part in a check, so it may bend. */
static const char *define(struct ctd_map *names, struct ctd_node *node, const char *type)
{
    return node->written_name =
               ctd_claim_fresh_name(names, ctd_plain_name(names->arena, node->name, type));
}

/* By which the branches of a union must differ. */
static const char *branch_name(const struct ctd_node *node)
{
    if (node->kind == CTD_NODE_INT)
        return ctd_signed_bits(node) > 32 ? "long" : "int";
    if (node->kind == CTD_NODE_LOGICAL)
        return ctd_avro_logical_types[node->logical].type;
    if (node->element)
        return node->key ? "map" : "array";
    return node->name ? node->name : ctd_atom_word(ctd_avro_primitives, node->kind, 0);
}

/* Avro's branches have no names but those of their types. Where that would lose the name of an arm,
 * the union stays a record of nullable fields. */
static bool is_avro_union(struct ctd_arena *arena, const struct ctd_node *node)
{
    struct ctd_map names = {.arena = arena};
    for (uint32_t i = 0; node->tag && i < node->count; i++) {
        const struct ctd_node *arm = ctd_required(node->fields[i].type);
        if (arm->tag || !ctd_claim_name(&names, branch_name(arm)) ||
            (!arm->name && strcmp(node->fields[i].name, branch_name(arm)) != 0))
            return false;
    }
    return node->tag != NULL;
}

static json_t *write_union(struct ctd_map *names, const struct ctd_trail *trail,
                           const struct ctd_node *node)
{
    json_t *json = json_array();
    for (uint32_t i = 0; i < node->count; i++) {
        const struct ctd_trail here = ctd_trail_to_field(trail, node->fields[i].name);
        struct ctd_node *arm = ctd_required(node->fields[i].type);
        if (arm->name && !arm->written_name)
            arm->name = node->fields[i].name;
        json_array_append_new(json, write_type(names, &here, arm));
    }
    return json;
}

/* A union's default is of its first branch. */
static json_t *write_optional(struct ctd_map *names, const struct ctd_trail *trail,
                              struct ctd_node *node, bool is_null_first)
{
    json_t *type = write_type(names, trail, node->element);
    json_t *branches = json_is_array(type) ? type : json_pack("[o]", type);
    json_array_insert_new(branches, is_null_first ? 0 : json_array_size(branches),
                          json_string("null"));
    return branches;
}

static json_t *write_field(struct ctd_map *names, const struct ctd_trail *record,
                           const struct ctd_schema_field *field)
{
    const struct ctd_trail trail = ctd_trail_to_field(record, field->name);
    const bool is_optional = field->type->kind == CTD_NODE_OPTIONAL;
    if (!ctd_is_plain_name(field->name))
        ctd_refuse(&trail, "has a name that Avro forbids; it allows ASCII letters, "
                           "underscores and, after the first, digits");
    json_t *type = is_optional ? write_optional(names, &trail, field->type, !field->default_kind)
                               : write_type(names, &trail, field->type);
    json_t *value = field->default_kind ? ctd_write_avro_default(&trail, field)
                    : is_optional       ? json_null()
                                        : NULL;
    json_t *aliases = field->former_count ? json_array() : NULL;
    for (uint32_t i = 0; i < field->former_count; i++)
        json_array_append_new(aliases,
                              ctd_json_string(&trail, field->former_names[i], "a former name"));
    return json_pack("{ss so so* so*}", "name", field->name, "type", type, "default", value,
                     "aliases", aliases);
}

static json_t *write_record_or_enum(struct ctd_map *names, const struct ctd_trail *trail,
                                    struct ctd_node *node)
{
    const bool is_enum = node->kind == CTD_NODE_ENUM;
    const char *type = is_enum ? "enum" : "record";
    const char *name = define(names, node, type);
    json_t *items = json_array();
    for (const struct ctd_schema_field *field = node->fields; field < node->fields + node->count;
         field++) {
        if (is_enum && !ctd_is_plain_name(field->name))
            ctd_refuse(trail, "has the enumerator '%s', a name that Avro forbids", field->name);
        json_array_append_new(items, is_enum ? json_string(field->name)
                                             : write_field(names, trail, field));
    }
    return json_pack("{ss ss so}", "type", type, "name", name, is_enum ? "symbols" : "fields",
                     items);
}

static json_t *write_collection(struct ctd_map *names, const struct ctd_trail *trail,
                                const struct ctd_node *node)
{
    const bool is_map = node->kind == CTD_NODE_MAP;
    const struct ctd_trail inside = ctd_trail_inside(trail, is_map ? "<value>" : "[]");
    if (is_map && node->key->kind != CTD_NODE_STRING)
        ctd_refuse(trail, "is a map whose keys are not strings, which Avro cannot express");
    return json_pack("{ss so}", "type", branch_name(node), is_map ? "values" : "items",
                     write_type(names, &inside, node->element));
}

/* A decimal is in bytes, unless its encoding says "fixed(SIZE)". */
static json_t *write_logical(struct ctd_map *names, const struct ctd_node *node)
{
    static const struct ctd_atom encodings[] = {{"fixed(#)", CTD_NODE_FIXED, 0}, {NULL, 0, 0}};
    const struct ctd_node *fixed =
        node->encoding ? ctd_read_atom(names->arena, encodings, node->encoding) : NULL;
    const struct ctd_avro_logical *logical = &ctd_avro_logical_types[node->logical];
    if (node->logical != CTD_DECIMAL)
        return json_pack("{ss ss}", "type", logical->type, "logicalType", logical->logical_type);
    return json_pack("{ss ss* so* ss si si}", "type", fixed ? "fixed" : logical->type, "name",
                     fixed ? ctd_claim_fresh_name(names, "decimal") : NULL, "size",
                     fixed ? json_integer((json_int_t)fixed->size) : NULL, "logicalType",
                     logical->logical_type, "precision", (int)node->precision, "scale",
                     (int)node->scale);
}

static json_t *write_type(struct ctd_map *names, const struct ctd_trail *trail,
                          struct ctd_node *node)
{
    ctd_check_depth(trail);
    if (trail->parent && is_avro_union(names->arena, node))
        return write_union(names, trail, node);
    if (node->written_name)
        return json_string(node->written_name);
    switch (node->kind) {
    case CTD_NODE_INT:
        if (ctd_signed_bits(node) > 64)
            ctd_refuse(trail, "is %sint%u, which no Avro integer can hold",
                       node->range.is_signed ? "" : "u", (unsigned)node->range.bits);
        return json_string(branch_name(node));
    case CTD_NODE_LOGICAL:
        return write_logical(names, node);
    case CTD_NODE_FIXED:
        if (node->size > INT32_MAX)
            ctd_refuse(trail, "is larger than an Avro fixed can be");
        return json_pack("{ss ss si}", "type", "fixed", "name", define(names, node, "fixed"),
                         "size", (int)node->size);
    case CTD_NODE_ENUM:
    case CTD_NODE_RECORD:
        return write_record_or_enum(names, trail, node);
    case CTD_NODE_OPTIONAL:
        return write_optional(names, trail, node, true);
    case CTD_NODE_LIST:
    case CTD_NODE_MAP:
        return write_collection(names, trail, node);
    default:
        return json_string(branch_name(node));
    }
}

json_t *ctd_write_avro(const struct ctd_trail *root, struct ctd_node *type)
{
    static const char *const keywords[] = {
        "array", "boolean", "bytes", "double", "enum",   "error",   "error_union", "fixed", "float",
        "int",   "long",    "map",   "null",   "record", "request", "string",      "union",
    };
    struct ctd_map names = {.arena = root->outcome->arena};
    for (size_t i = 0; i < CTD_COUNT_OF(keywords); i++)
        ctd_claim_name(&names, keywords[i]);
    return write_type(&names, root, type);
}
