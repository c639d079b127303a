/* A row of text as it was read, in a JSON object, for when it has been rejected. */
#ifndef CTD_ADBC_ROW_TEXT_H
#define CTD_ADBC_ROW_TEXT_H

#include "adbc/text/column.h"

/* Of any batch. */
const char *ctd_row_text(struct ctd_scope *scope, const struct ArrowSchema *schema,
                         const struct ArrowArray *batch, int64_t index);

/* Of a batch that ctd_typed_batch takes. */
const char *ctd_cells_text(struct ctd_scope *scope, const struct ctd_text_column *root,
                           const struct ArrowArray *batch, int64_t index);

/* Of a line that is no row: {"line": "..."}. */
const char *ctd_line_text(struct ctd_scope *scope, struct ctd_chars line);

/* Of a JSON object: the same on one line, and with no control characters. */
const char *ctd_object_text(struct ctd_scope *scope, struct ctd_chars object);

#endif
