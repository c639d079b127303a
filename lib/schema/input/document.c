/* Takes a schema out of its envelope. */
#include "schema/input/document.h"

#include "schema/input/container.h"
#include "schema/input/json_text.h"

#include <limits.h>
#include <string.h>

/* The JSON in the string under `key`. */
static json_t *embedded_json(struct ctd_outcome *outcome, const json_t *holder, const char *key)
{
    const json_t *string = json_object_get(holder, key);
    if (!json_is_string(string))
        return ctd_fail_file(outcome, "\"%s\" must be a string of JSON", key);
    struct ctd_json_source source =
        ctd_start_json(outcome, json_string_value(string), json_string_length(string), key);
    return ctd_as_only_json(&source, ctd_next_json(&source));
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
static json_t *delta_schema(struct ctd_json_source *source, json_t *action)
{
    struct ctd_outcome *outcome = source->outcome;
    json_t *metadata = NULL;
    for (; action; action = ctd_has_more_json(source) ? ctd_next_json(source) : NULL) {
        if (json_object_get(action, "metaData")) {
            json_decref(metadata);
            metadata = json_incref(json_object_get(action, "metaData"));
        }
        json_decref(action);
    }
    if (!metadata)
        ctd_fail_file(outcome, "this Delta log has no metaData; give the table's folder");
    json_t *schema = outcome->error ? NULL : embedded_json(outcome, metadata, "schemaString");
    json_decref(metadata);
    return schema;
}

static bool is_reply(const json_t *value)
{
    return !json_object_get(value, "type") && !json_object_get(value, "format-version") &&
           !json_object_get(value, "$schema") &&
           (json_object_get(value, "schema") || json_object_get(value, "error_code"));
}

static json_t *registry_schema(struct ctd_outcome *outcome, struct ctd_document *document)
{
    const json_t *reply = document->reply;
    const char *type = ctd_json_text(reply, "schemaType");
    if (!json_object_get(reply, "schema"))
        return ctd_fail_file(outcome, "the registry replied with error %s: %s",
                             ctd_json_excerpt(outcome->arena, json_object_get(reply, "error_code")),
                             ctd_json_excerpt(outcome->arena, json_object_get(reply, "message")));
    if (type && strcmp(type, "AVRO") != 0 && strcmp(type, "JSON") != 0)
        return ctd_fail_file(
            outcome, "the registry's schema is %s, not AVRO or JSON%s", type,
            strcmp(type, "PROTOBUF") != 0 ? "" : "; check the struct that protobuf-c generates");
    document->format = type && !strcmp(type, "JSON") ? "json-schema" : "avro";
    return embedded_json(outcome, reply, "schema");
}

static json_t *find_schema(struct ctd_json_source *source, struct ctd_document *document)
{
    if (!ctd_has_more_json(source))
        return ctd_fail_file(source->outcome, "the input is empty");
    json_t *value = ctd_next_json(source);
    if (is_delta_action(value)) {
        document->format = "spark";
        return delta_schema(source, value);
    }
    value = ctd_as_only_json(source, value);
    if (!is_reply(value))
        return value;
    document->reply = value;
    return registry_schema(source->outcome, document);
}

static bool has_magic(const struct ctd_schema_file *file, const char *magic)
{
    return file->length >= strlen(magic) && !memcmp(file->bytes, magic, strlen(magic));
}

bool ctd_open_document(struct ctd_outcome *outcome, const struct ctd_schema_file *file,
                       struct ctd_document *document)
{
    const bool is_container = has_magic(file, CTD_CONTAINER_MAGIC);
    const char *bytes = file->bytes;
    size_t length = file->length;
    *document = (struct ctd_document){
        .path = file->path, .name = file->name, .format = is_container ? "avro" : NULL};
    outcome->path = file->path;
    if (is_container && !ctd_find_container_schema(&bytes, &length))
        return ctd_fail_file(outcome, "the header of this Avro container file is cut short or "
                                      "damaged, so it gives no schema");
    if (length > INT_MAX)
        return ctd_fail_file(outcome, "the input is larger than 2 GiB");
    struct ctd_json_source source =
        ctd_start_json(outcome, bytes, length, is_container ? "avro.schema" : NULL);
    document->json = find_schema(&source, document);
    return document->json != NULL;
}

bool ctd_keeps_delta_schema(struct ctd_arena *arena, const struct ctd_schema_file *file)
{
    struct ctd_outcome outcome = {.arena = arena, .path = file->path};
    bool keeps = file->length <= INT_MAX;
    struct ctd_json_source source =
        ctd_start_json(&outcome, file->bytes, keeps ? file->length : 0, NULL);
    while (keeps && ctd_has_more_json(&source)) {
        json_t *action = ctd_next_json(&source);
        keeps = json_is_object(action) && !json_object_get(action, "metaData");
        json_decref(action);
    }
    return keeps;
}

void ctd_close_document(struct ctd_document *document)
{
    json_decref(document->json);
    json_decref(document->reply);
}

const json_t *ctd_registry_reference(const struct ctd_document *document, const char *name)
{
    const json_t *references = json_object_get(document->reply, "references");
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
        if (same_member(reference, documents[i].reply, "subject") &&
            same_member(reference, documents[i].reply, "version"))
            return &documents[i];
    return NULL;
}

static bool has_version_of(struct ctd_outcome *outcome, const struct ctd_document *documents,
                           uint32_t count, const json_t *reference)
{
    const json_t *wanted = json_object_get(reference, "version");
    /* The registry takes -1 for the latest. */
    if (json_integer_value(wanted) < 1 || ctd_referred_reply(documents, count, reference))
        return true;
    for (uint32_t i = 0; i < count; i++) {
        const json_t *given = json_object_get(documents[i].reply, "version");
        if (given && same_member(reference, documents[i].reply, "subject"))
            return ctd_fail_file(
                outcome, "the schema refers to version %s of subject %s, but '%s' is version %s",
                ctd_json_excerpt(outcome->arena, wanted),
                ctd_json_excerpt(outcome->arena, json_object_get(reference, "subject")),
                documents[i].path, ctd_json_excerpt(outcome->arena, given));
    }
    return true;
}

bool ctd_have_referred_versions(struct ctd_outcome *outcome, const struct ctd_document *documents,
                                uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const json_t *references = json_object_get(documents[i].reply, "references");
        outcome->path = documents[i].path;
        for (size_t j = 0; j < json_array_size(references); j++)
            if (!has_version_of(outcome, documents, count, json_array_get(references, j)))
                return false;
    }
    return true;
}
