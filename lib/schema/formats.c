/* The schema formats. */
#include "schema/schema.h"

#include <string.h>

/* The first that detects a schema gets it. */
static const struct ctd_schema_format formats[] = {
    {"parquet", "Parquet", ctd_is_parquet_description, ctd_read_columns, NULL, false},
    {"sample", "inferred", ctd_is_sample_description, ctd_read_columns, NULL, false},
    {"iceberg", "Iceberg", ctd_is_iceberg, ctd_read_iceberg, NULL, false},
    {"spark", "Spark", ctd_is_spark, ctd_read_spark, ctd_write_spark, false},
    {"json-schema", "JSON", ctd_is_json_schema, ctd_read_json_schema, ctd_write_json_schema, true},
    {"avro", "Avro", ctd_is_avro, ctd_read_avro, ctd_write_avro, true},
};

const struct ctd_schema_format *ctd_schema_format_named(const char *name)
{
    for (size_t i = 0; i < CTD_COUNT_OF(formats); i++)
        if (!strcmp(name, formats[i].name))
            return &formats[i];
    return NULL;
}

const struct ctd_schema_format *ctd_detect_schema_format(const json_t *json)
{
    for (size_t i = 0; i < CTD_COUNT_OF(formats); i++)
        if (formats[i].detect(json))
            return &formats[i];
    return NULL;
}

const char *ctd_written_format_names(struct ctd_arena *arena)
{
    struct ctd_text names = {.arena = arena};
    for (size_t i = CTD_COUNT_OF(formats); i--;)
        if (formats[i].write)
            ctd_text_printf(&names, "%s'%s'", names.length ? ", " : "", formats[i].name);
    return names.bytes;
}
