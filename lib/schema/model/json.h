/* What the readers and writers of JSON share, on top of jansson. */
#ifndef CTD_SCHEMA_JSON_H
#define CTD_SCHEMA_JSON_H

#include "schema/model/model.h"

#include <jansson.h>

/* The string under `key` of an object, else NULL. It lives as long as the object. */
const char *ctd_json_text(const json_t *object, const char *key);

/* Whether the string under `key` is `text`. */
bool ctd_json_says(const json_t *object, const char *key, const char *text);

/* The start of `value` as JSON, for a message. */
const char *ctd_json_excerpt(struct ctd_arena *arena, const json_t *value);

/* `value` as a name, or NULL after refusing. `what` is "a field", say. */
const char *ctd_json_name(const struct ctd_trail *trail, const json_t *value, const char *what);

/* The name in a type that is written `"name"` or `{"type": "name"}`, or NULL after refusing. */
const char *ctd_json_type_name(const struct ctd_trail *trail, const json_t *json);

/* Fills in a field from `json`, once it has its name. False after refusing. */
typedef bool ctd_field_reader(void *context, const struct ctd_trail *trail, const json_t *json,
                              struct ctd_schema_field *field);

/* Reads the "fields" of a record, which most formats write alike. False after refusing. */
bool ctd_json_fields(const struct ctd_trail *trail, const json_t *json, struct ctd_node *record,
                     ctd_field_reader *read_field, void *context);

/* `value`, unless it is NULL: then jansson is out of memory, and this does not return. */
json_t *ctd_json_made(struct ctd_arena *arena, json_t *value);

/* These take over `value`. They return false if it is NULL, so that a refusal passes up. */
bool ctd_json_set(struct ctd_arena *arena, json_t *object, const char *key, json_t *value);
bool ctd_json_append(struct ctd_arena *arena, json_t *array, json_t *value);

/* `value` if it is complete; otherwise frees it and returns NULL. */
json_t *ctd_json_finish(json_t *value, bool is_complete);

#endif
