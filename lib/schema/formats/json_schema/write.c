/* Writes a JSON Schema of draft 2020-12, for rows as ctdc reads and writes them in JSON. */
#include "schema/formats/json_schema/json_schema.h"

#include "core/base/utf8.h"
#include "core/shape/value_rules.h"
#include "schema/formats/json_schema/regex.h"
#include "schema/model/defaults.h"
#include "schema/model/names.h"
#include "schema/model/spelled.h"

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

static void set(const struct writer *writer, json_t *json, const char *key, json_t *value)
{
    ctd_json_set(writer->arena, json, key, ctd_json_made(writer->arena, value));
}

static json_t *start(const struct writer *writer, const char *type)
{
    return ctd_json_made(writer->arena, json_pack("{ss}", "type", type));
}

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
static void set_whole_ends(const struct writer *writer, json_t *json, const struct ctd_node *type,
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
            set(writer, json, end ? most_key : least_key,
                number(writer->arena,
                       ctd_scaled_text(writer->arena, is_tighter ? stated : limits[end],
                                       type->scale)));
    }
}

static json_t *write_real(const struct writer *writer, const struct ctd_node *node)
{
    const char *const texts[2] = {node->values.least, node->values.most};
    json_t *json = start(writer, "number");
    for (unsigned end = 0; end <= 1; end++)
        if (texts[end] && isfinite(ctd_real_parse(writer->arena, texts[end])))
            set(writer, json, end ? "maximum" : "minimum", number(writer->arena, texts[end]));
    return json;
}

static json_t *write_scalar(const struct writer *writer, const struct ctd_trail *trail,
                            const struct ctd_node *node)
{
    const char *word = ctd_own_word(writer->arena, node);
    json_t *json = NULL;
    if (node->kind == CTD_NODE_INT && node->range.bits > 64)
        return ctd_refuse(trail, "is an integer of more than 64 bits, which ctdc cannot export");
    if (node->kind == CTD_NODE_INT || node->precision) {
        json = start(writer, node->precision ? "number" : "integer");
        set_whole_ends(writer, json, node, node->values, "minimum", "maximum");
    } else if (node->kind == CTD_NODE_FLOAT || node->kind == CTD_NODE_DOUBLE) {
        json = write_real(writer, node);
    } else {
        json = start(writer, node->kind == CTD_NODE_BOOL ? "boolean" : "string");
    }
    if (node->precision > DBL_DIG) /* which is written in quotes, to keep its digits */
        set(writer, json, "type", json_pack("[ss]", "number", "string"));
    if (node->kind == CTD_NODE_STRING)
        set_whole_ends(writer, json, &ctd_length_type, node->length, "minLength", "maxLength");
    if (node->pattern)
        set(writer, json, "pattern",
            json_string(ctd_regex_from_pattern(writer->arena, node->pattern)));
    if (node->kind == CTD_NODE_BYTES || node->kind == CTD_NODE_FIXED)
        set(writer, json, "contentEncoding", json_string("base64"));
    if (!strcmp(word, "date") || !strncmp(word, "timestamp", strlen("timestamp")))
        set(writer, json, "format", json_string(*word == 'd' ? "date" : "date-time"));
    if (!strstr(" bool int64 double string date timestamp ",
                ctd_format(writer->arena, " %s ", word)))
        set(writer, json, CTD_OWN_TYPE_KEYWORD, json_string(word));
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
    return ctd_json_finish(value, json_is_integer(value) || strlen(field->default_text) <= DBL_DIG);
}

static bool write_field(struct writer *writer, const struct ctd_trail *record,
                        const struct ctd_schema_field *field, json_t *json)
{
    const struct ctd_trail trail = ctd_trail_to_field(record, field->name);
    if (!ctd_is_utf8(field->name, strlen(field->name)))
        return ctd_refuse(&trail, "has a name that is not UTF-8");
    const bool refuses_null = field->json && !(field->json & CTD_KEY_NULLABLE);
    json_t *type =
        write_type(writer, &trail, refuses_null ? ctd_required(field->type) : field->type);
    if (type)
        ctd_json_set(writer->arena, type, "default", write_default(writer, field));
    if ((field->json & CTD_KEY_REQUIRED) ||
        (field->type->kind != CTD_NODE_OPTIONAL && !field->default_kind))
        ctd_json_append(writer->arena, json_object_get(json, "required"),
                        ctd_json_made(writer->arena, json_string(field->name)));
    return ctd_json_set(writer->arena, json_object_get(json, "properties"), field->name, type);
}

/* Exactly one arm of a union is there and is not null. */
static void require_one_arm(const struct writer *writer, const struct ctd_node *node, json_t *json)
{
    set(writer, json, "oneOf", json_array());
    for (uint32_t i = 0; i < node->count; i++)
        ctd_json_append(
            writer->arena, json_object_get(json, "oneOf"),
            ctd_json_made(writer->arena,
                          json_pack("{s[s] s{s{s{ss}}}}", "required", node->fields[i].name,
                                    "properties", node->fields[i].name, "not", "type", "null")));
}

static bool define(struct writer *writer, const struct ctd_trail *trail,
                   const struct ctd_node *node, json_t *json)
{
    const bool is_enum = node->kind == CTD_NODE_ENUM;
    bool is_complete = true;
    set(writer, json, "type", json_string(is_enum ? "string" : "object"));
    if (!is_enum)
        set(writer, json, "properties", json_object());
    set(writer, json, is_enum ? "enum" : "required", json_array());
    for (uint32_t i = 0; is_complete && i < node->count; i++)
        is_complete = is_enum ? ctd_json_append(writer->arena, json_object_get(json, "enum"),
                                                json_string(node->fields[i].name)) ||
                                    ctd_refuse(trail, "has an enumerator that is not UTF-8")
                              : write_field(writer, trail, &node->fields[i], json);
    if (!is_enum && !json_array_size(json_object_get(json, "required")))
        json_object_del(json, "required");
    if ((!node->count || node->is_closed) && !is_enum)
        set(writer, json, "additionalProperties", json_false());
    if (node->tag && is_complete)
        require_one_arm(writer, node, json);
    return is_complete;
}

static json_t *write_reference(struct writer *writer, const struct ctd_trail *trail,
                               struct ctd_node *node)
{
    if (!node->written_name) {
        json_t *definition = json_object();
        node->written_name =
            ctd_claim_fresh_name(&writer->names, ctd_plain_name(writer->arena, node->name, "type"));
        set(writer, writer->definitions, node->written_name, definition);
        if (!define(writer, trail, node, definition))
            return NULL;
    }
    const char *target =
        node == writer->root ? "#" : ctd_format(writer->arena, "#/$defs/%s", node->written_name);
    return ctd_json_made(writer->arena, json_pack("{ss}", "$ref", target));
}

static json_t *write_optional(struct writer *writer, const struct ctd_trail *trail,
                              const struct ctd_node *node)
{
    json_t *json = write_type(writer, trail, node->element);
    json_t *type = json_object_get(json, "type");
    if (json && !type)
        return ctd_json_made(writer->arena, json_pack("{s[o{ss}]}", "anyOf", json, "type", "null"));
    if (json_is_array(type))
        ctd_json_append(writer->arena, type, ctd_json_made(writer->arena, json_string("null")));
    else if (type)
        set(writer, json, "type", json_pack("[Os]", type, "null"));
    return json;
}

static json_t *write_collection(struct writer *writer, const struct ctd_trail *trail,
                                const struct ctd_node *node)
{
    const struct ctd_trail inside = ctd_trail_inside(trail, node->key ? "<value>" : "[]");
    json_t *json = start(writer, node->key ? "object" : "array");
    set_whole_ends(writer, json, &ctd_length_type, node->length,
                   node->key ? "minProperties" : "minItems",
                   node->key ? "maxProperties" : "maxItems");
    return ctd_json_finish(json, ctd_json_set(writer->arena, json,
                                              node->key ? "additionalProperties" : "items",
                                              write_type(writer, &inside, node->element)));
}

static json_t *write_type(struct writer *writer, const struct ctd_trail *trail,
                          struct ctd_node *node)
{
    if (ctd_is_too_deep(trail))
        return NULL;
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
    struct writer writer = {arena, {.arena = arena}, type, ctd_json_made(arena, json_object())};
    type->written_name =
        ctd_claim_fresh_name(&writer.names, ctd_plain_name(arena, type->name, "type"));
    json_t *json = ctd_json_made(arena, json_pack("{ss ss}", "$schema",
                                                  "https://json-schema.org/draft/2020-12/schema",
                                                  "title", type->written_name));
    const bool is_complete = define(&writer, root, type, json);
    if (json_object_size(writer.definitions))
        set(&writer, json, "$defs", json_incref(writer.definitions));
    json_decref(writer.definitions);
    return ctd_json_finish(json, is_complete);
}
