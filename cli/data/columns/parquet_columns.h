/* The columns of a Parquet file, with the types that a pin will see. */
#ifndef CLI_DATA_PARQUET_COLUMNS_H
#define CLI_DATA_PARQUET_COLUMNS_H

#include "adbc/engine/engine.h"

#include <jansson.h>

/* In place of the type of a column that has only nulls. */
#define UNTYPED_COLUMN "a column with no type"

/* An array of fields; NULL if a name is not UTF-8. */
json_t *parquet_columns(struct ctd_engine *engine, int descriptor);

#endif
