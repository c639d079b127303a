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

/* Whether some bytes, which need no terminator, have this start. */
bool ctd_has_start(const char *bytes, size_t length, const char *start);

struct ctd_json_source ctd_start_json(struct ctd_outcome *outcome, const char *bytes, size_t length,
                                      const char *key);

bool ctd_has_more_json(struct ctd_json_source *text);

/* Frees `*value`, which may be NULL, and puts the next there. */
void ctd_next_json(struct ctd_json_source *text, json_t **value);

/* Refuses if more follows. */
void ctd_end_json(struct ctd_json_source *text);

#endif
