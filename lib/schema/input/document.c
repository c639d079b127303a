/* Takes a schema out of its envelope. */
#include "schema/input/document.h"

#include "schema/input/json_text.h"

#include <string.h>

/* The schema is the JSON in the envelope's string under `key`. */
static void open_envelope(struct ctd_outcome *outcome, struct ctd_document *document,
                          const char *key)
{
    const json_t *string = json_object_get(document->envelope, key);
    if (!json_is_string(string))
        ctd_fail_file(outcome, "\"%s\" must be a string of JSON", key);
    struct ctd_json_source source =
        ctd_start_json(outcome, json_string_value(string), json_string_length(string), key);
    ctd_next_json(&source, &document->json);
    ctd_end_json(&source);
}

static bool is_delta_action(const json_t *value)
{
    static const char *const actions[] = {"add",
                                          "cdc",
                                          "checkpointMetadata",
                                          "commitInfo",
                                          "domainMetadata",
                                          "metaData",
                                          "protocol",
                                          "remove",
                                          "sidecar",
                                          "txn"};
    for (size_t i = 0; i < CTD_COUNT_OF(actions) && json_object_size(value) == 1; i++)
        if (json_is_object(json_object_get(value, actions[i])))
            return true;
    return false;
}

/* The last metaData is the current one, so the commits of a table may come joined together. */
static void find_delta_schema(struct ctd_json_source *source, struct ctd_document *document)
{
    for (;; ctd_next_json(source, &document->json)) {
        if (json_object_get(document->json, "metaData")) {
            json_decref(document->envelope);
            document->envelope = json_incref(json_object_get(document->json, "metaData"));
        }
        if (!ctd_has_more_json(source))
            break;
    }
    if (!document->envelope)
        ctd_fail_file(source->outcome, "this Delta log has no metaData; give the table's folder");
    document->format = "spark";
    open_envelope(source->outcome, document, "schemaString");
}

static bool is_reply(const json_t *value)
{
    return !json_object_get(value, "type") && !json_object_get(value, "format-version") &&
           !json_object_get(value, "$schema") &&
           (json_object_get(value, "schema") || json_object_get(value, "error_code"));
}

static void find_registry_schema(struct ctd_outcome *outcome, struct ctd_document *document)
{
    const json_t *reply = document->envelope = json_incref(document->json);
    const char *type = ctd_json_text(reply, "schemaType");
    if (!json_object_get(reply, "schema"))
        ctd_fail_file(outcome, "the registry replied with error %s: %s",
                      ctd_json_excerpt(outcome->arena, json_object_get(reply, "error_code")),
                      ctd_json_excerpt(outcome->arena, json_object_get(reply, "message")));
    if (type && strcmp(type, "AVRO") != 0 && strcmp(type, "JSON") != 0)
        ctd_fail_file(
            outcome, "the registry's schema is %s, not AVRO or JSON%s", type,
            strcmp(type, "PROTOBUF") != 0 ? "" : "; check the struct that protobuf-c generates");
    document->format = type && !strcmp(type, "JSON") ? "json-schema" : "avro";
    open_envelope(outcome, document, "schema");
}

void ctd_open_document(struct ctd_outcome *outcome, const struct ctd_schema_file *file,
                       struct ctd_document *document)
{
    const char *bytes = file->bytes;
    size_t length = file->length;
    const bool is_container = ctd_has_start(bytes, length, CTD_CONTAINER_MAGIC);
    *document = (struct ctd_document){
        .path = file->path, .name = file->name, .format = is_container ? "avro" : NULL};
    outcome->path = file->path;
    if (is_container && !ctd_find_container_schema(&bytes, &length))
        ctd_fail_file(outcome, "the header of this Avro container file is cut short or "
                               "damaged, so it gives no schema");
    struct ctd_json_source source =
        ctd_start_json(outcome, bytes, length, is_container ? "avro.schema" : NULL);
    if (!ctd_has_more_json(&source))
        ctd_fail_file(outcome, "the input is empty");
    ctd_next_json(&source, &document->json);
    if (is_delta_action(document->json)) {
        find_delta_schema(&source, document);
        return;
    }
    ctd_end_json(&source);
    if (is_reply(document->json))
        find_registry_schema(outcome, document);
}

bool ctd_keeps_delta_schema(struct ctd_arena *arena, const struct ctd_schema_file *file)
{
    struct ctd_outcome outcome = {.arena = arena, .path = file->path};
    if (setjmp(outcome.escape))
        return false;
    struct ctd_json_source source = ctd_start_json(&outcome, file->bytes, file->length, NULL);
    json_t *action = NULL;
    bool keeps = true;
    while (keeps && ctd_has_more_json(&source)) {
        ctd_next_json(&source, &action);
        keeps = json_is_object(action) && !json_object_get(action, "metaData");
    }
    json_decref(action);
    return keeps;
}

const json_t *ctd_registry_reference(const struct ctd_document *document, const char *name)
{
    const json_t *references = json_object_get(document->envelope, "references");
    for (size_t i = 0; i < json_array_size(references); i++)
        if (ctd_json_says(json_array_get(references, i), "name", name))
            return json_array_get(references, i);
    return NULL;
}

const char *ctd_reference_advice(struct ctd_arena *arena, const struct ctd_document *document,
                                 const char *name)
{
    const json_t *reference = ctd_registry_reference(document, name);
    if (!json_object_get(reference, "subject") || !json_object_get(reference, "version"))
        return "if another file defines it, give that file too";
    return ctd_format(
        arena, "save the registry's reply for subject %s, version %s, and give that file too",
        ctd_json_excerpt(arena, json_object_get(reference, "subject")),
        ctd_json_excerpt(arena, json_object_get(reference, "version")));
}

static bool same_member(const json_t *left, const json_t *right, const char *key)
{
    return json_equal(json_object_get(left, key), json_object_get(right, key));
}

const struct ctd_document *ctd_referred_reply(const struct ctd_document *documents, uint32_t count,
                                              const json_t *reference)
{
    for (uint32_t i = 0; i < count; i++)
        if (same_member(reference, documents[i].envelope, "subject") &&
            same_member(reference, documents[i].envelope, "version"))
            return &documents[i];
    return NULL;
}

static void check_version(struct ctd_outcome *outcome, const struct ctd_document *documents,
                          uint32_t count, const json_t *reference)
{
    const json_t *wanted = json_object_get(reference, "version");
    /* The registry takes -1 for the latest. */
    if (json_integer_value(wanted) < 1 || ctd_referred_reply(documents, count, reference))
        return;
    for (uint32_t i = 0; i < count; i++) {
        const json_t *given = json_object_get(documents[i].envelope, "version");
        if (given && same_member(reference, documents[i].envelope, "subject"))
            ctd_fail_file(outcome,
                          "the schema refers to version %s of subject %s, but '%s' is version %s",
                          ctd_json_excerpt(outcome->arena, wanted),
                          ctd_json_excerpt(outcome->arena, json_object_get(reference, "subject")),
                          documents[i].path, ctd_json_excerpt(outcome->arena, given));
    }
}

void ctd_check_referred_versions(struct ctd_outcome *outcome, const struct ctd_document *documents,
                                 uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const json_t *references = json_object_get(documents[i].envelope, "references");
        outcome->path = documents[i].path;
        for (size_t j = 0; j < json_array_size(references); j++)
            check_version(outcome, documents, count, json_array_get(references, j));
    }
}
