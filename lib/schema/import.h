/* From the files of an outside schema to a header. No I/O, and no global state. */
#ifndef CTD_SCHEMA_IMPORT_H
#define CTD_SCHEMA_IMPORT_H

#include "schema/input/document.h"

/* Any of these may be NULL. */
struct ctd_import_names {
    const char *root;   /* the outermost type's */
    const char *prefix; /* goes before the name of every type */
};

/* Sets the outcome's text or its error. There must be at least one file. */
void ctd_import(const struct ctd_schema_file *files, uint32_t count,
                const struct ctd_import_names *names, struct ctd_outcome *outcome);

#endif
