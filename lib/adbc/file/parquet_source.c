/* Reads Parquet, whose own names and types are pinned. DuckDB hides two things about them, which
 * the file's metadata shows: it renames duplicate columns, and cuts UTC nanoseconds. */
#include "adbc/file/file.h"

#include "adbc/engine/duckdb.h"
#include "adbc/engine/engine_message.h"

#include <string.h>

enum {
    NAME,
    CHILD_COUNT,
    LOSES_DIGITS
};

/* Moves past one node of the flattened schema and all below it. True if any loses digits. */
static bool skip_subtree(const struct ctd_grid *nodes, uint32_t *at)
{
    bool loses_digits = false;
    for (uint64_t open = 1; open && *at < nodes->count; open--) {
        const char **node = nodes->rows[(*at)++];
        const char *digits = node[CHILD_COUNT];
        uint64_t children;
        if (ctd_read_number(&digits, &children))
            open += children;
        loses_digits |= !strcmp(node[LOSES_DIGITS], "true");
    }
    return loses_digits;
}

/* A view that borrows from `schema`. */
static const struct ArrowSchema *
with_names(struct ctd_scope *scope, const struct ArrowSchema *schema, const char *const *names)
{
    const size_t count = (size_t)schema->n_children;
    struct ArrowSchema *nodes = ctd_alloc(&scope->arena, count + 1, sizeof *nodes);
    struct ArrowSchema *root = &nodes[count];
    *root = *schema;
    root->children = ctd_alloc(&scope->arena, count, sizeof(struct ArrowSchema *));
    for (size_t i = 0; i < count; i++) {
        nodes[i] = *schema->children[i];
        nodes[i].name = names[i];
        root->children[i] = &nodes[i];
    }
    return root;
}

static const char *select_all(const struct ctd_file *file)
{
    return ctd_format(&file->scope->arena, "SELECT * FROM read_parquet(%s)", file->sql_path);
}

const struct ArrowSchema *ctd_parquet_schema(const struct ctd_file *file,
                                             const ctdc_request *request)
{
    struct ctd_scope *scope = file->scope;
    const struct ArrowSchema *schema = ctd_engine_describe(
        file->engine, ctd_format(&scope->arena, "%s LIMIT 0", select_all(file)));
    if (!schema)
        ctd_engine_fail(scope, file->engine->error.message);
    const struct ctd_grid nodes = ctd_engine_grid(
        file->engine,
        ctd_format(&scope->arena,
                   "SELECT name, CAST(num_children AS VARCHAR), CAST(logical_type LIKE "
                   "'%%isAdjustedToUTC=1%%NanoSeconds%%' AS VARCHAR) FROM parquet_schema(%s)",
                   file->sql_path));

    const uint32_t count = (uint32_t)schema->n_children;
    const char **names = ctd_alloc(&scope->arena, count, sizeof *names);
    bool *loses_digits = ctd_alloc(&scope->arena, count, sizeof *loses_digits);
    for (uint32_t i = 0, at = 1; i < count && at < nodes.count; i++) {
        names[i] = nodes.rows[at][NAME];
        loses_digits[i] = skip_subtree(&nodes, &at);
    }
    struct ctd_text_column real = {0};
    ctd_column_init_struct(scope, &real, names, count);
    const struct ArrowSchema **fields = ctd_column_pair(scope, &real, request);
    for (uint32_t i = 0; i < count; i++)
        if (fields[i] && loses_digits[i])
            ctd_duckdb_refuse_nanoseconds(scope, fields[i]->name);
    return with_names(scope, schema, names);
}

struct ctd_result_plan ctd_parquet_plan(const struct ctd_file *file, const ctdc_request *request)
{
    /* Only a no is reported here, as the pipeline pins the stream and gives any warnings. */
    const struct ArrowSchema *schema = ctd_parquet_schema(file, request);
    if (ctdc_pin_check(request->pin, schema, NULL) != CTDC_OK)
        ctd_scope_require(file->scope, ctdc_pin_check(request->pin, schema, file->scope->report));
    return (struct ctd_result_plan){.engine = file->engine, .sql = select_all(file)};
}
