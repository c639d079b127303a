/* The nodes of a Parquet schema, and the runs of its pages, as DuckDB lists them. */
#include "adbc/parquet/parquet.h"

#include "adbc/engine/duckdb.h"
#include "adbc/parquet/bytes.h"

enum {
    NAME,
    REPETITION,
    ID,
    CHILD_COUNT,
    DECIMAL,
    STORAGE,
    ANNOTATIONS,
    ENGINE_TYPE
};

#define NODES                                                                                      \
    "SELECT name, repetition_type, CAST(field_id AS VARCHAR), CAST(num_children AS VARCHAR),"      \
    " CASE WHEN precision > 0 THEN precision || ',' || coalesce(scale, 0) END, type,"              \
    " concat_ws(' ', converted_type, logical_type), duckdb_type FROM parquet_schema(%s)"

static unsigned digits_of(const char *annotations)
{
    if (strstr(annotations, "NanoSeconds"))
        return 9;
    if (strstr(annotations, "MicroSeconds") || strstr(annotations, "_MICROS"))
        return 6;
    return strstr(annotations, "MilliSeconds") || strstr(annotations, "_MILLIS") ? 3 : 0;
}

/* DuckDB's type, and what that leaves out. */
static const char *type_of(struct ctd_arena *arena, const struct ctd_parquet_node *node,
                           const char **row)
{
    static const char *const units[] = {"", " in milliseconds", " in microseconds",
                                        " in nanoseconds"};
    const bool is_fixed = !strcmp(row[STORAGE], "FIXED_LEN_BYTE_ARRAY") && !*row[DECIMAL];
    const bool is_enum = !strncmp(row[ANNOTATIONS], "ENUM", strlen("ENUM"));
    if (node->child_count)
        return "a group";
    if (node->is_int96 || is_enum)
        return is_enum ? "ENUM" : "INT96";
    return ctd_format(arena, "%s%s%s", row[ENGINE_TYPE], units[node->digits / 3],
                      is_fixed ? " of a fixed length" : "");
}

static struct ctd_parquet_node node_of(struct ctd_arena *arena, const char **row)
{
    const char *annotations = row[ANNOTATIONS];
    const char *digits = row[CHILD_COUNT];
    uint64_t children = 0;
    struct ctd_parquet_node node = {
        .name = row[NAME],
        .repetition = row[REPETITION],
        .id = row[ID],
        .decimal = row[DECIMAL],
        .child_count = ctd_read_number(&digits, &children) ? (uint32_t)children : 0,
        .has_zone = strstr(annotations, "isAdjustedToUTC"),
        .is_int96 = !strcmp(row[STORAGE], "INT96"),
        .is_null = strstr(annotations, "NullType"),
        .is_wrapper = !strncmp(annotations, "LIST", 4) || !strncmp(annotations, "MAP", 3)};
    node.digits = node.is_int96 ? 9 : digits_of(annotations);
    node.type = type_of(arena, &node, row);
    return node;
}

struct ctd_parquet_nodes ctd_parquet_nodes(struct ctd_engine *engine, const char *sql_path)
{
    struct ctd_arena *arena = &engine->scope->arena;
    const struct ctd_grid grid = ctd_engine_grid(engine, NODES, sql_path);
    struct ctd_parquet_nodes nodes = {ctd_alloc(arena, grid.count, sizeof *nodes.items), grid.count,
                                      0};
    for (uint32_t i = 0; i < grid.count; i++) {
        nodes.items[i] = node_of(arena, grid.rows[i]);
        nodes.items[i].leaf = nodes.leaf_count;
        nodes.leaf_count += !nodes.items[i].child_count;
    }
    for (uint32_t i = grid.count; i--;) {
        struct ctd_parquet_node *node = &nodes.items[i];
        node->end = i + 1;
        for (uint32_t child = 0; child < node->child_count && node->end < grid.count; child++)
            node->end = nodes.items[node->end].end;
    }
    return nodes;
}

#define RUNS                                                                                       \
    "SELECT CAST(least(nullif(dictionary_page_offset, 0), nullif(data_page_offset, 0)) AS "        \
    "VARCHAR), CAST(total_compressed_size AS VARCHAR), path_in_schema, CAST(row_group_id + 1 AS "  \
    "VARCHAR) FROM parquet_metadata(%s) WHERE num_values > 0"

void ctd_parquet_verify(struct ctd_engine *engine, int descriptor)
{
    struct ctd_scope *scope = engine->scope;
    struct ctd_arena *scratch = ctd_scope_scratch(scope);
    const struct ctd_grid runs = ctd_engine_grid(engine, RUNS, ctd_duckdb_file(scope, descriptor));
    for (uint32_t i = 0; i < runs.count; i++) {
        const char *const *run = runs.rows[i];
        if (!ctd_are_pages_sound(scope, scratch, descriptor, strtoll(run[0], NULL, 10),
                                 strtoll(run[1], NULL, 10)))
            ctd_scope_fail(scope, CTDC_FAILED,
                           "is damaged: a page of its column '%s', in row group %s, fails its "
                           "checksum",
                           run[2], run[3]);
    }
    ctd_arena_release(scratch);
}
