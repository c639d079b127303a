/* Writes a JSON Schema of draft 2020-12, for rows as ctdc reads and writes them in JSON. */
#include "schema/formats/json_schema/facts.h"

#include "core/shape/value_rules.h"
#include "schema/formats/json_schema/regex.h"
#include "schema/model/names.h"

#include <float.h>
#include <math.h>
#include <string.h>

struct writer {
    struct ctd_arena *arena;
    struct ctd_map names;
    const struct ctd_node *root;
    json_t *definitions;
};

static json_t *write_type(struct writer *writer, const struct ctd_trail *trail,
                          struct ctd_node *node);

/* jansson has no integer past 63 bits, so that is written as the real that it rounds to. */
static json_t *number(struct ctd_arena *arena, const char *text)
{
    struct ctd_integer integer;
    if (!ctd_integer_parse(text, &integer) ||
        !ctd_integer_fits(integer, (struct ctd_int_range){64, true}))
        return json_real(ctd_real_parse(arena, text));
    return json_integer(
        (json_int_t)(integer.is_negative ? 0 - integer.magnitude : integer.magnitude));
}

/* The stated ends, within those of `type`. A length's own go without saying. */
static void set_whole_ends(struct ctd_arena *arena, json_t *json, const struct ctd_node *type,
                           struct ctd_ends ends, const char *least_key, const char *most_key)
{
    const char *const texts[2] = {ends.least, ends.most};
    struct ctd_int128 limits[2];
    ctd_whole_limits(type, limits);
    for (unsigned end = 0; end <= 1; end++) {
        const struct ctd_int128 stated =
            texts[end] ? ctd_scaled(texts[end], type->scale, !end) : limits[end];
        const bool is_tighter =
            end ? ctd_is_less(stated, limits[end]) : ctd_is_less(limits[end], stated);
        if (is_tighter || type != &ctd_length_type)
            json_object_set_new(
                json, end ? most_key : least_key,
                number(arena,
                       ctd_scaled_text(arena, is_tighter ? stated : limits[end], type->scale)));
    }
}

static json_t *write_scalar(const struct writer *writer, const struct ctd_trail *trail,
                            const struct ctd_node *node)
{
    const char *word = ctd_own_word(writer->arena, node);
    const bool is_real = node->kind == CTD_NODE_FLOAT || node->kind == CTD_NODE_DOUBLE;
    const char *const ends[2] = {node->values.least, node->values.most};
    if (node->kind == CTD_NODE_INT && node->range.bits > 64)
        ctd_refuse(trail, "is an integer of more than 64 bits, which ctdc cannot export");
    json_t *json = json_pack("{ss}", "type",
                             is_real || node->precision    ? "number"
                             : node->kind == CTD_NODE_INT  ? "integer"
                             : node->kind == CTD_NODE_BOOL ? "boolean"
                                                           : "string");
    if (node->kind == CTD_NODE_INT || node->precision)
        set_whole_ends(writer->arena, json, node, node->values, "minimum", "maximum");
    for (unsigned end = 0; is_real && end <= 1; end++)
        if (ends[end] && isfinite(ctd_real_parse(writer->arena, ends[end])))
            json_object_set_new(json, end ? "maximum" : "minimum",
                                number(writer->arena, ends[end]));
    if (node->precision > DBL_DIG) /* which is written in quotes, to keep its digits */
        json_object_set_new(json, "type", json_pack("[ss]", "number", "string"));
    if (node->kind == CTD_NODE_STRING)
        set_whole_ends(writer->arena, json, &ctd_length_type, node->length, "minLength",
                       "maxLength");
    if (node->pattern)
        json_object_set_new(json, "pattern",
                            json_string(ctd_regex_from_pattern(writer->arena, node->pattern)));
    if (node->kind == CTD_NODE_BYTES || node->kind == CTD_NODE_FIXED)
        json_object_set_new(json, "contentEncoding", json_string("base64"));
    if (!strcmp(word, "date") || !strncmp(word, "timestamp", strlen("timestamp")))
        json_object_set_new(json, "format", json_string(*word == 'd' ? "date" : "date-time"));
    if (!strstr(" bool int64 double string date timestamp ",
                ctd_format(writer->arena, " %s ", word)))
        json_object_set_new(json, CTD_OWN_TYPE_KEYWORD, json_string(word));
    return json;
}

/* A default is only a hint, so one that JSON would spell in another way is left out. */
static json_t *write_default(const struct writer *writer, const struct ctd_schema_field *field)
{
    const struct ctd_node *type = ctd_required(field->type);
    const bool is_null = field->default_kind == CTD_DEFAULT_INTEGER &&
                         (type->kind == CTD_NODE_STRING || type->kind == CTD_NODE_RECORD);
    if (!field->default_kind || is_null || (type->kind == CTD_NODE_LOGICAL && !type->precision))
        return NULL;
    if (type->kind != CTD_NODE_INT && !type->precision)
        return ctd_write_default(field);
    json_t *value = number(
        writer->arena,
        ctd_scaled_text(writer->arena, ctd_scaled(field->default_text, 0, false), type->scale));
    return json_is_integer(value) || strlen(field->default_text) <= DBL_DIG ? value : NULL;
}

static void write_field(struct writer *writer, const struct ctd_trail *record,
                        const struct ctd_schema_field *field, json_t *json)
{
    const struct ctd_trail trail = ctd_trail_to_field(record, field->name);
    json_t *name = ctd_json_string(&trail, field->name, "a name");
    const bool refuses_null = field->json && !(field->json & CTD_KEY_NULLABLE);
    json_t *type =
        write_type(writer, &trail, refuses_null ? ctd_required(field->type) : field->type);
    json_object_update(type, json_pack("{so*}", "default", write_default(writer, field)));
    if ((field->json & CTD_KEY_REQUIRED) ||
        (field->type->kind != CTD_NODE_OPTIONAL && !field->default_kind))
        json_array_append_new(json_object_get(json, "required"), name);
    json_object_set_new(json_object_get(json, "properties"), field->name, type);
}

static void define(struct writer *writer, const struct ctd_trail *trail,
                   const struct ctd_node *node, json_t *json)
{
    if (node->kind == CTD_NODE_ENUM) {
        json_object_update(json, json_pack("{ss s[]}", "type", "string", "enum"));
        for (uint32_t i = 0; i < node->count; i++)
            json_array_append_new(json_object_get(json, "enum"),
                                  ctd_json_string(trail, node->fields[i].name, "an enumerator"));
        return;
    }
    json_object_update(json, json_pack("{ss s{} s[]}", "type", "object", "properties", "required"));
    for (uint32_t i = 0; i < node->count; i++)
        write_field(writer, trail, &node->fields[i], json);
    if (!json_array_size(json_object_get(json, "required")))
        json_object_del(json, "required");
    if (!node->count || node->is_closed)
        json_object_set_new(json, "additionalProperties", json_false());
    if (!node->tag)
        return;
    /* Exactly one arm of a union is there and is not null. */
    json_t *arms = json_array();
    for (uint32_t i = 0; i < node->count; i++)
        json_array_append_new(arms,
                              json_pack("{s[s] s{s{s{ss}}}}", "required", node->fields[i].name,
                                        "properties", node->fields[i].name, "not", "type", "null"));
    json_object_set_new(json, "oneOf", arms);
}

static json_t *write_reference(struct writer *writer, const struct ctd_trail *trail,
                               struct ctd_node *node)
{
    if (!node->written_name) {
        json_t *definition = json_object();
        node->written_name =
            ctd_claim_fresh_name(&writer->names, ctd_plain_name(writer->arena, node->name, "type"));
        json_object_set_new(writer->definitions, node->written_name, definition);
        define(writer, trail, node, definition);
    }
    const char *target =
        node == writer->root ? "#" : ctd_format(writer->arena, "#/$defs/%s", node->written_name);
    return json_pack("{ss}", "$ref", target);
}

static json_t *write_optional(struct writer *writer, const struct ctd_trail *trail,
                              const struct ctd_node *node)
{
    json_t *json = write_type(writer, trail, node->element);
    json_t *type = json_object_get(json, "type");
    if (!type)
        return json_pack("{s[o{ss}]}", "anyOf", json, "type", "null");
    if (json_is_array(type))
        json_array_append_new(type, json_string("null"));
    else
        json_object_set_new(json, "type", json_pack("[Os]", type, "null"));
    return json;
}

static json_t *write_collection(struct writer *writer, const struct ctd_trail *trail,
                                const struct ctd_node *node)
{
    const struct ctd_trail inside = ctd_trail_inside(trail, node->key ? "<value>" : "[]");
    json_t *json = json_pack("{ss}", "type", node->key ? "object" : "array");
    set_whole_ends(writer->arena, json, &ctd_length_type, node->length,
                   node->key ? "minProperties" : "minItems",
                   node->key ? "maxProperties" : "maxItems");
    json_object_set_new(json, node->key ? "additionalProperties" : "items",
                        write_type(writer, &inside, node->element));
    return json;
}

static json_t *write_type(struct writer *writer, const struct ctd_trail *trail,
                          struct ctd_node *node)
{
    ctd_check_depth(trail);
    if (node->kind == CTD_NODE_RECORD || node->kind == CTD_NODE_ENUM)
        return write_reference(writer, trail, node);
    if (node->kind == CTD_NODE_OPTIONAL)
        return write_optional(writer, trail, node);
    return node->element ? write_collection(writer, trail, node)
                         : write_scalar(writer, trail, node);
}

json_t *ctd_write_json_schema(const struct ctd_trail *root, struct ctd_node *type)
{
    struct ctd_arena *arena = root->outcome->arena;
    struct writer writer = {arena, {.arena = arena}, type, json_object()};
    type->written_name =
        ctd_claim_fresh_name(&writer.names, ctd_plain_name(arena, type->name, "type"));
    json_t *json = json_pack("{ss ss}", "$schema", "https://json-schema.org/draft/2020-12/schema",
                             "title", type->written_name);
    define(&writer, root, type, json);
    if (json_object_size(writer.definitions))
        json_object_set_new(json, "$defs", writer.definitions);
    return json;
}
