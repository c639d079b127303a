/* Reads a Spark StructType. */
#include "schema/formats/table/struct_type.h"

#include <string.h>

const struct ctd_dialect_keys ctd_spark_keys = {
    .list = "array",
    .field = {"type", "nullable"},
    .element = {"elementType", "containsNull"},
    .value = {"valueType", "valueContainsNull"},
    .key = "keyType",
};

const struct ctd_atom ctd_spark_atoms[] = {
    {"boolean", CTD_NODE_BOOL, 0},
    {"byte", CTD_NODE_INT, 8},
    {"short", CTD_NODE_INT, 16},
    {"integer", CTD_NODE_INT, 32},
    {"long", CTD_NODE_INT, 64},
    {"float", CTD_NODE_FLOAT, 0},
    {"double", CTD_NODE_DOUBLE, 0},
    {"string", CTD_NODE_STRING, 0},
    /* Their lengths count characters, so they put no bound on bytes. */
    {"char(#)", CTD_NODE_STRING, 0},
    {"varchar(#)", CTD_NODE_STRING, 0},
    {"binary", CTD_NODE_BYTES, 0},
    {"decimal(#,#)", CTD_NODE_LOGICAL, CTD_DECIMAL},
    {"date", CTD_NODE_LOGICAL, CTD_DATE},
    {"timestamp", CTD_NODE_LOGICAL, CTD_TIMESTAMP},
    {"timestamp_ntz", CTD_NODE_LOGICAL, CTD_LOCAL_TIMESTAMP},
    {NULL, 0, 0},
};

static struct ctd_node *read_other(const struct ctd_trail *trail, const char *word)
{
    struct ctd_arena *arena = trail->outcome->arena;
    if (!strcmp(word, "decimal"))
        return ctd_read_atom(arena, ctd_spark_atoms, "decimal(10,0)");
    if (strcmp(word, "variant") != 0 && strcmp(word, "void") != 0)
        ctd_refuse(trail, "has the type '%s', which has no C form", word);
    return ctd_unchecked_node(trail, ctd_format(arena, "of the type '%s'", word));
}

static void finish_field(void *context, const struct ctd_trail *trail, const json_t *json,
                         struct ctd_schema_field *field)
{
    const json_t *metadata = json_object_get(json, "metadata");
    const json_t *expression = json_object_get(metadata, "CURRENT_DEFAULT");
    (void)context;
    field->doc = ctd_json_text(metadata, "comment");
    /* With Delta's column mapping, a column keeps its id and the name that its files have. */
    const char *stored = ctd_json_text(metadata, "delta.columnMapping.physicalName");
    field->id =
        ctd_field_id(trail->outcome->arena, json_object_get(metadata, "delta.columnMapping.id"));
    if (stored && *stored && strcmp(stored, field->name) != 0) {
        field->former_names = (const char **)ctd_alloc(trail->outcome->arena, 1, sizeof(char *));
        field->former_names[field->former_count++] = stored;
    }
    if (expression) /* in SQL, which only Spark can evaluate */
        ctd_drop_default(trail, ctd_json_excerpt(trail->outcome->arena, expression), field);
}

bool ctd_is_spark(const json_t *json)
{
    return ctd_json_says(json, "type", "struct");
}

struct ctd_node *ctd_read_spark(const struct ctd_reading *reading)
{
    static const struct ctd_dialect dialect = {&ctd_spark_keys, false, ctd_spark_atoms, read_other,
                                               finish_field};
    return ctd_read_struct_type(reading, &dialect, NULL, reading->documents->json,
                                reading->options->root);
}
