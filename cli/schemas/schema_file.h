/* The files that `ctdc import` reads. Each function fails the command on any error. */
#ifndef CLI_SCHEMA_FILE_H
#define CLI_SCHEMA_FILE_H

#include "cli/base/words.h"
#include "schema/input/document.h"

/* "-" is standard input. A compressed file is unpacked, and a Parquet file is described. */
struct ctd_schema_file read_schema_file(const char *path);

/* A description of the columns that suit some files, folders or patterns. */
struct ctd_schema_file infer_schema(const struct words *data, const struct words *options);

/* The commit or checkpoint that has the current schema of a Delta table. `folder` is the table's or
 * its log's. */
struct ctd_schema_file read_delta_log(const char *folder);

#endif
