/* What SQLite needs beyond other databases. Its columns have no fixed type, so its driver guesses
 * one from the first rows; and it changes a value to suit the column's declared type. */
#include "adbc/table/table.h"

#include "adbc/text/spelled.h"

#include <float.h>
#include <math.h>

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
        "SELECT CASE WHEN min(typeof(%s)) = 'blob' THEN 'z' WHEN max(typeof(%s)) = "
        "'integer' THEN 'l' WHEN min(typeof(%s)) = 'real' AND max(typeof(%s)) = 'real' "
        "THEN 'g' ELSE 'u' END FROM %s WHERE %s IS NOT NULL",
        name, name, name, name, table->relation, name);
    struct ArrowSchema *type = ctd_alloc(arena, 1, sizeof *type);
    *type = (struct ArrowSchema){.format = grid.rows[0][0], .name = name};
    return type;
}

static struct ctd_result_plan plan_reading(const struct ctd_table *table,
                                           const ctdc_request *request)
{
    struct ctd_engine *engine = table->engine;
    struct ctd_scope *scope = engine->scope;
    struct ctd_data_column *root = ctd_column_add(scope, NULL, "");
    for (int64_t i = 0; i < table->columns->n_children; i++)
        ctd_column_add(scope, root, table->columns->children[i]->name);
    const struct ArrowSchema **fields = ctd_column_pair(scope, root, request);

    /* A first row that has no nulls settles the driver's guess. */
    struct ctd_text first_row = {.arena = &scope->arena};
    struct ctd_text cells = {.arena = &scope->arena};
    for (int64_t i = 0; i < root->type.n_children; i++) {
        if (!fields[i] && !scope->reads_all)
            continue;
        struct ctd_data_column *column = ctd_subcolumn(root, i);
        const char *name = ctd_sql_name(scope, column->type.name);
        const struct ArrowSchema *field = fields[i] ? fields[i] : type_held(table, name);
        if (is_bytes(field->format)) {
            column->kind = CTD_COLUMN_AS_IS;
            column->type.format = "z";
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
    return (struct ctd_result_plan){engine, sql, root, .gives_text = true, .skips_first_row = true};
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
    const struct ctd_grid columns =
        ctd_engine_grid(ingestion->engine, "SELECT name, upper(type) FROM pragma_table_info(%s)",
                        ctd_sql_string(scope, ingestion->table_name));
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

/* Dates, times and decimals are stored as text. The driver refuses some, and writes a wrong date
 * for any day after January 2038. */
static const char *stored_format(const char *format)
{
    return format[0] == 't' || format[0] == 'd' ? "u" : format;
}

static const char *loss_of(const struct ctd_cell_type *cell, const char *value)
{
    if (cell->parse == ctd_parse_real &&
        isnan(cell->width == sizeof(float) ? *(const float *)value : *(const double *)value))
        return "is NaN, which SQLite would store as NULL";
    if (*cell->format == 'L' && *(const uint64_t *)value > INT64_MAX)
        return "is too large for SQLite, whose integers are int64";
    return NULL;
}

static struct ArrowArray adapt(struct ctd_scope *scope, const struct ArrowSchema *field,
                               const struct ArrowArray *values, uint64_t first_row)
{
    struct ctd_cell_type cell;
    if (!ctd_cell_type_of(field->format, &cell) || !strcmp(field->format, "b"))
        return *values;
    if (stored_format(field->format) != field->format)
        return ctd_spelled_column(scope, field->name, values, first_row, ctd_spell_value, &cell);
    for (int64_t i = 0; i < values->length; i++) {
        const char *loss =
            ctd_is_null_at(values, i) ? NULL : loss_of(&cell, ctd_value_at(values, &cell, i));
        if (loss)
            ctd_scope_fail_at(scope, CTDC_BAD_VALUE, field->name, first_row + (uint64_t)i, "%s",
                              loss);
    }
    return *values;
}

static uint64_t write_rows(const struct ctd_table *table, struct ctd_ingestion *ingestion)
{
    ctd_table_require_file(table, "SELECT file FROM pragma_database_list WHERE name = 'main'");
    if (ingestion->exists)
        check_affinities(ingestion);
    ingestion->adapt = adapt;
    ingestion->adapted_format = stored_format;
    return ctd_ingest(ingestion);
}

const struct ctd_dialect ctd_sqlite_dialect = {"SQLite", .plan = plan_reading, .write = write_rows};
