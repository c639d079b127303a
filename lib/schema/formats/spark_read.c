/* Reads a Spark StructType. */
#include "schema/formats/spark.h"

#include <string.h>

static const struct {
    const char *name;
    enum ctd_node_kind kind;
    uint32_t detail; /* bits, or a logical type */
} atoms[] = {
    {"boolean", CTD_NODE_BOOL, 0},
    {"byte", CTD_NODE_INT, 8},
    {"short", CTD_NODE_INT, 16},
    {"integer", CTD_NODE_INT, 32},
    {"long", CTD_NODE_INT, 64},
    {"float", CTD_NODE_FLOAT, 0},
    {"double", CTD_NODE_DOUBLE, 0},
    {"string", CTD_NODE_STRING, 0},
    {"binary", CTD_NODE_BYTES, 0},
    {"date", CTD_NODE_LOGICAL, CTD_DATE},
    {"timestamp", CTD_NODE_LOGICAL, CTD_TIMESTAMP},
    {"timestamp_ntz", CTD_NODE_LOGICAL, CTD_LOCAL_TIMESTAMP},
};

struct reader {
    struct ctd_arena *arena;
    struct ctd_schema *schema;
    const char *outer_name; /* of the enclosing struct */
};

static struct ctd_node *read_type(struct reader *reader, const struct ctd_trail *trail,
                                  const json_t *json);

/* Whether `text` is `pattern`, in which each # stands for a number, perhaps with spaces around. */
static bool matches(const char *text, const char *pattern, uint64_t *numbers)
{
    for (; *pattern; pattern++) {
        if (*pattern == '#') {
            text += strspn(text, " ");
            if (!ctd_read_number(&text, numbers++))
                return false;
            text += strspn(text, " ");
        } else if (*text++ != *pattern) {
            return false;
        }
    }
    return !*text;
}

static struct ctd_node *read_atom(const struct reader *reader, const struct ctd_trail *trail,
                                  const char *name)
{
    uint64_t numbers[2] = {10, 0}; /* what a bare "decimal" means */
    for (size_t i = 0; i < CTD_COUNT_OF(atoms); i++) {
        if (!strcmp(name, atoms[i].name)) {
            struct ctd_node node = {.kind = atoms[i].kind, .range = {atoms[i].detail, true}};
            node.logical = node.kind == CTD_NODE_LOGICAL ? atoms[i].detail : 0;
            return ctd_new_node(reader->arena, node);
        }
    }
    /* Their lengths count characters, so they put no bound on bytes. */
    if (matches(name, "varchar(#)", numbers) || matches(name, "char(#)", numbers))
        return ctd_new_node(reader->arena, (struct ctd_node){.kind = CTD_NODE_STRING});
    if ((!strcmp(name, "decimal") || matches(name, "decimal(#,#)", numbers)) && numbers[0] >= 1 &&
        numbers[0] <= CTD_MAX_DECIMAL_PRECISION && numbers[1] <= numbers[0])
        return ctd_new_node(reader->arena, (struct ctd_node){.kind = CTD_NODE_LOGICAL,
                                                             .logical = CTD_DECIMAL,
                                                             .precision = (unsigned)numbers[0],
                                                             .scale = (unsigned)numbers[1]});
    return ctd_refuse(trail, "has the type '%s', which has no C form", name);
}

/* The type under `type_key`, which is optional unless `flag_key` says otherwise. */
static struct ctd_node *read_nullable(struct reader *reader, const struct ctd_trail *trail,
                                      const json_t *json, const char *type_key,
                                      const char *flag_key)
{
    const json_t *flag = json_object_get(json, flag_key);
    if (flag && !json_is_boolean(flag))
        return ctd_refuse(trail, "has \"%s\": %s, which must be true or false", flag_key,
                          ctd_json_excerpt(reader->arena, flag));
    struct ctd_node *node = read_type(reader, trail, json_object_get(json, type_key));
    return json_is_false(flag) ? node : ctd_wrap_node(reader->arena, CTD_NODE_OPTIONAL, node);
}

static bool read_field(void *context, const struct ctd_trail *trail, const json_t *json,
                       struct ctd_schema_field *field)
{
    const json_t *metadata = json_object_get(json, "metadata");
    const json_t *expression = json_object_get(metadata, "CURRENT_DEFAULT");
    field->doc = ctd_json_text(metadata, "comment");
    field->type = read_nullable(context, trail, json, "type", "nullable");
    if (field->type && expression) /* in SQL, which only Spark can evaluate */
        ctd_drop_default(trail, ctd_json_excerpt(trail->outcome->arena, expression), field);
    return field->type != NULL;
}

static struct ctd_node *read_struct(const struct reader *reader, const struct ctd_trail *trail,
                                    const json_t *json)
{
    struct ctd_node *node = ctd_new_node(reader->arena, (struct ctd_node){.kind = CTD_NODE_RECORD});
    node->name = ctd_name_for_place(trail, reader->outer_name);
    struct reader inner = {reader->arena, reader->schema, node->name};
    if (!ctd_json_fields(trail, json, node, read_field, &inner))
        return NULL;
    return ctd_list_named(reader->arena, reader->schema, node);
}

static struct ctd_node *read_map(struct reader *reader, const struct ctd_trail *trail,
                                 const json_t *json)
{
    const struct ctd_trail at_key = ctd_trail_inside(trail, "<key>");
    const struct ctd_trail at_value = ctd_trail_inside(trail, "<value>");
    struct ctd_node *key = read_type(reader, &at_key, json_object_get(json, "keyType"));
    if (!key)
        return NULL;
    if (key->kind != CTD_NODE_STRING && key->kind != CTD_NODE_INT && key->kind != CTD_NODE_BOOL)
        return ctd_refuse(&at_key,
                          "has no C form; a key must be a string, an integer or a boolean");
    struct ctd_node *node =
        ctd_wrap_node(reader->arena, CTD_NODE_MAP,
                      read_nullable(reader, &at_value, json, "valueType", "valueContainsNull"));
    if (node)
        node->key = key;
    return node;
}

static struct ctd_node *read_type(struct reader *reader, const struct ctd_trail *trail,
                                  const json_t *json)
{
    if (ctd_is_too_deep(trail))
        return NULL;
    while (ctd_json_says(json, "type", "udt"))
        json = json_object_get(json, "sqlType");
    if (ctd_json_says(json, "type", "struct"))
        return read_struct(reader, trail, json);
    if (ctd_json_says(json, "type", "map"))
        return read_map(reader, trail, json);
    if (ctd_json_says(json, "type", "array")) {
        const struct ctd_trail inside = ctd_trail_inside(trail, "[]");
        return ctd_wrap_node(reader->arena, CTD_NODE_LIST,
                             read_nullable(reader, &inside, json, "elementType", "containsNull"));
    }
    const char *name = ctd_json_type_name(trail, json);
    return name ? read_atom(reader, trail, name) : NULL;
}

bool ctd_read_spark(const struct ctd_trail *root, const json_t *json, const char *name,
                    struct ctd_schema *schema)
{
    const struct reader reader = {root->outcome->arena, schema, name};
    *schema = (struct ctd_schema){.format = "Spark"};
    if (!ctd_json_says(json, "type", "struct"))
        return ctd_refuse(root, "is not a struct, so it makes no contract");
    schema->root = read_struct(&reader, root, json);
    return schema->root != NULL;
}
