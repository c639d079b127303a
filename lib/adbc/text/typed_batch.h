/* Turns an engine's batch of text into a batch of the columns' types. */
#ifndef CTD_ADBC_TYPED_BATCH_H
#define CTD_ADBC_TYPED_BATCH_H

#include "adbc/text/column.h"

/* Leaves out the first `skipped` rows. Messages call the row after them `first_row`. The result is
 * in the scope, and points into `batch`. */
struct ArrowArray *ctd_typed_batch(struct ctd_scope *scope, const struct ctd_text_column *root,
                                   const struct ArrowArray *batch, int64_t skipped,
                                   uint64_t first_row);

#endif
