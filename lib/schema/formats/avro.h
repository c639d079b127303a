/* Avro schemas, to and from the model. */
#ifndef CLI_SCHEMA_AVRO_H
#define CLI_SCHEMA_AVRO_H

#include "schema/model/json.h"

struct ctd_avro_logical {
    const char *logical_type;
    const char *type;
};

extern const struct ctd_avro_logical ctd_avro_logical_types[CTD_LOGICAL_COUNT];

/* The schema points into `json`. False after refusing. */
bool ctd_read_avro(const struct ctd_trail *root, const json_t *json, struct ctd_schema *schema);

/* NULL after refusing. `real_digits` is raised to the precision that the defaults need. */
json_t *ctd_write_avro(const struct ctd_trail *root, struct ctd_node *type, int *real_digits);

/* Gives `field`, which has its type, the default `value`. False after refusing. */
bool ctd_read_avro_default(const struct ctd_trail *trail, const json_t *value,
                           struct ctd_schema_field *field);

/* The default of a field that has one. NULL after refusing. */
json_t *ctd_write_avro_default(const struct ctd_trail *trail, const struct ctd_schema_field *field);

#endif
