/* PostgreSQL's types beside Arrow's, and the columns of a table as its catalog has them. */
#include "adbc/table/postgresql.h"

#include <string.h>

static const struct ctd_pg_type types[] = {
    {"boolean", "b", true, " b"},
    {"smallint", "s", true, " s c C"},
    {"integer", "i", true, " i S"},
    {"bigint", "l", true, " l I"},
    {"real", "f", true, " f"},
    {"double precision", "g", true, " g"},
    {"text", "u", true, " u"},
    {"character varying", "u", true, ""},
    {"bpchar", "u", true, ""},
    {"bytea", "z", true, " z w:"},
    {"numeric", "u", false, " d: L"},
    {"date", "tdD", false, " tdD"},
    {"time without time zone", "ttu", false, " ttm ttu"},
    {"timestamp without time zone", "tsu:", false, " tsm: tsu: tsn:"},
    {"timestamp with time zone", "tsu:UTC", false, " tsm:UTC tsu:UTC tsn:UTC"},
};

const struct ctd_pg_type *ctd_pg_type_named(const char *name)
{
    for (size_t i = 0; i < CTD_COUNT_OF(types); i++)
        if (!strcmp(types[i].name, name))
            return &types[i];
    return NULL;
}

const struct ctd_pg_type *ctd_pg_type_storing(const char *format)
{
    /* A decimal's digits and the length of bytes play no part. */
    const size_t length = *format == 'd' || *format == 'w' ? 2 : strlen(format);
    for (size_t i = 0; i < CTD_COUNT_OF(types); i++)
        for (const char *at = types[i].stores; *at++; at += strcspn(at, " "))
            if (strcspn(at, " ") == length && !strncmp(at, format, length))
                return &types[i];
    return NULL;
}

const struct ArrowSchema *ctd_pg_leaf(const struct ArrowSchema *field)
{
    const bool is_list = !strcmp(field->format, "+l") || !strncmp(field->format, "+w:", 3);
    return is_list ? field->children[0] : field;
}

#define COLUMNS                                                                                    \
    "WITH RECURSIVE steps(place, label, base, modifier, brackets) AS ("                            \
    " SELECT attnum, attname, atttypid, atttypmod, CAST('' AS text) FROM pg_attribute"             \
    " WHERE attrelid = CAST(%s AS regclass) AND attnum > 0 AND NOT attisdropped"                   \
    " UNION ALL"                                                                                   \
    " SELECT place, label, CASE typtype WHEN 'd' THEN typbasetype ELSE typelem END,"               \
    " greatest(modifier, typtypmod), CASE typtype WHEN 'd' THEN brackets ELSE '[]' END"            \
    " FROM steps JOIN pg_type ON pg_type.oid = base WHERE typtype = 'd' OR typcategory = 'A') "    \
    "SELECT CAST(label AS text), format_type(base, -1), format_type(base, modifier), brackets"     \
    " FROM steps JOIN pg_type ON pg_type.oid = base WHERE typtype <> 'd' AND typcategory <> 'A'"   \
    " ORDER BY place"

const struct ctd_pg_column *ctd_pg_columns(const struct ctd_table *table)
{
    struct ctd_scope *scope = table->engine->scope;
    const struct ctd_grid grid =
        ctd_engine_grid(table->engine, COLUMNS, ctd_sql_string(scope, table->relation));
    if (grid.count != table->columns->n_children)
        ctd_scope_fail(scope, CTDC_FAILED, "its columns changed during the run");
    struct ctd_pg_column *columns = ctd_alloc(&scope->arena, grid.count, sizeof *columns);
    for (uint32_t i = 0; i < grid.count; i++) {
        const char **row = grid.rows[i];
        columns[i] = (struct ctd_pg_column){row[0], row[1], row[2], row[3]};
    }
    return columns;
}
