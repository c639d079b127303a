/* Tables among the DATA of the command line: DATABASE#TABLE, or DATABASE#SCHEMA.TABLE. */
#ifndef CLI_DATA_TABLES_H
#define CLI_DATA_TABLES_H

#include <ctdc/adbc.h>

/* False if `data` does not start as a database does, or is the name of a file. Fails if it names
 * no table, or is some other URI. */
bool table_of_argument(const char *data, ctdc_table *table);

/* What a report calls that table. It leaves out a URI, which may hold a password. */
const char *table_label(const char *data);

#endif
