/* Opens the files, has their format read them, and writes the header. */
#include "schema/import.h"

#include "schema/formats.h"
#include "schema/header.h"

static const struct ctd_schema_format *format_of(const struct ctd_document *document)
{
    return document->format ? ctd_schema_format_named(document->format)
                            : ctd_detect_schema_format(document->json);
}

/* NULL after refusing. */
static const struct ctd_schema_format *open_all(const struct ctd_schema_file *files, uint32_t count,
                                                struct ctd_document *documents,
                                                struct ctd_outcome *outcome)
{
    const struct ctd_schema_format *first = NULL;
    for (uint32_t i = 0; i < count; i++) {
        if (!ctd_open_document(outcome, &files[i], &documents[i]))
            return NULL;
        const struct ctd_schema_format *format = format_of(&documents[i]);
        if (!format)
            return ctd_fail_file(outcome, "the JSON has no \"type\", \"schema\" or \"metaData\", "
                                          "so it is no schema that ctdc knows");
        if (first && format != first)
            return ctd_fail_file(outcome, "this is %s, but '%s' is %s; import each on its own",
                                 format->title, files->path, first->title);
        if (first && !format->takes_many_files)
            return ctd_fail_file(outcome,
                                 "%s schemas do not refer to each other; import each on its own",
                                 format->title);
        first = format;
    }
    if (!ctd_have_referred_versions(outcome, documents, count))
        return NULL;
    outcome->path = files->path;
    return first;
}

void ctd_import(const struct ctd_schema_file *files, uint32_t count,
                const struct ctd_import_names *names, struct ctd_outcome *outcome)
{
    struct ctd_document *documents = ctd_alloc(outcome->arena, count, sizeof *documents);
    const struct ctd_schema_format *format = open_all(files, count, documents, outcome);
    struct ctd_schema schema = {.format = format ? format->title : NULL};
    if (format)
        schema.root =
            format->read(&(struct ctd_reading){outcome, documents, count, &schema}, names->root);
    /* A fault in the schema says more than the lack of a name, so it comes first. */
    if (schema.root && schema.root->name == ctd_no_name)
        ctd_fail_file(outcome, "this %s schema has no name of its own; give it one with --name",
                      schema.format);
    if (!outcome->error)
        outcome->text = ctd_write_header(outcome->arena, &schema, names->root,
                                         names->prefix ? names->prefix : "");
    for (uint32_t i = 0; i < count; i++)
        ctd_close_document(&documents[i]);
}
