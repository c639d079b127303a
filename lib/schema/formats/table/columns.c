/* Reads the columns of data, as ctdc-data describes them. Only these two programs use the form:
 *
 *     {"ctdc-columns": "parquet", "type": "struct", "fields": [FIELD...]}
 *
 * It is Spark's, but with ctdc's own words for types, and a field may have an "id" and a "doc". A
 * type of any other words is one that has no C form, and they say what it is. */
#include "schema/formats/table/struct_type.h"

static void finish_field(void *context, const struct ctd_trail *trail, const json_t *json,
                         struct ctd_schema_field *field)
{
    (void)context;
    field->doc = ctd_json_text(json, "doc");
    field->id = ctd_field_id(trail->outcome->arena, json_object_get(json, "id"));
}

bool ctd_is_parquet_description(const json_t *json)
{
    return ctd_json_says(json, "ctdc-columns", "parquet");
}

bool ctd_is_sample_description(const json_t *json)
{
    return ctd_json_says(json, "ctdc-columns", "sample");
}

struct ctd_node *ctd_read_columns(const struct ctd_reading *reading)
{
    static const struct ctd_dialect dialect = {
        .keys = &ctd_spark_keys,
        .has_any_keys = true,
        .atoms = ctd_own_atoms,
        .read_other = ctd_unchecked_node,
        .finish_field = finish_field,
    };
    reading->schema->is_draft = ctd_is_sample_description(reading->documents->json);
    return ctd_read_struct_type(reading, &dialect, NULL, reading->documents->json,
                                reading->options->root);
}
