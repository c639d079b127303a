/* Bulk ingestion, which does not take the driver's word: DuckDB's ignores an error of its input,
 * and rows that break a constraint. */
#ifndef CTD_ADBC_INGEST_H
#define CTD_ADBC_INGEST_H

#include "adbc/engine/engine.h"

/* Turns a column into one that the driver can store, in `scope`. Its first row is `first_row`. */
typedef struct ArrowArray ctd_adapt_fn(struct ctd_scope *scope, const struct ArrowSchema *field,
                                       const struct ArrowArray *values, uint64_t first_row);

struct ctd_ingestion {
    struct ctd_engine *engine;
    const char *schema_name; /* may be NULL */
    const char *table_name;
    const char *relation; /* the two as SQL */
    bool exists;
    bool empties; /* the table loses its old rows first */
    const struct ArrowSchema *schema;
    struct ArrowArrayStream *input;
    /* For each of the table's columns, the input's; NULL for its own order. Some drivers append by
     * position, whatever the names. */
    const int64_t *order;
    /* Both or neither. */
    ctd_adapt_fn *adapt;
    const char *(*adapted_format)(const char *format);
};

/* Fails unless the table gains every row of the input. Returns how many those were. */
uint64_t ctd_ingest(const struct ctd_ingestion *plan);

/* Two steps of that, for rows that take another way in. The first empties the table if the plan
 * says so, and counts its rows. The second fails unless it has gained `rows` since. */
uint64_t ctd_ingest_make_room(const struct ctd_ingestion *plan);
void ctd_ingest_require_kept(const struct ctd_ingestion *plan, uint64_t before, uint64_t rows);

#endif
