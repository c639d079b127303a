/* The schema formats. */
#include "schema/formats.h"

#include "schema/formats/avro/avro.h"
#include "schema/formats/table/spark.h"

#include <string.h>

/* The first that detects a schema gets it. */
static const struct ctd_schema_format formats[] = {
    {"spark", "Spark", ctd_is_spark, ctd_read_spark, ctd_write_spark, false},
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
            ctd_text_printf(&names, "%s'%s'", names.length ? " or " : "", formats[i].name);
    return names.bytes;
}
