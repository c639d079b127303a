/* The folder of a Delta table. */
#ifndef CLI_DELTA_LOG_H
#define CLI_DELTA_LOG_H

#include "schema/input/document.h"

/* The commit or checkpoint that has the table's current schema. `folder` is the table's or its
 * log's. Fails the command on any error. */
struct ctd_schema_file read_delta_log(const char *folder);

#endif
