/* The table of schema formats. A new format is a row of it, and a reader or writer in formats/. */
#ifndef CTD_SCHEMA_FORMATS_H
#define CTD_SCHEMA_FORMATS_H

#include "schema/formats/reading.h"

struct ctd_schema_format {
    const char *name;  /* as --to takes it */
    const char *title; /* as prose spells it */
    bool (*detect)(const json_t *json);
    ctd_format_reader *read;
    ctd_format_writer *write; /* NULL if the format is only imported */
    bool takes_many_files;
};

/* These two return NULL if there is none. */
const struct ctd_schema_format *ctd_schema_format_named(const char *name);
const struct ctd_schema_format *ctd_detect_schema_format(const json_t *json);

/* "'avro' or 'spark'", of the formats that can be written. */
const char *ctd_written_format_names(struct ctd_arena *arena);

#endif
