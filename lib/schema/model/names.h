/* Identifiers for the names in a schema. */
#ifndef CTD_SCHEMA_NAMES_H
#define CTD_SCHEMA_NAMES_H

#include "core/base/map.h"

/* Letters, digits and underscores in ASCII, and no digit first: a name in both C and Avro. */
bool ctd_is_plain_name(const char *name);

/* Whether `symbol` can end an enumerator. Those have no CTDC_NAME, so other scripts must do. */
bool ctd_can_end_identifier(const char *symbol);

/* Whether C, C++, their common headers or ctdc may give this name a meaning of their own. */
bool ctd_is_reserved_name(const char *name);

/* A plain name of bounded length that resembles `text`, or `fallback` if nothing of it is left. */
const char *ctd_plain_name(struct ctd_arena *arena, const char *text, const char *fallback);

/* The same, and not reserved. */
const char *ctd_c_name(struct ctd_arena *arena, const char *text, const char *fallback);

/* From a file's name. NULL where that says nothing: a Delta commit's is a number, as is a pipe's.
 */
const char *ctd_name_from_path(struct ctd_arena *arena, const char *path);

/* Takes `name` in `scope`, or returns false if it is taken. */
bool ctd_claim_name(struct ctd_map *scope, const char *name);

/* Takes and returns the first of `stem`, `stem_2`, `stem_3`... that is free. */
const char *ctd_claim_fresh_name(struct ctd_map *scope, const char *stem);

#endif
