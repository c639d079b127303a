/* Reads the schema of a table. */
#include "schema/formats/table/struct_type.h"

struct reader {
    struct ctd_arena *arena;
    struct ctd_schema *schema;
    const struct ctd_dialect *dialect;
    void *context;
    const char *outer_name; /* of the enclosing struct */
};

static struct ctd_node *read_type(const struct reader *reader, const struct ctd_trail *trail,
                                  const json_t *json);

/* With no flag, a type may be null. */
static struct ctd_node *read_nullable(const struct reader *reader, const struct ctd_trail *trail,
                                      const json_t *json, struct ctd_type_keys keys)
{
    const json_t *flag = json_object_get(json, keys.flag);
    if (flag && !json_is_boolean(flag))
        ctd_refuse(trail, "has \"%s\": %s, which must be true or false", keys.flag,
                   ctd_json_excerpt(reader->arena, flag));
    struct ctd_node *node = read_type(reader, trail, json_object_get(json, keys.type));
    return flag && json_is_true(flag) == reader->dialect->keys->flags_say_required
               ? node
               : ctd_wrap_node(reader->arena, CTD_NODE_OPTIONAL, node);
}

static void read_field(void *context, const struct ctd_trail *trail, const json_t *json,
                       struct ctd_schema_field *field)
{
    const struct reader *reader = context;
    field->type = read_nullable(reader, trail, json, reader->dialect->keys->field);
    reader->dialect->finish_field(reader->context, trail, json, field);
}

static struct ctd_node *read_struct(const struct reader *reader, const struct ctd_trail *trail,
                                    const json_t *json)
{
    struct ctd_node *node =
        ctd_new_node(reader->arena, CTD_NODE_RECORD, ctd_name_for_place(trail, reader->outer_name));
    struct reader inner = *reader;
    inner.outer_name = node->name;
    ctd_json_fields(trail, json, node, read_field, &inner);
    return ctd_list_named(reader->arena, reader->schema, node);
}

static struct ctd_node *read_word(const struct reader *reader, const struct ctd_trail *trail,
                                  const char *word)
{
    struct ctd_node *node = ctd_read_atom(reader->arena, reader->dialect->atoms, word);
    if (node && node->kind == CTD_NODE_FIXED)
        node->name = ctd_name_for_place(trail, reader->outer_name);
    return node ? node : reader->dialect->read_other(trail, word);
}

static struct ctd_node *read_type(const struct reader *reader, const struct ctd_trail *trail,
                                  const json_t *json)
{
    const struct ctd_dialect_keys *keys = reader->dialect->keys;
    ctd_check_depth(trail);
    while (ctd_json_says(json, "type", "udt"))
        json = json_object_get(json, "sqlType");
    if (ctd_json_says(json, "type", "struct"))
        return read_struct(reader, trail, json);
    if (ctd_json_says(json, "type", "map")) {
        const struct ctd_trail at_key = ctd_trail_inside(trail, "<key>");
        const struct ctd_trail at_value = ctd_trail_inside(trail, "<value>");
        struct ctd_node *key = read_type(reader, &at_key, json_object_get(json, keys->key));
        if (reader->dialect->has_any_keys && !ctd_can_be_key(key))
            return ctd_unchecked_node(trail,
                                      "a map whose keys are no strings, integers or booleans");
        return ctd_map_node(trail, key, read_nullable(reader, &at_value, json, keys->value));
    }
    if (ctd_json_says(json, "type", keys->list)) {
        const struct ctd_trail inside = ctd_trail_inside(trail, "[]");
        return ctd_wrap_node(reader->arena, CTD_NODE_LIST,
                             read_nullable(reader, &inside, json, keys->element));
    }
    return read_word(reader, trail, ctd_json_type_name(trail, json));
}

const char *ctd_field_id(struct ctd_arena *arena, const json_t *json)
{
    return json_is_integer(json) && json_integer_value(json) >= 0
               ? ctd_format(arena, "%" JSON_INTEGER_FORMAT, json_integer_value(json))
               : NULL;
}

struct ctd_node *ctd_read_struct_type(const struct ctd_reading *reading,
                                      const struct ctd_dialect *dialect, void *context,
                                      const json_t *json, const char *name)
{
    const struct ctd_trail root = {.outcome = reading->outcome};
    const struct reader reader = {reading->outcome->arena, reading->schema, dialect, context,
                                  ctd_root_name(name, reading->documents->name)};
    if (!ctd_json_says(json, "type", "struct"))
        ctd_refuse(&root, "is not a struct, so it makes no contract");
    return read_struct(&reader, &root, json);
}
