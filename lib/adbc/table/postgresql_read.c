/* Reads a table of PostgreSQL under the types that it declares. */
#include "adbc/table/postgresql.h"

#include <string.h>

#define MOST_DECIMAL_DIGITS 38

/* NULL unless the column declares a precision and a scale that a decimal can have. */
static const char *decimal_format(struct ctd_scope *scope, const struct ctd_pg_column *column)
{
    const char *digits = column->declared + strlen(column->type);
    uint64_t precision;
    uint64_t scale;
    if (strcmp(column->type, "numeric") != 0 || *digits++ != '(' ||
        !ctd_read_number(&digits, &precision) || *digits++ != ',' ||
        !ctd_read_number(&digits, &scale) || precision > MOST_DECIMAL_DIGITS || scale > precision)
        return NULL;
    return ctd_format(&scope->arena, "d:%u,%u", (unsigned)precision, (unsigned)scale);
}

/* A column that ctdc would make for a field has the field's type, so that a struct reads the table
 * that it wrote. Each value is then checked. Any other column has its own type, for the pin. */
static const char *format_of(struct ctd_scope *scope, const struct ctd_pg_column *column,
                             const char *wanted)
{
    const struct ctd_pg_type *type = ctd_pg_type_named(column->type);
    const char *decimal = decimal_format(scope, column);
    if (decimal && strcmp(wanted, "L") != 0 && strcmp(wanted, "u") != 0)
        return decimal;
    if (!type)
        return "u";
    return type == ctd_pg_type_storing(wanted) && *wanted != 'w' ? wanted : type->format;
}

/* Returns the SQL type that the driver is asked for. */
static const char *type_leaf(struct ctd_scope *scope, struct ctd_data_column *leaf,
                             const struct ctd_pg_column *column, const struct ArrowSchema *field)
{
    const struct ctd_pg_type *type = ctd_pg_type_named(column->type);
    const char *format = format_of(scope, column, field ? ctd_pg_leaf(field)->format : "");
    if (type && type->is_plain && !strcmp(format, type->format)) {
        leaf->kind = CTD_COLUMN_AS_IS;
        leaf->type.format = format;
        return type->name;
    }
    const struct ArrowSchema as = {.format = format, .name = field ? field->name : column->name};
    ctd_column_init_leaf(scope, leaf, &as, "PostgreSQL");
    return "text";
}

/* The driver would run the rows of a matrix together. */
static void refuse_matrices(const struct ctd_table *table, const char *name, const char *path)
{
    struct ctd_scope *scope = table->engine->scope;
    if (ctd_engine_count(table->engine, ctd_format(&scope->arena, "%s WHERE array_ndims(%s) > 1",
                                                   table->relation, name)))
        ctd_scope_fail_at(scope, CTDC_BAD_VALUE, path, 0,
                          "has an array of more than one dimension");
}

struct ctd_result_plan ctd_pg_plan(const struct ctd_table *table, const ctdc_request *request)
{
    struct ctd_scope *scope = table->engine->scope;
    const struct ctd_pg_column *columns = ctd_pg_columns(table);
    const uint32_t count = (uint32_t)table->columns->n_children;
    struct ctd_data_column *root = ctd_column_add(scope, NULL, "");
    for (uint32_t i = 0; i < count; i++)
        ctd_column_add(scope, root, columns[i].name);
    const struct ArrowSchema **fields = ctd_column_pair(scope, root, request);

    struct ctd_text cells = {.arena = &scope->arena};
    for (uint32_t i = 0; i < count; i++) {
        struct ctd_data_column *leaf = ctd_subcolumn(root, i);
        const char *name = ctd_sql_name(scope, columns[i].name);
        const bool is_read = fields[i] || scope->reads_all;
        if (*columns[i].brackets) {
            ctd_column_nest(leaf, "+l");
            leaf = ctd_column_add(scope, leaf, "item");
            if (is_read && !table->is_sink)
                refuse_matrices(table, name, fields[i] ? fields[i]->name : columns[i].name);
        }
        ctd_sql_list_add(&cells, "CAST(%s AS %s%s)", is_read ? name : "NULL",
                         type_leaf(scope, leaf, &columns[i], fields[i]), columns[i].brackets);
    }
    const char *sql =
        ctd_format(&scope->arena, "SELECT %s FROM %s", ctd_text_string(&cells), table->relation);
    return (struct ctd_result_plan){table->engine, sql, root, .gives_text = true};
}
