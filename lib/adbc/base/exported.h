/* Copies of Arrow's structs, their metadata, and handing them to a consumer. */
#ifndef CTD_ADBC_EXPORTED_H
#define CTD_ADBC_EXPORTED_H

#include "adbc/base/arrays.h"
#include "adbc/base/scope.h"

/* Every node must be the scope's own. A consumer may move children out and release them in any
 * order, so the scope is freed with the last. Nothing may fail in the scope afterwards. */
void ctd_hand_over_array(struct ctd_scope *scope, struct ArrowArray *root,
                         struct ArrowArray *output);

/* Copies of the nodes, to change or to hand over. An array's copy shares the buffers, and any
 * dictionary. */
struct ArrowSchema *ctd_schema_copy(struct ctd_arena *arena, const struct ArrowSchema *schema);
struct ArrowArray *ctd_array_copy(struct ctd_scope *scope, const struct ArrowArray *array);

/* Fills in `output` with a copy that depends on nothing else. */
ctdc_status ctd_schema_export(const struct ArrowSchema *schema, struct ArrowSchema *output,
                              ctdc_report **report);

/* Metadata with one pair. */
const char *ctd_metadata(struct ctd_arena *arena, const char *key, const char *value);

/* `metadata` may be NULL. */
const char *ctd_metadata_copy(struct ctd_arena *arena, const char *metadata);

/* Its start is NULL if the field has no such key. */
struct ctd_chars ctd_metadata_value(const struct ArrowSchema *field, const char *key);

/* The metadata that says that each value of a field is the text of some JSON. */
const char *ctd_json_text_metadata(struct ctd_arena *arena);
bool ctd_is_json_text(const struct ArrowSchema *field);

#endif
