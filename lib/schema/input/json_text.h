/* Parses JSON, which may have comments, and says where it is broken. */
#ifndef CTD_SCHEMA_JSON_TEXT_H
#define CTD_SCHEMA_JSON_TEXT_H

#include "schema/model/json.h"

struct ctd_json_source {
    struct ctd_outcome *outcome;
    const char *original;
    const char *bytes; /* the same, with spaces for its comments */
    size_t length;
    size_t position;
    const char *key; /* under which an envelope holds this text; NULL for the file itself */
};

/* `length` is at most INT_MAX, as jansson counts in ints. */
struct ctd_json_source ctd_start_json(struct ctd_outcome *outcome, const char *bytes, size_t length,
                                      const char *key);

bool ctd_has_more_json(struct ctd_json_source *text);

/* These return NULL after setting the outcome's error. */
json_t *ctd_next_json(struct ctd_json_source *text);

/* `value`, which may be NULL, if nothing follows it. Otherwise this frees it. */
json_t *ctd_as_only_json(struct ctd_json_source *text, json_t *value);

#endif
