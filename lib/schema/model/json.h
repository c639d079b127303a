/* What the readers and writers of JSON share, on top of jansson: names, fields and defaults. */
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

/* `value` as a name. `what` is "a field", say. */
const char *ctd_json_name(const struct ctd_trail *trail, const json_t *value, const char *what);

/* The name in a type that is written `"name"` or `{"type": "name"}`. */
const char *ctd_json_type_name(const struct ctd_trail *trail, const json_t *json);

/* Fills in a field from `json`, once it has its name. */
typedef void ctd_field_reader(void *context, const struct ctd_trail *trail, const json_t *json,
                              struct ctd_schema_field *field);

/* Reads the "fields" of a record, which most formats write alike. */
void ctd_json_fields(const struct ctd_trail *trail, const json_t *json, struct ctd_node *record,
                     ctd_field_reader *read_field, void *context);

/* A string for a writer. `what` is "a name", say. */
json_t *ctd_json_string(const struct ctd_trail *trail, const char *text, const char *what);

enum ctd_default_verdict {
    CTD_DEFAULT_KEPT,
    CTD_DEFAULT_HAS_NO_CONSTANT, /* valid, but beyond CTDC_DEFAULT */
    CTD_DEFAULT_INVALID,
};

enum ctd_default_verdict ctd_keep_default(struct ctd_schema_field *field,
                                          enum ctd_default_kind kind, const char *text);

/* Gives `field`, which has its type, the default `value`. A logical type takes its stored count. */
enum ctd_default_verdict ctd_read_default(struct ctd_arena *arena, const json_t *value,
                                          struct ctd_schema_field *field);

/* The same, but a date or a time is as ISO 8601 writes it, a decimal has its point, and so may an
 * integer. */
enum ctd_default_verdict ctd_read_spelled_default(struct ctd_arena *arena, const json_t *value,
                                                  struct ctd_schema_field *field);

/* Warns of a default that was not kept, or refuses it. */
void ctd_settle_default(const struct ctd_trail *trail, enum ctd_default_verdict verdict,
                        const json_t *value, struct ctd_schema_field *field);

/* The reverse of ctd_read_default. NULL if JSON cannot hold it. */
json_t *ctd_write_default(const struct ctd_schema_field *field);

#endif
