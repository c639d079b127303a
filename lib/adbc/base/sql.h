/* Names and text as parts of an SQL statement, in which they stay data. */
#ifndef CTD_ADBC_SQL_H
#define CTD_ADBC_SQL_H

#include "adbc/base/scope.h"

const char *ctd_sql_name(struct ctd_scope *scope, const char *name);
const char *ctd_sql_string(struct ctd_scope *scope, const char *text);

/* Adds an item to a list whose items are separated by commas. */
void ctd_sql_list_add(struct ctd_text *list, const char *format, ...) CTD_PRINTF(2, 3);

#endif
