/* What PostgreSQL needs beyond other databases. Versions of its driver change decimals, unsigned
 * integers, times and the nulls of arrays, and none checks a value against its column. So the
 * driver only carries the types that it cannot get wrong, and the rest travels as text. */
#ifndef CTD_ADBC_POSTGRESQL_H
#define CTD_ADBC_POSTGRESQL_H

#include "adbc/table/table.h"

struct ctd_pg_type {
    const char *name;   /* as the server spells it, with no length or precision */
    const char *format; /* of the Arrow type that has the same values */
    bool is_plain;      /* the driver carries it as it is */
    const char *stores; /* the formats that a new column of it is made for, each after a space */
};

/* NULL for a type that ctdc knows only as text, such as an enum. */
const struct ctd_pg_type *ctd_pg_type_named(const char *name);

/* The type of a new column for values of this Arrow format; NULL if there is none. */
const struct ctd_pg_type *ctd_pg_type_storing(const char *format);

/* With any domain replaced by its base type. */
struct ctd_pg_column {
    const char *name;
    const char *type;     /* of its values, or of the elements of its arrays: "numeric" */
    const char *declared; /* the same with any length or precision: "numeric(10,2)" */
    const char *brackets; /* "[]" for arrays, or "" */
};

/* As many as `table->columns` has, in the same order. */
const struct ctd_pg_column *ctd_pg_columns(const struct ctd_table *table);

/* The element of a field that is a list or an array, or else the field itself. */
const struct ArrowSchema *ctd_pg_leaf(const struct ArrowSchema *field);

struct ctd_result_plan ctd_pg_plan(const struct ctd_table *table, const ctdc_request *request);

/* How a column travels to the server. */
const char *ctd_pg_format(const char *format);
ctd_adapt_fn ctd_pg_adapt;

#endif
