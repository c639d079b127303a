/* Writes a Spark StructType. Where Spark lacks a type, this takes the one that Spark itself reads
 * it as from Parquet. */
#include "schema/formats/table/struct_type.h"

#include "core/shape/spelling.h"

enum {
    /* Spark spells a struct out at each use, so a small header can stand for a vast schema. */
    MOST_TYPES = 500000
};

static const char *integer_name(const struct ctd_trail *trail, const struct ctd_node *node)
{
    for (unsigned bits = 8; bits <= 64; bits *= 2)
        if (ctd_signed_bits(node) <= bits)
            return ctd_atom_word(ctd_spark_atoms, CTD_NODE_INT, (int)bits);
    if (node->range.bits == 64)
        return "decimal(20,0)";
    ctd_refuse(trail, "is %sint%u, which no Spark number can hold",
               node->range.is_signed ? "" : "u", (unsigned)node->range.bits);
}

static const char *atom_name(const struct ctd_trail *trail, const struct ctd_node *node)
{
    const enum ctd_node_kind kind = node->kind == CTD_NODE_ENUM    ? CTD_NODE_STRING
                                    : node->kind == CTD_NODE_FIXED ? CTD_NODE_BYTES
                                                                   : node->kind;
    const enum ctd_logical logical = node->logical == CTD_TIMESTAMP_MILLIS ? CTD_TIMESTAMP
                                     : node->logical == CTD_LOCAL_TIMESTAMP_MILLIS
                                         ? CTD_LOCAL_TIMESTAMP
                                         : node->logical;
    const char *name = kind == CTD_NODE_INT ? integer_name(trail, node)
                       : node->precision    ? ctd_own_word(trail->outcome->arena, node)
                                            : ctd_atom_word(ctd_spark_atoms, kind, (int)logical);
    if (!name)
        ctd_refuse(trail, "is %s, which Spark cannot express", ctd_logical_types[logical].name);
    return name;
}

static json_t *write_type(uint32_t *type_count, const struct ctd_trail *trail,
                          struct ctd_node *node);

/* Adds the type, and whether it is optional. */
static json_t *add_nullable(uint32_t *type_count, const struct ctd_trail *trail, json_t *json,
                            struct ctd_node *node, struct ctd_type_keys keys)
{
    json_object_set_new(json, keys.type, write_type(type_count, trail, ctd_required(node)));
    json_object_set_new(json, keys.flag, json_boolean(node != ctd_required(node)));
    return json;
}

static json_t *write_struct(uint32_t *type_count, const struct ctd_trail *trail,
                            struct ctd_node *node)
{
    if (node->is_open)
        ctd_refuse(trail, "leads back to '%s', and Spark has no recursive types", node->name);
    json_t *fields = json_array();
    node->is_open = true;
    for (uint32_t i = 0; i < node->count; i++) {
        const struct ctd_trail here = ctd_trail_to_field(trail, node->fields[i].name);
        json_t *field = json_pack("{so}", "name", ctd_json_string(&here, here.segment, "a name"));
        add_nullable(type_count, &here, field, node->fields[i].type, ctd_spark_keys.field);
        json_object_set_new(field, "metadata", json_object());
        json_array_append_new(fields, field);
    }
    node->is_open = false;
    return json_pack("{ss so}", "type", "struct", "fields", fields);
}

static json_t *write_type(uint32_t *type_count, const struct ctd_trail *trail,
                          struct ctd_node *node)
{
    const struct ctd_trail at_key = ctd_trail_inside(trail, "<key>");
    const struct ctd_trail inside = ctd_trail_inside(trail, node->key ? "<value>" : "[]");
    ctd_check_depth(trail);
    if (++*type_count > MOST_TYPES)
        ctd_refuse(trail, "takes the schema past %d types", MOST_TYPES);
    if (node->kind == CTD_NODE_RECORD)
        return write_struct(type_count, trail, node);
    if (!node->element)
        return json_string(atom_name(trail, node));
    json_t *json =
        json_pack("{ss so*}", "type", node->key ? "map" : "array", ctd_spark_keys.key,
                  node->key ? write_type(type_count, &at_key, ctd_required(node->key)) : NULL);
    return add_nullable(type_count, &inside, json, node->element,
                        node->key ? ctd_spark_keys.value : ctd_spark_keys.element);
}

json_t *ctd_write_spark(const struct ctd_trail *root, struct ctd_node *type)
{
    if (type->kind != CTD_NODE_RECORD)
        ctd_refuse(root, "must be a struct for Spark");
    return write_type(&(uint32_t){0}, root, type);
}
