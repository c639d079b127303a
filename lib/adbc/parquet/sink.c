/* Writes Parquet through DuckDB. */
#include "adbc/parquet/parquet.h"

#include "adbc/engine/duckdb.h"
#include "adbc/parquet/bytes.h"

#include <string.h>

/* The input as DuckDB sees it. UTC nanoseconds pass for local ones until the file is written. */
struct input {
    struct ctd_scope *scope;
    struct ArrowSchema *schema;
    const char *query;
    struct ctd_disguises restored;
    uint32_t capacity;
};

static void disguise_nanos(struct input *input, struct ArrowSchema *type)
{
    const bool is_cut = ctd_is_utc_nanos(type->format);
    if (!strcmp(type->format, "+s") && !type->n_children)
        ctd_scope_fail_at(input->scope, CTDC_INVALID, type->name, 0,
                          "is a struct with no fields, which Parquet cannot hold");
    if (is_cut)
        type->format = "tsn:";
    if (!type->n_children)
        CTD_PUSH(&input->scope->arena, input->restored.leaves, input->restored.count,
                 input->capacity, is_cut ? CTD_AS_UTC_NANOS : CTD_UNDISGUISED);
    for (int64_t i = 0; i < type->n_children; i++)
        disguise_nanos(input, type->children[i]);
}

static struct input input_of(const struct ctd_parquet_writing *writing, const int64_t *order)
{
    struct ctd_scope *scope = writing->scope;
    struct input input = {.scope = scope,
                          .schema = ctd_schema_copy(&scope->arena, writing->schema)};
    struct ctd_text columns = {.arena = &scope->arena};
    for (int64_t i = 0; i < input.schema->n_children; i++) {
        const int64_t index = order ? order[i] : i;
        disguise_nanos(&input, input.schema->children[index]);
        ctd_sql_list_add(&columns, "%s AS %s", ctd_copy_column(scope, index),
                         ctd_sql_name(scope, input.schema->children[index]->name));
    }
    input.query =
        ctd_format(&scope->arena, "SELECT %s FROM " CTD_COPY_INPUT, ctd_text_string(&columns));
    return input;
}

static uint64_t copy(const struct ctd_parquet_writing *writing, const struct input *input,
                     const char *query, const char *options)
{
    struct ctd_scope *scope = writing->scope;
    const char *sql =
        ctd_format(&scope->arena, "COPY (%s) TO %s (FORMAT parquet, USE_TMP_FILE false%s)", query,
                   ctd_duckdb_file(scope, writing->descriptor), options);
    const uint64_t rows = ctd_copy_stream(scope, sql, input->schema, writing->call->input, NULL);
    ctd_parquet_disguise(scope, writing->descriptor, input->restored);
    return rows;
}

uint64_t ctd_parquet_write(const struct ctd_parquet_writing *writing)
{
    const struct input input = input_of(writing, NULL);
    return copy(writing, &input, input.query, "");
}

/* The ids of the nodes below one, as a struct that has DuckDB's names for them; or "". */
static const char *ids_below(struct ctd_scope *scope, const struct ctd_parquet_nodes *nodes,
                             uint32_t index)
{
    const struct ctd_parquet_node *node = &nodes->items[index];
    const bool is_wrapper = node->is_wrapper && index + 1 < node->end;
    const bool is_list = is_wrapper && node[1].child_count == 1;
    struct ctd_text ids = {.arena = &scope->arena};
    if (index && *node->id)
        ctd_sql_list_add(&ids, "__duckdb_field_id: %s", node->id);
    const uint32_t first = index + 1 + is_wrapper;
    for (uint32_t at = first; at < node->end; at = nodes->items[at].end) {
        const char *name = !is_wrapper   ? nodes->items[at].name
                           : is_list     ? "element"
                           : at == first ? "key"
                                         : "value";
        const char *inner = ids_below(scope, nodes, at);
        if (*inner)
            ctd_sql_list_add(&ids, "%s: %s", ctd_sql_name(scope, name), inner);
    }
    return ids.length ? ctd_format(&scope->arena, "{%s}", ctd_text_string(&ids)) : "";
}

static const char *options_like(struct ctd_engine *engine, const char *path,
                                const struct ctd_parquet_nodes *nodes)
{
    struct ctd_scope *scope = engine->scope;
    struct ctd_arena *arena = &scope->arena;
    struct ctd_text options = {.arena = arena};
    const struct ctd_grid codecs =
        ctd_engine_grid(engine, "SELECT DISTINCT compression FROM parquet_metadata(%s)", path);
    if (codecs.count > 1)
        ctd_scope_fail(scope, CTDC_FAILED,
                       "its columns are compressed in different ways, which an append cannot "
                       "keep. Write the new rows to another file");
    if (codecs.count)
        ctd_text_printf(&options, ", COMPRESSION %s", ctd_sql_string(scope, codecs.rows[0][0]));
    const char *ids = ids_below(scope, nodes, 0);
    if (*ids)
        ctd_text_printf(&options, ", FIELD_IDS %s", ids);
    const struct ctd_grid pairs = ctd_engine_grid(
        engine, "SELECT decode(key), CAST(value AS VARCHAR) FROM parquet_kv_metadata(%s)", path);
    for (uint32_t i = 0; i < pairs.count; i++)
        ctd_text_printf(&options, "%s%s: CAST(%s AS BLOB)%s", i ? ", " : ", KV_METADATA {",
                        ctd_sql_name(scope, pairs.rows[i][0]),
                        ctd_sql_string(scope, pairs.rows[i][1]), i + 1 == pairs.count ? "}" : "");
    return ctd_text_string(&options);
}

static void require_same(struct ctd_scope *scope, const struct ctd_parquet_node *node,
                         const char *old, const char *new)
{
    if (strcmp(old, new) != 0)
        ctd_scope_fail(scope, CTDC_FAILED,
                       "an append would change its column '%s' from %s to %s. Write the new rows "
                       "to another file",
                       node->name, old, new);
}

static const char *id_of(struct ctd_scope *scope, const struct ctd_parquet_node *node)
{
    return *node->id ? ctd_format(&scope->arena, "the field id %s", node->id) : "no field id";
}

static void require_same_nodes(struct ctd_scope *scope, const struct ctd_parquet_nodes *old,
                               const struct ctd_parquet_nodes *new)
{
    for (uint32_t i = 1; i < old->count && i < new->count; i++) {
        const struct ctd_parquet_node *node = &old->items[i];
        require_same(scope, node, node->repetition, new->items[i].repetition);
        if (!node->is_null || new->items[i].child_count)
            require_same(scope, node, node->type, new->items[i].type);
        require_same(scope, node, id_of(scope, node), id_of(scope, &new->items[i]));
    }
}

/* DuckDB would cut these, as it would the input's. */
static struct ctd_disguises old_nanos(struct ctd_scope *scope,
                                      const struct ctd_parquet_nodes *nodes)
{
    struct ctd_disguises disguises = {
        ctd_alloc(&scope->arena, nodes->leaf_count, sizeof *disguises.leaves), nodes->leaf_count};
    for (uint32_t i = 0; i < nodes->count; i++)
        if (!strcmp(nodes->items[i].type, "TIMESTAMP WITH TIME ZONE in nanoseconds"))
            disguises.leaves[nodes->items[i].leaf] = CTD_AS_LOCAL_NANOS;
    return disguises;
}

/* DuckDB writes local milliseconds as they are, but reads them as microseconds. So a column that
 * has them takes the type of the input's. */
static const char *old_columns(struct ctd_scope *scope, const struct ctd_parquet_nodes *nodes,
                               const int64_t *order)
{
    struct ctd_text columns = {.arena = &scope->arena};
    for (uint32_t i = 0, at = 1; at < nodes->count; i++) {
        const char *name = ctd_sql_name(scope, nodes->items[at].name);
        bool has_millis = false;
        for (const uint32_t end = nodes->items[at].end; at < end; at++)
            has_millis |= !strcmp(nodes->items[at].type, "TIMESTAMP in milliseconds");
        if (has_millis)
            ctd_sql_list_add(&columns,
                             "cast_to_type(%s, (SELECT %s FROM " CTD_COPY_INPUT " LIMIT 0)) AS %s",
                             name, ctd_copy_column(scope, order[i]), name);
        else
            ctd_sql_list_add(&columns, "%s", name);
    }
    return ctd_text_string(&columns);
}

/* The pin pairs by id, but the new rows go under the old ones by name. */
static void require_same_names(struct ctd_scope *scope, const struct ArrowSchema *existing,
                               const struct ArrowSchema *input)
{
    const bool is_struct = !strcmp(existing->format, "+s");
    for (int64_t i = 0; i < existing->n_children && i < input->n_children; i++) {
        const struct ArrowSchema *column = existing->children[i];
        const struct ArrowSchema *field = ctd_child_with_id(input, column);
        if (field && !ctd_equal_ignoring_case(field->name, column->name))
            ctd_scope_fail(scope, CTDC_FAILED,
                           "its column '%s' has the id of the field '%s'. Write the new rows to "
                           "another file",
                           column->name, field->name);
        if (field || !is_struct || !strcmp(column->name, input->children[i]->name))
            require_same_names(scope, column, field ? field : input->children[i]);
    }
}

uint64_t ctd_parquet_append(const struct ctd_parquet_writing *writing, struct ctd_engine *engine,
                            int old)
{
    struct ctd_scope *scope = writing->scope;
    struct ctd_arena *arena = &scope->arena;
    const ctdc_pin *pin = ctd_destination_pin(scope, writing->call->request);
    const struct ArrowSchema *existing =
        ctd_parquet_schema(engine, old, &(ctdc_request){.pin = pin, .schema = writing->schema});
    ctd_destination_check(scope, pin, existing);
    require_same_names(scope, existing, writing->schema);
    ctd_parquet_verify(engine, old);
    const int64_t *order = ctd_destination_order(scope, existing, writing->schema);
    const struct input input = input_of(writing, order);

    const char *path = ctd_duckdb_file(scope, old);
    const struct ctd_parquet_nodes nodes = ctd_parquet_nodes(engine, path);
    const char *options = options_like(engine, path, &nodes);
    const char *rows = ctd_format(
        arena, "read_parquet(%s)",
        ctd_duckdb_file(scope, ctd_parquet_disguised_copy(scope, old, old_nanos(scope, &nodes))));
    const char *all = ctd_format(arena, "SELECT %s FROM %s UNION ALL %s",
                                 old_columns(scope, &nodes, order), rows, input.query);

    /* A file with no rows shows which schema DuckDB would write. */
    (void)copy(writing, &input, ctd_format(arena, "%s LIMIT 0", all), options);
    const struct ctd_parquet_nodes written =
        ctd_parquet_nodes(engine, ctd_duckdb_file(scope, writing->descriptor));
    require_same_nodes(scope, &nodes, &written);
    const uint64_t before = ctd_engine_count(engine, rows);
    return copy(writing, &input, all, options) - before;
}
