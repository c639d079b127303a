/* From the JSON of an outside schema to a header. No I/O, and no global state. */
#ifndef CLI_SCHEMA_IMPORT_H
#define CLI_SCHEMA_IMPORT_H

#include "schema/model/trail.h"

/* Any of these may be NULL. */
struct ctd_import_names {
    const char *root;     /* the outermost type's */
    const char *fallback; /* the same, but only for a schema that has no name */
    const char *prefix;   /* goes before the name of every type */
};

/* `bytes` may be anything, and needs no terminator. Sets the outcome's text or its error. */
void ctd_import(const char *bytes, size_t length, const struct ctd_import_names *names,
                struct ctd_outcome *outcome);

#endif
