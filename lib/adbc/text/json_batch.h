/* Splits JSON objects into the cells of their columns. */
#ifndef CTD_ADBC_JSON_BATCH_H
#define CTD_ADBC_JSON_BATCH_H

#include "adbc/text/column.h"

/* `objects` has the text of each row. The result is what ctd_typed_batch takes. */
struct ArrowArray *ctd_json_batch(struct ctd_scope *scope, const struct ctd_text_column *root,
                                  struct ctd_chars *objects, int64_t count, uint64_t first_row);

/* The child of a struct that has this key, which is still in its quotes; or NULL. */
struct ctd_text_column *ctd_json_child(struct ctd_arena *arena,
                                       const struct ctd_text_column *column, struct ctd_chars key);

#endif
