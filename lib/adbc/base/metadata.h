/* The metadata of an Arrow field: a count of pairs, and then each text after its length. */
#ifndef CTD_ADBC_METADATA_H
#define CTD_ADBC_METADATA_H

#include "adbc/base/arrays.h"

#define CTD_EXTENSION_KEY "ARROW:extension:name"
#define CTD_JSON_EXTENSION "arrow.json"

/* With one pair. */
const char *ctd_metadata(struct ctd_arena *arena, const char *key, const char *value);

/* `metadata` may be NULL. */
const char *ctd_metadata_copy(struct ctd_arena *arena, const char *metadata);

/* Its start is NULL if the field has no such key. */
struct ctd_chars ctd_metadata_value(const struct ArrowSchema *field, const char *key);

/* Whether each value of the field is the text of some JSON. */
bool ctd_is_json_text(const struct ArrowSchema *field);

#endif
