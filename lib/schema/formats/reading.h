/* What the reader and the writer of every format are given. */
#ifndef CTD_SCHEMA_READING_H
#define CTD_SCHEMA_READING_H

#include "schema/input/document.h"

struct ctd_reading {
    struct ctd_outcome *outcome;
    const struct ctd_document *documents;
    uint32_t count;
    struct ctd_schema *schema; /* which the reader fills in, with pointers into the documents */
};

/* Returns the root, or NULL after refusing. `name` is what the user gave, or NULL. */
typedef struct ctd_node *ctd_format_reader(const struct ctd_reading *reading, const char *name);

/* NULL after refusing. */
typedef json_t *ctd_format_writer(const struct ctd_trail *root, struct ctd_node *type);

#endif
