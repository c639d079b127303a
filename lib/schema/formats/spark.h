/* Spark's StructType JSON, to and from the model. */
#ifndef CLI_SCHEMA_SPARK_H
#define CLI_SCHEMA_SPARK_H

#include "schema/model/json.h"

/* Spark's structs have no names, so all are made from `name`. The schema points into `json`.
 * False after refusing. */
bool ctd_read_spark(const struct ctd_trail *root, const json_t *json, const char *name,
                    struct ctd_schema *schema);

/* NULL after refusing. */
json_t *ctd_write_spark(const struct ctd_trail *root, struct ctd_node *type);

#endif
