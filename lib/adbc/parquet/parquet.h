/* Reads and writes Parquet files that are open. */
#ifndef CTD_ADBC_PARQUET_H
#define CTD_ADBC_PARQUET_H

#include "adbc/base/pending.h"
#include "adbc/engine/result.h"

/* A group or a leaf of a file's own schema, some of which the types of DuckDB's rows hide. What it
 * lacks is "". */
struct ctd_parquet_node {
    const char *name;
    const char *repetition; /* REQUIRED, OPTIONAL or REPEATED */
    const char *id;
    const char *type;    /* in words that tell any two kinds of value apart */
    const char *decimal; /* its precision and scale: "40,2" */
    uint32_t child_count;
    uint32_t leaf;   /* how many leaves come before it */
    uint32_t end;    /* the index of the first node that is not below it */
    unsigned digits; /* of a second that a time or timestamp has: 3, 6 or 9; otherwise 0 */
    bool has_zone;   /* it says whether it is UTC or local, which older files do not */
    bool is_int96;
    bool is_null;    /* it has no type, because all its values are null */
    bool is_wrapper; /* a list or a map, whose child is only there to be repeated */
};

/* The root comes first, and each node is followed by those below it. */
struct ctd_parquet_nodes {
    struct ctd_parquet_node *items;
    uint32_t count;
    uint32_t leaf_count;
};

struct ctd_parquet_nodes ctd_parquet_nodes(struct ctd_engine *engine, const char *sql_path);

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

/* Makes a column of times, which DuckDB gives as `node` has them, come in the unit of its type. */
void ctd_parquet_convert_times(struct ctd_data_column *column, const struct ctd_parquet_node *node);

/* How many digits after the point of the seconds a format of a time or a timestamp has. */
unsigned ctd_time_digits(const char *format);

/* Fails if any page does not match the checksum that its writer gave it, which DuckDB ignores. */
void ctd_parquet_verify(struct ctd_engine *engine, int descriptor);

struct ctd_parquet_writing {
    struct ctd_scope *scope;
    const struct ctd_write_call *call;
    const struct ArrowSchema *schema; /* of the call's input */
    int descriptor;                   /* of the new file */
};

/* These two return how many rows of the input were written. */
uint64_t ctd_parquet_write(const struct ctd_parquet_writing *writing);

/* The new file starts with the rows of the open file `old`, and has its schema, field ids, metadata
 * and compression. Fails before it takes a row if it cannot have those. */
uint64_t ctd_parquet_append(const struct ctd_parquet_writing *writing, struct ctd_engine *engine,
                            int old);

#endif
