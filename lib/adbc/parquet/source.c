/* Reads Parquet under the file's own schema. DuckDB gives the shape of each column, and the file's
 * nodes give what DuckDB hides: names that it changes, ids, units of time, wide decimals and nulls.
 */
#include "adbc/parquet/parquet.h"

#include "adbc/engine/duckdb.h"
#include "adbc/parquet/bytes.h"
#include "adbc/text/new_arrays.h"

struct survey {
    struct ctd_scope *scope;
    struct ctd_parquet_nodes nodes;
    uint32_t next; /* the node after the last leaf that has been met */
    struct ctd_disguises disguises;
    struct ctd_data_column *root;
};

/* Gives a column the type of another, and reads it as it is. Other writers have no arrays of a
 * fixed length, so a column of nulls is given none. */
static void copy_type(struct ctd_scope *scope, struct ctd_data_column *column,
                      const struct ArrowSchema *type)
{
    column->kind = CTD_COLUMN_AS_IS;
    column->type.format = *type->format == 'w' ? "z" : type->format;
    if (*type->format == '+')
        ctd_column_nest(column, type->format[1] == 'w' ? "+l" : type->format);
    for (int64_t i = 0; i < type->n_children; i++) {
        struct ctd_data_column *child = ctd_column_add(scope, column, type->children[i]->name);
        child->type.flags = type->children[i]->flags;
        child->type.metadata = type->children[i]->metadata;
        copy_type(scope, child, type->children[i]);
    }
}

static struct ArrowArray *nulls(const struct ctd_batch_walk *walk,
                                const struct ctd_data_column *column,
                                const struct ArrowArray *given)
{
    return ctd_new_nulls(walk->scope, &column->type, given->length, &(const void *){NULL});
}

/* DuckDB gives other numbers than the file has. */
static struct ArrowArray *rounded(const struct ctd_batch_walk *walk,
                                  const struct ctd_data_column *column,
                                  const struct ArrowArray *given)
{
    (void)given;
    ctd_scope_fail_at(walk->scope, CTDC_INVALID, column->path, 0, "has more than 38 digits");
}

/* A time is read in the unit of its field. */
static void type_times(struct survey *survey, struct ctd_data_column *column,
                       const struct ctd_parquet_node *node, const struct ArrowSchema *field)
{
    const char *given = column->type.format;
    const char *wanted = field && !strncmp(field->format, given, 2) ? field->format : NULL;
    const bool is_utc = wanted && !node->has_zone ? strlen(wanted) > 4 : strlen(given) > 4;
    const unsigned digits = wanted ? ctd_time_digits(wanted) : node->digits;
    column->type.format =
        ctd_format(&survey->scope->arena, "%.2s%c%s%s", given, "mun"[digits / 3 - 1],
                   given[3] ? ":" : "", is_utc ? "UTC" : "");
    ctd_parquet_convert_times(column, node);
    if (node->digits > ctd_time_digits(given))
        survey->disguises.leaves[node->leaf] =
            node->is_int96 ? CTD_AS_TWELVE_BYTES : CTD_AS_LOCAL_NANOS;
}

static void survey_leaf(struct survey *survey, struct ctd_data_column *column,
                        const struct ArrowSchema *field)
{
    const struct ctd_parquet_node *node = &survey->nodes.items[survey->next];
    while (node->child_count)
        node++;
    survey->next = node->end;
    const char *given = column->type.format;
    if (node->is_null) {
        column->convert = nulls;
        copy_type(survey->scope, column, field ? field : &(struct ArrowSchema){.format = "n"});
    } else if (node->digits && (!strncmp(given, "ts", 2) || !strncmp(given, "tt", 2))) {
        type_times(survey, column, node, field);
    } else if (*node->decimal && *given == 'g') {
        column->convert = field || survey->scope->reads_all ? rounded : nulls;
        column->type.format = ctd_format(&survey->scope->arena, "d:%s,256", node->decimal);
    }
}

static void give_name(struct survey *survey, struct ArrowSchema *type,
                      const struct ctd_parquet_node *node)
{
    type->name = node->name;
    if (*node->id)
        type->metadata = ctd_metadata(&survey->scope->arena, CTDC_FIELD_ID_KEY_, node->id);
}

const struct ArrowSchema *ctd_child_with_id(const struct ArrowSchema *type,
                                            const struct ArrowSchema *like)
{
    const struct ctd_chars id = ctd_metadata_value(like, CTDC_FIELD_ID_KEY_);
    for (int64_t i = 0; id.start && i < type->n_children; i++) {
        const struct ctd_chars other = ctd_metadata_value(type->children[i], CTDC_FIELD_ID_KEY_);
        if (ctd_chars_length(other) == ctd_chars_length(id) &&
            !memcmp(other.start, id.start, ctd_chars_length(id)))
            return type->children[i];
    }
    return NULL;
}

static const struct ArrowSchema *child_named(const struct ArrowSchema *type, const char *name)
{
    for (int64_t i = 0; i < type->n_children; i++)
        if (ctd_equal_ignoring_case(type->children[i]->name, name))
            return type->children[i];
    return NULL;
}

/* A guess, since only the pin decides. A wrong one makes drift, and never a wrong value. */
static const struct ArrowSchema *inner_field(const struct ArrowSchema *type, int64_t index,
                                             const struct ArrowSchema *field)
{
    if (!field)
        return NULL;
    const struct ArrowSchema *namesake = ctd_child_with_id(field, type->children[index]);
    namesake = namesake ? namesake : child_named(field, type->children[index]->name);
    if (namesake || index >= field->n_children)
        return namesake;
    return child_named(type, field->children[index]->name) ? NULL : field->children[index];
}

/* Moves past the groups around a struct, and its own, to the node of its first member. */
static void enter_struct(struct survey *survey, const struct ArrowSchema *type)
{
    const struct ctd_parquet_node *nodes = survey->nodes.items;
    uint32_t at = survey->next;
    while (nodes[at].child_count && nodes[at + 1].child_count &&
           (nodes[at].is_wrapper || nodes[at].child_count != type->n_children ||
            (strcmp(nodes[at + 1].name, type->children[0]->name) != 0)))
        at++;
    survey->next = at + (nodes[at].child_count > 0);
}

static void survey_column(struct survey *survey, struct ctd_data_column *column,
                          const struct ArrowSchema *field, bool is_entry)
{
    struct ctd_arena *arena = &survey->scope->arena;
    const struct ArrowSchema *type = &column->type;
    if (!type->n_children) {
        survey_leaf(survey, column, field);
        return;
    }
    const bool is_struct = !strcmp(type->format, "+s");
    if (is_struct && !is_entry)
        enter_struct(survey, type);
    for (int64_t i = 0; i < type->n_children; i++) {
        struct ctd_data_column *child = ctd_subcolumn(column, i);
        /* DuckDB renames the later of two columns of one name. */
        if (is_struct && !is_entry)
            give_name(survey, &child->type, &survey->nodes.items[survey->next]);
        const struct ArrowSchema *inner = inner_field(type, i, field);
        child->path = is_struct
                          ? ctd_path_join(arena, column->path, (inner ? inner : &child->type)->name)
                          : ctd_format(arena, "%s[]", column->path);
        survey_column(survey, child, inner, !strcmp(type->format, "+m"));
    }
}

static uint32_t count_leaves(const struct ArrowSchema *type)
{
    uint32_t count = !type->n_children;
    for (int64_t i = 0; i < type->n_children; i++)
        count += count_leaves(type->children[i]);
    return count;
}

static void survey_top_column(struct survey *survey, uint32_t index, uint32_t node_index,
                              const struct ArrowSchema *field)
{
    struct ctd_data_column *column = ctd_subcolumn(survey->root, index);
    const struct ctd_parquet_node *node = &survey->nodes.items[node_index];
    const uint32_t leaves = survey->nodes.items[node->end - 1].leaf + 1 - node->leaf;
    column->path = field ? field->name : node->name;
    survey->next = node_index;
    const bool is_read = field || (survey->scope->reads_all && !ctd_is_pandas_index(node->name));
    /* They differ where DuckDB makes one value of a group, as it does of a VARIANT. */
    if (leaves == count_leaves(&column->type))
        survey_column(survey, column, field, false);
    else if (is_read)
        ctd_scope_fail_at(survey->scope, field ? CTDC_DRIFT : CTDC_FAILED, column->path, 0,
                          "is a group of a kind that no struct stands for");
    if (!is_read) {
        column->kind = CTD_COLUMN_UNREAD;
        memset(survey->disguises.leaves + node->leaf, 0, leaves * sizeof(enum ctd_disguise));
    }
}

/* DuckDB has no Arrow type for a VARIANT, so a null stands in for each column that holds one. Every
 * variant has a child called "metadata". */
static const char *describable_columns(struct ctd_engine *engine, const char *path,
                                       struct ctd_parquet_nodes nodes)
{
    struct ctd_text columns = {.arena = &engine->scope->arena};
    bool may_have_variant = false;
    for (uint32_t i = 0; i < nodes.count; i++)
        may_have_variant |= !strcmp(nodes.items[i].name, "metadata");
    if (!may_have_variant)
        return "*";
    const struct ctd_grid types =
        ctd_engine_grid(engine,
                        "SELECT if(regexp_matches(column_type, 'VARIANT($|[[,)])'), 'NULL', '') "
                        "FROM (DESCRIBE FROM read_parquet(%s))",
                        path);
    for (uint32_t i = 0; i < types.count; i++)
        ctd_sql_list_add(&columns, *types.rows[i][0] ? "NULL AS c%u" : "#%u", i + 1);
    return columns.bytes;
}

static struct survey *survey_file(struct ctd_engine *engine, int descriptor,
                                  const ctdc_request *request)
{
    struct ctd_scope *scope = engine->scope;
    struct ctd_arena *arena = &scope->arena;
    const char *path = ctd_duckdb_file(scope, descriptor);
    const struct ctd_parquet_nodes nodes = ctd_parquet_nodes(engine, path);
    const struct ArrowSchema *given =
        ctd_engine_describe(engine, ctd_format(arena, "SELECT %s FROM read_parquet(%s) LIMIT 0",
                                               describable_columns(engine, path, nodes), path));
    if (!given)
        ctd_engine_fail(scope, engine->error.message);
    struct survey *survey = ctd_alloc(arena, 1, sizeof *survey);
    const uint32_t count = (uint32_t)given->n_children;
    *survey =
        (struct survey){.scope = scope,
                        .nodes = nodes,
                        .disguises = {ctd_alloc(arena, nodes.leaf_count, sizeof(enum ctd_disguise)),
                                      nodes.leaf_count},
                        .root = ctd_column_add(scope, NULL, "")};
    copy_type(scope, survey->root, given);
    if (!nodes.count || nodes.items->child_count != count)
        ctd_scope_fail(scope, CTDC_FAILED, "changed while it was read");

    for (uint32_t i = 0, at = 1; i < count; i++, at = nodes.items[at].end)
        give_name(survey, survey->root->type.children[i], &nodes.items[at]);
    const struct ArrowSchema **fields =
        request ? ctd_column_pair(scope, survey->root, request) : NULL;
    for (uint32_t i = 0, at = 1; i < count; i++, at = nodes.items[at].end)
        survey_top_column(survey, i, at, fields ? fields[i] : NULL);
    return survey;
}

const struct ArrowSchema *ctd_parquet_schema(struct ctd_engine *engine, int descriptor,
                                             const ctdc_request *request)
{
    return &survey_file(engine, descriptor, request)->root->type;
}

bool ctd_is_pandas_index(const char *name)
{
    return !strncmp(name, "__index_level_", strlen("__index_level_"));
}

struct ctd_result_plan ctd_parquet_plan(struct ctd_engine *engine, int descriptor,
                                        const ctdc_request *request)
{
    struct ctd_scope *scope = engine->scope;
    struct survey *survey = survey_file(engine, descriptor, request);
    ctd_parquet_verify(engine, descriptor);
    struct ctd_data_column *root = survey->root;
    struct ctd_text selected = {.arena = &scope->arena};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < root->type.n_children; i++) {
        struct ctd_data_column *column = ctd_subcolumn(root, i);
        if (column->kind != CTD_COLUMN_UNREAD)
            ctd_sql_list_add(&selected, "#%u", i + 1);
        else if (ctd_is_pandas_index(column->type.name))
            continue;
        root->type.children[kept++] = &column->type;
    }
    root->type.n_children = kept;
    const char *path =
        ctd_duckdb_file(scope, ctd_parquet_disguised_copy(scope, descriptor, survey->disguises));
    return (struct ctd_result_plan){
        .engine = engine,
        .sql = ctd_format(&scope->arena, "SELECT %s FROM read_parquet(%s)",
                          selected.length ? ctd_text_string(&selected) : "1", path),
        .columns = root};
}
