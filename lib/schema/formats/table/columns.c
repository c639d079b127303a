/* Reads a description of columns. */
#include "schema/formats/table/columns.h"

#include "schema/formats/table/struct_type.h"

static bool finish_field(void *context, const struct ctd_trail *trail, const json_t *json,
                         struct ctd_schema_field *field)
{
    (void)context;
    field->doc = ctd_json_text(json, "doc");
    field->id = ctd_field_id(trail->outcome->arena, json_object_get(json, "id"));
    return true;
}

bool ctd_is_parquet_description(const json_t *json)
{
    return ctd_json_says(json, CTD_COLUMNS_KEY, "parquet");
}

bool ctd_is_sample_description(const json_t *json)
{
    return ctd_json_says(json, CTD_COLUMNS_KEY, "sample");
}

struct ctd_node *ctd_read_columns(const struct ctd_reading *reading, const char *name)
{
    static const struct ctd_dialect dialect = {
        .list = "array",
        .field = {"type", "nullable"},
        .element = {"elementType", "containsNull"},
        .value = {"valueType", "valueContainsNull"},
        .key = "keyType",
        .has_any_keys = true,
        .atoms = ctd_own_atoms,
        .read_other = ctd_unchecked_node,
        .finish_field = finish_field,
    };
    reading->schema->is_draft = ctd_is_sample_description(reading->documents->json);
    return ctd_read_struct_type(reading, &dialect, NULL, reading->documents->json, name);
}
