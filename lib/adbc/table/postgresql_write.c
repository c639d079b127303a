/* Writes a table of PostgreSQL. The rows go to a temporary table first, where the server checks
 * them against the real columns. The real table is not touched before the last row has come. */
#include "adbc/table/postgresql.h"

#include <string.h>

#define STAGE "ctdc staged rows"
#define STAGE_SQL "pg_temp.\"" STAGE "\""
#define ROW_SQL "\"ctdc row number\""
#define MOST_NAME_BYTES 63

/* The text of a value depends on these. */
#define GREETING                                                                                   \
    "SELECT set_config(name, value, false) FROM (VALUES ('client_encoding', 'UTF8'),"              \
    " ('TimeZone', 'UTC'), ('DateStyle', 'ISO'), ('standard_conforming_strings', 'on'),"           \
    " ('array_nulls', 'on'), ('client_min_messages', 'error')) AS settings(name, value)"

/* The tables outside its own partitions whose rows this transaction has changed through a foreign
 * key. A server that keeps no counts gives every table that might have been. */
#define CASCADED                                                                                   \
    "WITH RECURSIVE own(id) AS (SELECT CAST(CAST(%s AS regclass) AS oid)"                          \
    " UNION SELECT inhrelid FROM pg_inherits JOIN own ON inhparent = id) "                         \
    "SELECT CAST(CAST(conrelid AS regclass) AS text) FROM pg_constraint"                           \
    " WHERE contype = 'f' AND confdeltype IN ('c', 'n', 'd') AND conrelid <> confrelid"            \
    " AND conrelid NOT IN (SELECT id FROM own)"                                                    \
    " AND (confrelid IN (SELECT id FROM own) OR pg_stat_get_xact_tuples_deleted(confrelid) > 0)"   \
    " AND (current_setting('track_counts') = 'off' OR pg_stat_get_xact_tuples_deleted(conrelid)"   \
    " + pg_stat_get_xact_tuples_updated(conrelid) > 0) ORDER BY 1"

static struct ctd_pg_column new_column(struct ctd_scope *scope, const struct ArrowSchema *field)
{
    const struct ArrowSchema *leaf = ctd_pg_leaf(field);
    const struct ctd_pg_type *type = ctd_pg_type_storing(leaf->format);
    if (!type)
        ctd_scope_fail_at(
            scope, CTDC_INVALID, field->name, 0, "is %s, which PostgreSQL cannot hold",
            *leaf->format == 'e' ? "a 16-bit float" : "a struct, a map or a list of lists");
    if (strlen(field->name) > MOST_NAME_BYTES)
        ctd_scope_fail_at(scope, CTDC_INVALID, field->name, 0,
                          "has a name that PostgreSQL would cut to %d bytes", MOST_NAME_BYTES);
    struct ctd_pg_column column = {field->name, type->name, type->name, leaf == field ? "" : "[]"};
    struct ctd_cell_type cell = {0};
    if (!strcmp(leaf->format, "L"))
        column.declared = "numeric(20,0)";
    else if (ctd_cell_type_of(leaf->format, &cell) && cell.precision)
        column.declared = ctd_format(&scope->arena, "numeric(%u,%u)", cell.precision, cell.scale);
    return column;
}

/* The stage ends with the transaction, so a driver that commits of its own accord loses it. */
static void require_transaction(struct ctd_engine *engine)
{
    if (!ctd_engine_count(engine, "pg_class WHERE oid = to_regclass('" STAGE_SQL "')"))
        ctd_scope_fail(engine->scope, CTDC_FAILED,
                       "this version of the driver commits in the middle of a transaction, so a "
                       "failure could lose rows. Use another");
}

static uint64_t stage_rows(const struct ctd_ingestion *ingestion)
{
    struct ctd_engine *engine = ingestion->engine;
    struct ctd_scope *scope = engine->scope;
    struct ctd_text columns = {.arena = &scope->arena};
    ctd_sql_list_add(&columns, ROW_SQL " bigint GENERATED ALWAYS AS IDENTITY");
    for (int64_t i = 0; i < ingestion->schema->n_children; i++) {
        const struct ArrowSchema *field = ingestion->schema->children[i];
        ctd_sql_list_add(&columns, "%s %s", ctd_sql_name(scope, field->name),
                         ctd_pg_type_storing(ctd_pg_format(field->format))->name);
    }
    ctd_engine_execute(engine, "CREATE TABLE " STAGE_SQL " (%s) ON COMMIT DROP",
                       ctd_text_string(&columns));
    require_transaction(engine);
    return ctd_ingest(&(struct ctd_ingestion){.engine = engine,
                                              .schema_name = "pg_temp",
                                              .table_name = STAGE,
                                              .relation = STAGE_SQL,
                                              .exists = true,
                                              .schema = ingestion->schema,
                                              .input = ingestion->input,
                                              .adapt = ctd_pg_adapt,
                                              .adapted_format = ctd_pg_format});
}

/* These spell a value in their own way, but it stays the same value. */
static bool respells(const char *type)
{
    return !strcmp(type, "jsonb") || !strcmp(type, "uuid");
}

/* The server rounds to a column's precision, and a string may come back as another. */
static void check_values(struct ctd_engine *engine, const struct ArrowSchema *field,
                         const struct ctd_pg_column *column)
{
    struct ctd_scope *scope = engine->scope;
    const struct ctd_pg_column lossless = new_column(scope, field);
    if (!strcmp(column->declared, lossless.declared) || respells(column->type))
        return;
    const char *name = ctd_sql_name(scope, field->name);
    const char *exact = ctd_format(&scope->arena, "%s%s", lossless.type, column->brackets);
    const struct ctd_grid first =
        ctd_engine_grid(engine,
                        "SELECT CAST(min(" ROW_SQL ") AS text) FROM " STAGE_SQL
                        " WHERE CAST(CAST(%s AS %s%s) AS %s) <> CAST(%s AS %s)",
                        name, column->declared, column->brackets, exact, name, exact);
    const char *digits = first.rows[0][0];
    uint64_t row;
    if (ctd_read_number(&digits, &row))
        ctd_scope_fail_at(scope, CTDC_BAD_VALUE, field->name, row,
                          "has a value that its column of %s%s would change", column->declared,
                          column->brackets);
}

static void refuse_cascade(const struct ctd_table *table)
{
    struct ctd_scope *scope = table->engine->scope;
    const struct ctd_grid others =
        ctd_engine_grid(table->engine, CASCADED, ctd_sql_string(scope, table->relation));
    if (others.count)
        ctd_scope_fail(scope, CTDC_FAILED,
                       "to overwrite it would also delete or change rows of %s, through the ON "
                       "DELETE of a foreign key",
                       others.rows[0][0]);
}

/* DELETE would pass over the rows that a policy hides, and report success. */
static void refuse_hidden_rows(const struct ctd_table *table)
{
    struct ctd_scope *scope = table->engine->scope;
    if (ctd_engine_count(table->engine,
                         ctd_format(&scope->arena, "(SELECT WHERE row_security_active(%s)) AS t",
                                    ctd_sql_string(scope, table->relation))))
        ctd_scope_fail(scope, CTDC_FAILED,
                       "row-level security may hide some of its rows from this role, and an "
                       "overwrite would keep those. Append, or use a role that bypasses it");
}

static uint64_t write_rows(const struct ctd_table *table, struct ctd_ingestion *ingestion)
{
    struct ctd_engine *engine = table->engine;
    struct ctd_scope *scope = engine->scope;
    const struct ArrowSchema *schema = ingestion->schema;
    struct ctd_text definitions = {.arena = &scope->arena};
    struct ctd_pg_column *made = ctd_alloc(&scope->arena, (size_t)schema->n_children, sizeof *made);
    for (int64_t i = 0; i < schema->n_children; i++) {
        made[i] = new_column(scope, schema->children[i]);
        ctd_sql_list_add(&definitions, "%s %s%s", ctd_sql_name(scope, made[i].name),
                         made[i].declared, made[i].brackets);
    }
    const struct ctd_pg_column *columns = ingestion->exists ? ctd_pg_columns(table) : made;
    if (ingestion->empties)
        refuse_hidden_rows(table);
    const uint64_t rows = stage_rows(ingestion);
    require_transaction(engine);

    struct ctd_text values = {.arena = &scope->arena};
    for (int64_t i = 0; i < schema->n_children; i++) {
        const struct ArrowSchema *field =
            schema->children[ingestion->order ? ingestion->order[i] : i];
        check_values(engine, field, &columns[i]);
        ctd_sql_list_add(&values, "CAST(%s AS %s%s)", ctd_sql_name(scope, field->name),
                         columns[i].type, columns[i].brackets);
    }
    if (!ingestion->exists)
        ctd_engine_execute(engine, "CREATE TABLE %s (%s)", table->relation,
                           ctd_text_string(&definitions));
    const uint64_t before = ctd_ingest_make_room(ingestion);
    if (ingestion->empties)
        refuse_cascade(table);
    ctd_engine_execute(engine, "INSERT INTO %s OVERRIDING SYSTEM VALUE SELECT %s FROM " STAGE_SQL,
                       table->relation, ctd_text_string(&values));
    ctd_ingest_require_kept(ingestion, before, rows);
    return rows;
}

const struct ctd_dialect ctd_postgresql_dialect = {"PostgreSQL", GREETING, ctd_pg_plan, write_rows};
