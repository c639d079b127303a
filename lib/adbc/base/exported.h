/* Hands a tree of Arrow structs, and the scope that holds it, to a consumer. */
#ifndef CTD_ADBC_EXPORTED_H
#define CTD_ADBC_EXPORTED_H

#include "adbc/base/scope.h"

/* Every node must be the scope's own. A consumer may move children out and release them in any
 * order, so the scope is freed with the last. Nothing may fail in the scope afterwards. */
void ctd_hand_over_schema(struct ctd_scope *scope, struct ArrowSchema *root,
                          struct ArrowSchema *output);
void ctd_hand_over_array(struct ctd_scope *scope, struct ArrowArray *root,
                         struct ArrowArray *output);

/* Copies of the nodes, to change or to hand over. An array's copy shares the buffers. Neither
 * follows a dictionary. */
struct ArrowSchema *ctd_schema_copy(struct ctd_arena *arena, const struct ArrowSchema *schema);
struct ArrowArray *ctd_array_copy(struct ctd_scope *scope, const struct ArrowArray *array);

/* Fills in `output` with a copy that depends on nothing else. */
ctdc_status ctd_schema_export(const struct ArrowSchema *schema, struct ArrowSchema *output,
                              ctdc_report **report);

#endif
