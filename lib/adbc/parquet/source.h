/* Reads a Parquet file that is open. */
#ifndef CTD_ADBC_PARQUET_SOURCE_H
#define CTD_ADBC_PARQUET_SOURCE_H

#include "adbc/engine/result.h"

/* The file's own names and types. If there is a `request`, a column of times has the unit of the
 * field that it feeds, and a column with no type has the field's. It belongs to the scope. */
const struct ArrowSchema *ctd_parquet_schema(struct ctd_engine *engine, int descriptor,
                                             const ctdc_request *request);

/* The child of `type` that has the field id of `like`, or NULL. */
const struct ArrowSchema *ctd_child_with_id(const struct ArrowSchema *type,
                                            const struct ArrowSchema *like);

/* Whether pandas made up this name for an index that had none. */
bool ctd_is_pandas_index(const char *name);

/* Its stream has that schema, without an unnamed index of pandas. It gives no verdict. */
struct ctd_result_plan ctd_parquet_plan(struct ctd_engine *engine, int descriptor,
                                        const ctdc_request *request);

#endif
