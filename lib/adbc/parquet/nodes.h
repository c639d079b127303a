/* A Parquet file's own schema, as DuckDB lists it. The types of DuckDB's rows hide some of it. */
#ifndef CTD_ADBC_PARQUET_NODES_H
#define CTD_ADBC_PARQUET_NODES_H

#include "adbc/engine/engine.h"

/* A group or a leaf. What it lacks is "". */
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

#endif
