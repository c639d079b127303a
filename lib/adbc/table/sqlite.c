/* Reads SQLite's tables as text, and checks the declared types of those that are written. */
#include "adbc/table/sqlite_values.h"

#include "adbc/base/sql.h"

#include <float.h>
#include <string.h>

static bool is_bytes(const char *format)
{
    return format[0] == 'z' || format[0] == 'w';
}

/* A cast may drop digits of a real, and quote() does not. */
static const char *as_text(struct ctd_scope *scope, const char *name)
{
    return ctd_format(&scope->arena,
                      "CASE typeof(%s) WHEN 'real' THEN replace(quote(%s), '9.0e+999', 'inf') "
                      "ELSE CAST(%s AS TEXT) END",
                      name, name, name);
}

/* For a column that feeds no field: the one type that holds all its values. */
static const struct ArrowSchema *type_held(const struct ctd_table *table, const char *name)
{
    struct ctd_arena *arena = &table->engine->scope->arena;
    const struct ctd_grid grid = ctd_engine_grid(
        table->engine,
        ctd_format(arena,
                   "SELECT CASE WHEN min(typeof(%s)) = 'blob' THEN 'z' WHEN max(typeof(%s)) = "
                   "'integer' THEN 'l' WHEN min(typeof(%s)) = 'real' AND max(typeof(%s)) = 'real' "
                   "THEN 'g' ELSE 'u' END FROM %s WHERE %s IS NOT NULL",
                   name, name, name, name, table->relation, name));
    struct ArrowSchema *type = ctd_alloc(arena, 1, sizeof *type);
    *type = (struct ArrowSchema){.format = grid.rows[0][0], .name = name};
    return type;
}

static struct ctd_result_plan plan_reading(const struct ctd_table *table,
                                           const ctdc_request *request)
{
    struct ctd_engine *engine = table->engine;
    struct ctd_scope *scope = engine->scope;
    const uint32_t count = (uint32_t)table->columns->n_children;
    const char **names = ctd_alloc(&scope->arena, count, sizeof *names);
    for (uint32_t i = 0; i < count; i++)
        names[i] = table->columns->children[i]->name;
    struct ctd_text_column *root = ctd_alloc(&scope->arena, 1, sizeof *root);
    ctd_column_init_struct(scope, root, names, count);
    const struct ArrowSchema **fields = ctd_column_pair(scope, root, request);

    /* A first row that has no nulls settles the driver's guess. */
    struct ctd_text first_row = {.arena = &scope->arena};
    struct ctd_text cells = {.arena = &scope->arena};
    for (uint32_t i = 0; i < count; i++) {
        if (!fields[i] && !scope->reads_all)
            continue;
        struct ctd_text_column *column = &root->children[i];
        const char *name = ctd_sql_name(scope, names[i]);
        const struct ArrowSchema *field = fields[i] ? fields[i] : type_held(table, name);
        if (is_bytes(field->format)) {
            column->kind = CTD_COLUMN_AS_IS;
            column->format = "z";
            ctd_sql_list_add(&first_row, "x''");
            ctd_sql_list_add(&cells, "CAST(%s AS BLOB)", name);
        } else {
            ctd_column_init_leaf(scope, column, field, "SQLite");
            ctd_sql_list_add(&first_row, "''");
            ctd_sql_list_add(&cells, "%s", as_text(scope, name));
        }
    }
    const char *sql = ctd_format(&scope->arena, "SELECT %s UNION ALL SELECT %s FROM %s",
                                 cells.length ? ctd_text_string(&first_row) : "''",
                                 cells.length ? ctd_text_string(&cells) : "''", table->relation);
    return (struct ctd_result_plan){engine, sql, root, .skips_first_row = true};
}

enum affinity {
    AFFINITY_NONE,
    AFFINITY_TEXT,
    AFFINITY_REAL,
    AFFINITY_NUMERIC
};

/* SQLite's rules, in their order. INTEGER stores values as NUMERIC does. */
static enum affinity affinity_of(const char *declared)
{
    static const struct {
        const char *part;
        enum affinity affinity;
    } rules[] = {
        {"INT", AFFINITY_NUMERIC}, {"CHAR", AFFINITY_TEXT}, {"CLOB", AFFINITY_TEXT},
        {"TEXT", AFFINITY_TEXT},   {"BLOB", AFFINITY_NONE}, {"REAL", AFFINITY_REAL},
        {"FLOA", AFFINITY_REAL},   {"DOUB", AFFINITY_REAL},
    };
    for (size_t i = 0; i < CTD_COUNT_OF(rules); i++)
        if (strstr(declared, rules[i].part))
            return rules[i].affinity;
    return *declared ? AFFINITY_NUMERIC : AFFINITY_NONE;
}

static bool keeps_values(enum affinity affinity, const char *format)
{
    struct ctd_cell_type cell;
    if (affinity == AFFINITY_NONE || is_bytes(format))
        return true;
    if (!ctd_cell_type_of(format, &cell))
        return affinity == AFFINITY_TEXT;
    if (cell.parse == ctd_parse_real)
        return affinity != AFFINITY_TEXT;
    if (cell.parse == ctd_parse_integer)
        return affinity != AFFINITY_REAL || cell.width < sizeof(double);
    return affinity == AFFINITY_TEXT || cell.precision <= DBL_DIG;
}

/* The declared type of a column may change the values that it is given. */
static void check_affinities(const struct ctd_ingestion *ingestion)
{
    struct ctd_scope *scope = ingestion->engine->scope;
    const struct ctd_grid columns = ctd_engine_grid(
        ingestion->engine,
        ctd_format(&scope->arena, "SELECT name, upper(type) FROM pragma_table_info(%s)",
                   ctd_sql_string(scope, ingestion->table_name)));
    for (int64_t f = 0; f < ingestion->schema->n_children; f++) {
        const struct ArrowSchema *field = ingestion->schema->children[f];
        for (uint32_t i = 0; i < columns.count; i++) {
            const char *declared = columns.rows[i][1];
            if (ctd_equal_ignoring_case(columns.rows[i][0], field->name) &&
                !keeps_values(affinity_of(declared), field->format))
                ctd_scope_fail_at(scope, CTDC_DRIFT, field->name, 0,
                                  "is declared %s, so SQLite would change its values", declared);
        }
    }
}

static uint64_t write_rows(const struct ctd_table *table, struct ctd_ingestion *ingestion)
{
    ctd_table_require_file(table, "SELECT file FROM pragma_database_list WHERE name = 'main'");
    if (ingestion->exists)
        check_affinities(ingestion);
    ingestion->adapt = ctd_sqlite_adapt;
    ingestion->adapted_format = ctd_sqlite_format;
    return ctd_ingest(ingestion);
}

const struct ctd_dialect ctd_sqlite_dialect = {"SQLite", .plan = plan_reading, .write = write_rows};
