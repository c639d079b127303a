/* Avro schemas, to and from the model. */
#ifndef CTD_SCHEMA_AVRO_H
#define CTD_SCHEMA_AVRO_H

#include "schema/formats/reading.h"

struct ctd_avro_logical {
    const char *logical_type;
    const char *type;
};

extern const struct ctd_avro_logical ctd_avro_logical_types[CTD_LOGICAL_COUNT];

bool ctd_is_avro(const json_t *json);
ctd_format_reader ctd_read_avro;
ctd_format_writer ctd_write_avro;

/* Gives `field`, which has its type, the default `value`. False after refusing. */
bool ctd_read_avro_default(const struct ctd_trail *trail, const json_t *value,
                           struct ctd_schema_field *field);

/* The default of a field that has one. NULL after refusing. */
json_t *ctd_write_avro_default(const struct ctd_trail *trail, const struct ctd_schema_field *field);

#endif
