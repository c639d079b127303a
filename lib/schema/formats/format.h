/* What a format of schemas provides. A new one is a reader or a writer here, and a row of
 * formats.c.
 */
#ifndef CTD_SCHEMA_FORMAT_H
#define CTD_SCHEMA_FORMAT_H

#include "schema/input/document.h"
#include "schema/model/spelled.h"

struct ctd_import_options {
    const char *root;   /* the name of the outermost type, or NULL */
    const char *prefix; /* goes before the name of every type; may be NULL */
};

struct ctd_reading {
    struct ctd_outcome *outcome;
    const struct ctd_import_options *options;
    const struct ctd_document *documents;
    uint32_t count;
    struct ctd_schema *schema; /* which the reader fills in, with pointers into the documents */
};

typedef bool ctd_format_detector(const json_t *json);

/* Returns the root. */
typedef struct ctd_node *ctd_format_reader(const struct ctd_reading *reading);

/* What it makes with jansson is in the outcome's arena, so no call fails and nothing is freed. */
typedef json_t *ctd_format_writer(const struct ctd_trail *root, struct ctd_node *type);

struct ctd_schema_format {
    const char *name;  /* as --to takes it */
    const char *title; /* as prose spells it */
    ctd_format_detector *detect;
    ctd_format_reader *read;
    ctd_format_writer *write; /* NULL if the format is only imported */
    bool takes_many_files;
};

ctd_format_detector ctd_is_avro, ctd_is_json_schema, ctd_is_spark, ctd_is_iceberg;
ctd_format_detector ctd_is_parquet_description, ctd_is_sample_description;
ctd_format_reader ctd_read_avro, ctd_read_json_schema, ctd_read_spark, ctd_read_iceberg;
ctd_format_reader ctd_read_columns;
ctd_format_writer ctd_write_avro, ctd_write_json_schema, ctd_write_spark;

#endif
