/* Opens the files, has their format read them, and writes the header. */
#include "schema/schema.h"

#include "schema/header.h"

static const struct ctd_schema_format *format_of(const struct ctd_document *document)
{
    return document->format ? ctd_schema_format_named(document->format)
                            : ctd_detect_schema_format(document->json);
}

/* A file that is only {"type": "string"} suits more than one format, so it goes with the others. */
static bool is_nameless(const json_t *json)
{
    return (json_is_object(json) || json_is_boolean(json)) && !json_object_get(json, "name") &&
           !json_object_get(json, "protocol") && !json_object_get(json, "fields");
}

static const struct ctd_schema_format *open_all(const struct ctd_schema_file *files, uint32_t count,
                                                struct ctd_document *documents,
                                                struct ctd_outcome *outcome)
{
    const struct ctd_schema_format *first = NULL;
    const char *first_path = NULL;
    for (uint32_t i = 0; i < count; i++) {
        ctd_open_document(outcome, &files[i], &documents[i]);
        const struct ctd_schema_format *format = format_of(&documents[i]);
        if (format && (!first || format < first)) {
            first = format;
            first_path = files[i].path;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        const struct ctd_schema_format *format = format_of(&documents[i]);
        outcome->path = files[i].path;
        if (first && is_nameless(documents[i].json))
            format = first;
        if (!first || !format)
            ctd_fail_file(outcome, "the JSON has no \"type\", \"schema\" or \"metaData\", "
                                   "so it is no schema that ctdc knows");
        if (format != first)
            ctd_fail_file(
                outcome, "this %s schema cannot go with the %s schema '%s'; import each on its own",
                format->title, first->title, first_path);
        if (i && !first->takes_many_files)
            ctd_fail_file(outcome, "%s schemas do not refer to each other; import each on its own",
                          first->title);
    }
    ctd_check_referred_versions(outcome, documents, count);
    outcome->path = files->path;
    return first;
}

static const char *header_of(const struct ctd_schema_format *format,
                             const struct ctd_reading *reading)
{
    const struct ctd_import_options *options = reading->options;
    struct ctd_schema *schema = reading->schema;
    schema->format = format->title;
    schema->root = format->read(reading);
    /* A fault in the schema says more than the lack of a name, so it comes first. */
    if (schema->root->name == ctd_no_name)
        ctd_fail_file(reading->outcome,
                      "this %s schema has no name of its own; give it one with --name",
                      schema->format);
    return ctd_write_header(reading->outcome->arena, schema, options->root,
                            options->prefix ? options->prefix : "");
}

void ctd_import(const struct ctd_schema_file *files, uint32_t count,
                const struct ctd_import_options *options, struct ctd_outcome *outcome)
{
    struct ctd_document *documents = ctd_alloc(outcome->arena, count, sizeof *documents);
    const struct ctd_reading reading = {outcome, options, documents, count,
                                        &(struct ctd_schema){0}};
    if (!setjmp(outcome->escape))
        outcome->text = header_of(open_all(files, count, documents, outcome), &reading);
    for (uint32_t i = 0; i < count; i++) {
        json_decref(documents[i].json);
        json_decref(documents[i].envelope);
    }
}
