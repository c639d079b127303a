/* Finds the JSON of a schema in a file. It may be all of the file, or lie in an *envelope*: a
 * registry's reply, a Delta log or an Avro container file. */
#ifndef CTD_SCHEMA_DOCUMENT_H
#define CTD_SCHEMA_DOCUMENT_H

#include "schema/model/json.h"

#include <string.h>

struct ctd_schema_file {
    const char *path;  /* as messages spell it */
    const char *name;  /* for a schema that has none of its own; may be NULL */
    const char *bytes; /* anything at all, with no terminator */
    size_t length;
};

struct ctd_document {
    const char *path;
    const char *name;
    json_t *json;
    json_t *envelope;   /* a registry's reply, or a Delta log's metadata; or NULL */
    const char *format; /* its name, if the envelope says; else NULL */
};

/* The caller frees the document's two values, even if this refuses. */
void ctd_open_document(struct ctd_outcome *outcome, const struct ctd_schema_file *file,
                       struct ctd_document *document);

#define CTD_CONTAINER_MAGIC "Obj\1"

/* Narrows the bytes of a file that starts with that to the text of its schema. False if the
 * header is cut short, is damaged, or has no schema. */
bool ctd_find_container_schema(const char **bytes, size_t *length);

/* Whether this part of a Delta log is sound, and leaves the schema as it was. */
bool ctd_keeps_delta_schema(struct ctd_arena *arena, const struct ctd_schema_file *file);

/* The entry of a registry's "references" that has this name, or NULL. */
const json_t *ctd_registry_reference(const struct ctd_document *document, const char *name);

/* The reply with the subject and version that such an entry states, or NULL. */
const struct ctd_document *ctd_referred_reply(const struct ctd_document *documents, uint32_t count,
                                              const json_t *reference);

/* Refuses a reply that is another version than the one that is referred to. */
void ctd_check_referred_versions(struct ctd_outcome *outcome, const struct ctd_document *documents,
                                 uint32_t count);

/* How to supply what `name` refers to, to follow a semicolon. */
const char *ctd_reference_advice(struct ctd_arena *arena, const struct ctd_document *document,
                                 const char *name);

#endif
