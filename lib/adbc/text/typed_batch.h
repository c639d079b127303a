/* Turns an engine's batch of text into a batch of the columns' types. */
#ifndef CTD_ADBC_TYPED_BATCH_H
#define CTD_ADBC_TYPED_BATCH_H

#include "adbc/text/column.h"

/* Messages call its first row `first_row`. The result is in the scope, and points into `batch`. If
 * the scope goes on, a cell that is refused becomes a null. */
struct ArrowArray *ctd_typed_batch(struct ctd_scope *scope, const struct ctd_text_column *root,
                                   const struct ArrowArray *batch, uint64_t first_row);

#endif
