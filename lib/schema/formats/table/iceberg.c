/* Reads the current schema of an Iceberg table. The earlier ones give its fields' former names. */
#include "schema/formats/table/struct_type.h"

#include "schema/model/json.h"
#include "schema/model/names.h"

#include <string.h>

static const struct ctd_atom atoms[] = {
    {"boolean", CTD_NODE_BOOL, 0},
    {"int", CTD_NODE_INT, 32},
    {"long", CTD_NODE_INT, 64},
    {"float", CTD_NODE_FLOAT, 0},
    {"double", CTD_NODE_DOUBLE, 0},
    {"string", CTD_NODE_STRING, 0},
    {"uuid", CTD_NODE_STRING, 0}, /* as Spark and DuckDB read it */
    {"binary", CTD_NODE_BYTES, 0},
    {"fixed[#]", CTD_NODE_FIXED, 0},
    {"decimal(#,#)", CTD_NODE_LOGICAL, CTD_DECIMAL},
    {"date", CTD_NODE_LOGICAL, CTD_DATE},
    {"time", CTD_NODE_LOGICAL, CTD_TIME_MICROS},
    {"timestamp", CTD_NODE_LOGICAL, CTD_LOCAL_TIMESTAMP},
    {"timestamptz", CTD_NODE_LOGICAL, CTD_TIMESTAMP},
    {"timestamp_ns", CTD_NODE_LOGICAL, CTD_LOCAL_TIMESTAMP_NANOS},
    {"timestamptz_ns", CTD_NODE_LOGICAL, CTD_TIMESTAMP_NANOS},
    {NULL, 0, 0},
};

/* A name that a field has had. */
struct name_use {
    const char *name;
    const char *id;
    bool is_shared; /* another field of its struct has had it too */
    struct name_use *next;
};

struct history {
    struct ctd_map by_place; /* the id of the field around it, and then the name */
    struct ctd_map by_id;
};

static void add_use(struct history *history, const char *outer_id, const char *id, const char *name)
{
    struct ctd_arena *arena = history->by_id.arena;
    struct name_use *use = ctd_alloc(arena, 1, sizeof *use);
    *use = (struct name_use){.name = name, .id = id};
    struct name_use *namesake =
        ctd_map_add_name(&history->by_place, ctd_format(arena, "%s %s", outer_id, name), use);
    if (namesake) {
        namesake->is_shared |= strcmp(namesake->id, id) != 0;
        return;
    }
    struct name_use *last = ctd_map_add_name(&history->by_id, id, use);
    while (last && last->next)
        last = last->next;
    if (last)
        last->next = use;
}

static void add_names(struct history *history, const char *outer_id, const json_t *type)
{
    const json_t *fields = json_object_get(type, "fields");
    if (!json_is_object(type))
        return;
    for (size_t i = 0; i < json_array_size(fields); i++) {
        const json_t *field = json_array_get(fields, i);
        const char *id = ctd_field_id(history->by_id.arena, json_object_get(field, "id"));
        const char *name = ctd_json_text(field, "name");
        if (!id || !name || !*name)
            continue;
        add_use(history, outer_id, id, name);
        add_names(history, id, json_object_get(field, "type"));
    }
    add_names(history, outer_id, json_object_get(type, "element"));
    add_names(history, outer_id, json_object_get(type, "value"));
}

/* For producers that have no ids. A name that two fields have had could mean either. */
static void add_former_names(const struct history *history, struct ctd_schema_field *field)
{
    uint32_t capacity = 0;
    for (const struct name_use *use = ctd_map_get_name(&history->by_id, field->id); use;
         use = use->next)
        if (!use->is_shared && strcmp(use->name, field->name) != 0)
            CTD_PUSH(history->by_id.arena, field->former_names, field->former_count, capacity,
                     use->name);
}

/* A "write-default" is for engines: a file that is written must still have the column. */
static void finish_field(void *history, const struct ctd_trail *trail, const json_t *json,
                         struct ctd_schema_field *field)
{
    struct ctd_arena *arena = trail->outcome->arena;
    const json_t *value = json_object_get(json, "initial-default");
    field->doc = ctd_json_text(json, "doc");
    field->id = ctd_field_id(arena, json_object_get(json, "id"));
    if (!field->id)
        ctd_refuse(trail, "has no \"id\" that is a whole number");
    add_former_names(history, field);
    if (!value || json_is_null(value))
        return;
    /* A map's default is its keys and its values, each in an array. */
    const bool is_empty_map = ctd_required(field->type)->kind == CTD_NODE_MAP &&
                              !json_array_size(json_object_get(value, "keys"));
    ctd_settle_default(trail,
                       is_empty_map ? ctd_keep_default(field, CTD_DEFAULT_INTEGER, "0")
                                    : ctd_read_spelled_default(arena, value, field),
                       value, field);
}

static struct ctd_node *read_other(const struct ctd_trail *trail, const char *word)
{
    struct ctd_arena *arena = trail->outcome->arena;
    if (!strncmp(word, "geometry", strlen("geometry")) ||
        !strncmp(word, "geography", strlen("geography")))
        return ctd_read_atom(arena, atoms, "binary");
    if (strcmp(word, "variant") != 0 && strcmp(word, "unknown") != 0)
        ctd_refuse(trail, "has the type '%s', which has no C form", word);
    return ctd_unchecked_node(trail, ctd_format(arena, "of the type '%s'", word));
}

/* A catalog's reply has the metadata inside it. */
static const json_t *metadata_of(const json_t *json)
{
    const json_t *inner = json_object_get(json, "metadata");
    return json_object_get(inner, "format-version") ? inner : json;
}

bool ctd_is_iceberg(const json_t *json)
{
    const json_t *field = json_array_get(json_object_get(json, "fields"), 0);
    return json_object_get(metadata_of(json), "format-version") ||
           (ctd_json_says(json, "type", "struct") && json_object_get(field, "required"));
}

/* Version 1 may have only its "schema". */
static const json_t *current_schema(const json_t *metadata)
{
    const json_t *schemas = json_object_get(metadata, "schemas");
    const json_t *current = json_object_get(metadata, "current-schema-id");
    if (!json_object_get(metadata, "format-version"))
        return metadata;
    for (size_t i = 0; i < json_array_size(schemas); i++)
        if (json_equal(json_object_get(json_array_get(schemas, i), "schema-id"), current))
            return json_array_get(schemas, i);
    return schemas && current ? NULL : json_object_get(metadata, "schema");
}

/* The files of a table's metadata are named by version, so its folder's name is the better one. */
static const char *table_name(struct ctd_arena *arena, const json_t *metadata)
{
    const char *location = ctd_json_text(metadata, "location");
    size_t length = location ? strlen(location) : 0;
    while (length && location[length - 1] == '/')
        length--;
    return length ? ctd_name_from_path(arena, ctd_copy_text(arena, location, length)) : NULL;
}

struct ctd_node *ctd_read_iceberg(const struct ctd_reading *reading)
{
    static const struct ctd_dialect_keys keys = {
        .list = "list",
        .field = {"type", "required"},
        .element = {"element", "element-required"},
        .value = {"value", "value-required"},
        .key = "key",
        .flags_say_required = true,
    };
    static const struct ctd_dialect dialect = {&keys, true, atoms, read_other, finish_field};
    const char *name = reading->options->root;
    struct ctd_arena *arena = reading->outcome->arena;
    const json_t *metadata = metadata_of(reading->documents->json);
    const json_t *schemas = json_object_get(metadata, "schemas");
    const json_t *schema = current_schema(metadata);
    struct history history = {{.arena = arena}, {.arena = arena}};
    if (!schema)
        ctd_fail_file(reading->outcome,
                      "none of this Iceberg table's schemas has its \"current-schema-id\"");
    for (size_t i = 0; i < json_array_size(schemas); i++)
        add_names(&history, "", json_array_get(schemas, i));
    return ctd_read_struct_type(reading, &dialect, &history, schema,
                                name ? name : table_name(arena, metadata));
}
