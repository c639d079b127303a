/* Finds the schema in a file, which may be a registry's reply or a Delta log, and imports it. */
#include "schema/import.h"

#include "schema/formats/avro.h"
#include "schema/header.h"
#include "schema/model/quote.h"
#include "schema/formats/spark.h"

#include <limits.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

struct source {
    struct ctd_outcome *outcome;
    const char *bytes;
    size_t length;
    size_t position;
    const char *key; /* of the JSON string that holds these bytes; NULL for the file itself */
};

static void *fail(struct ctd_outcome *outcome, const char *message)
{
    outcome->error = ctd_printable(outcome->arena, message);
    return NULL;
}

/* `end` is just past the character at fault. */
static void *fail_at(const struct source *source, size_t end, const char *problem)
{
    struct ctd_outcome *outcome = source->outcome;
    size_t line = 1;
    size_t column = 0;
    for (size_t i = 0; i < end && i < source->length; i++) {
        line += source->bytes[i] == '\n';
        column = source->bytes[i] == '\n' ? 0 : column + !ctd_continues_character(source->bytes[i]);
    }
    column = column ? column : 1;
    if (source->key)
        return fail(outcome, ctd_format(outcome->arena, "line %zu, column %zu of \"%s\": %s", line,
                                        column, source->key, problem));
    outcome->line = line;
    outcome->column = column;
    return fail(outcome, problem);
}

static bool has_more(struct source *source)
{
    while (source->position < source->length && ctd_is_space(source->bytes[source->position]))
        source->position++;
    return source->position < source->length;
}

static const char *json_problem(struct ctd_arena *arena, const json_error_t *error)
{
    switch (json_error_code(error)) {
    case json_error_stack_overflow:
        return ctd_format(arena, "the schema is nested more than %d levels deep",
                          CTD_SCHEMA_MAX_DEPTH);
    case json_error_invalid_utf8:
        return "broken JSON: the text is not UTF-8";
    default:
        return ctd_format(arena, "broken JSON: %s", error->text);
    }
}

/* The next value, as a Delta log holds one on each line. Defaults of bytes may hold NUL. */
static json_t *next_value(struct source *source)
{
    const size_t flags =
        JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL;
    json_error_t error;
    json_t *value = json_loadb(source->bytes + source->position, source->length - source->position,
                               flags, &error);
    source->position += (size_t)error.position;
    return value ? value
                 : fail_at(source, source->position, json_problem(source->outcome->arena, &error));
}

static json_t *as_only_value(struct source *source, json_t *value)
{
    if (!value || !has_more(source))
        return value;
    json_decref(value);
    return fail_at(source, source->position + 1, "broken JSON: there is more after the schema");
}

/* The JSON in the string under `key`. */
static json_t *embedded_value(struct ctd_outcome *outcome, const json_t *holder, const char *key)
{
    const json_t *string = json_object_get(holder, key);
    struct source source = {outcome, json_string_value(string), json_string_length(string), 0, key};
    if (!source.bytes)
        return fail(outcome, ctd_format(outcome->arena, "\"%s\" must be a string of JSON", key));
    return as_only_value(&source, next_value(&source));
}

static bool is_delta_action(const json_t *value)
{
    static const char *const actions[] = {"add",      "cdc",      "commitInfo", "domainMetadata",
                                          "metaData", "protocol", "remove",     "txn"};
    for (size_t i = 0; i < CTD_COUNT_OF(actions); i++)
        if (json_is_object(json_object_get(value, actions[i])))
            return true;
    return false;
}

/* The last metaData is the current one, so the commits of a table may come joined together. */
static json_t *delta_schema(struct source *source, json_t *first)
{
    json_t *metadata = json_incref(json_object_get(first, "metaData"));
    json_t *schema = NULL;
    while (!source->outcome->error && has_more(source)) {
        json_t *action = next_value(source);
        if (json_object_get(action, "metaData")) {
            json_decref(metadata);
            metadata = json_incref(json_object_get(action, "metaData"));
        }
        json_decref(action);
    }
    if (!source->outcome->error)
        schema = metadata ? embedded_value(source->outcome, metadata, "schemaString")
                          : fail(source->outcome, "this Delta log has no metaData; give the latest "
                                                  "commit that has one, or all of them in order");
    json_decref(metadata);
    return schema;
}

static json_t *registry_schema(struct ctd_outcome *outcome, const json_t *reply)
{
    struct ctd_arena *arena = outcome->arena;
    const char *type = ctd_json_text(reply, "schemaType");
    if (!json_object_get(reply, "schema"))
        return fail(outcome,
                    ctd_format(arena, "the registry replied with error %s: %s",
                               ctd_json_excerpt(arena, json_object_get(reply, "error_code")),
                               ctd_json_excerpt(arena, json_object_get(reply, "message"))));
    if (type && strcmp(type, "AVRO") != 0)
        return fail(outcome, ctd_format(arena, "the registry's schema is %s, not AVRO%s", type,
                                        strcmp(type, "PROTOBUF") != 0
                                            ? ""
                                            : "; check the struct that protobuf-c generates"));
    return embedded_value(outcome, reply, "schema");
}

static json_t *find_schema(struct source *source, bool *is_spark)
{
    json_t *value = next_value(source);
    json_t *schema = NULL;
    if (!value)
        return NULL;
    if (!json_is_object(value) || json_object_get(value, "type")) {
        *is_spark = ctd_json_says(value, "type", "struct");
        return as_only_value(source, value);
    }
    *is_spark = is_delta_action(value);
    if (*is_spark) {
        schema = delta_schema(source, value);
    } else if (json_object_get(value, "schema") || json_object_get(value, "error_code")) {
        value = as_only_value(source, value);
        schema = value ? registry_schema(source->outcome, value) : NULL;
    } else {
        fail(source->outcome, "the JSON has no \"type\", \"schema\" or \"metaData\", so it is no "
                              "Avro or Spark schema, registry reply or Delta log");
    }
    json_decref(value);
    return schema;
}

static void write_header(const json_t *json, bool is_spark, const struct ctd_import_names *names,
                         struct ctd_outcome *outcome)
{
    const struct ctd_trail root = {.outcome = outcome};
    const char *spark_name = names->root ? names->root : names->fallback;
    struct ctd_schema schema;
    /* A fault in the schema says more than the lack of a name, so it comes first. */
    if (is_spark ? !ctd_read_spark(&root, json, spark_name ? spark_name : "row", &schema)
                 : !ctd_read_avro(&root, json, &schema))
        return;
    if (is_spark && !spark_name)
        fail(outcome, "a Spark schema has no name of its own; give it one with --name");
    else
        outcome->text = ctd_write_header(outcome->arena, &schema, names->root,
                                         names->prefix ? names->prefix : "");
}

void ctd_import(const char *bytes, size_t length, const struct ctd_import_names *names,
                struct ctd_outcome *outcome)
{
    const size_t mark = sizeof BYTE_ORDER_MARK - 1;
    const size_t start = length >= mark && !memcmp(bytes, BYTE_ORDER_MARK, mark) ? mark : 0;
    struct source source = {outcome, bytes + start, length - start, 0, NULL};
    bool is_spark = false;
    json_t *json = NULL;
    if (length > INT_MAX) /* jansson counts in ints */
        fail(outcome, "the input is larger than 2 GiB");
    else if (!has_more(&source))
        fail(outcome, "the input is empty");
    else
        json = find_schema(&source, &is_spark);
    if (json)
        write_header(json, is_spark, names, outcome);
    json_decref(json);
}
