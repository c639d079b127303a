/* Runs a COPY statement that reads an Arrow stream as it writes. */
#ifndef CTD_ADBC_COPY_H
#define CTD_ADBC_COPY_H

#include "adbc/base/scope.h"

/* In the statement, the stream is this relation, with columns named as ctd_copy_column says. */
#define CTD_COPY_INPUT "ctdc_input()"

const char *ctd_copy_column(struct ctd_scope *scope, int64_t index);

/* May refuse a part of a column before it is written. */
typedef void ctd_copy_check_fn(struct ctd_scope *scope, const struct ArrowSchema *field,
                               const struct ArrowArray *values, uint64_t first_row);

/* Returns how many rows the statement wrote. `input` is only read on the calling thread. `check`
 * may be NULL. */
uint64_t ctd_copy_stream(struct ctd_scope *scope, const char *sql, const struct ArrowSchema *schema,
                         struct ArrowArrayStream *input, ctd_copy_check_fn *check);

#endif
