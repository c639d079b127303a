/* Delta and Iceberg tables, whose live rows the Python module gets from the makers' own readers. */
#ifndef CLI_VALIDATE_LAKE_H
#define CLI_VALIDATE_LAKE_H

#include "adbc/dataset/listing.h"

#include <stdio.h>

/* Writes them to `rows`, as Parquet. Returns NULL, or why it could not. */
const char *save_live_rows(const struct ctd_listed_file *table, FILE *rows);

#endif
