/* Reads an engine's stream on a thread of its own. DuckDB does most of a streamed query's work on
 * the thread that fetches, so a pipeline would otherwise read and write by turns. */
#ifndef CTD_ADBC_READ_AHEAD_H
#define CTD_ADBC_READ_AHEAD_H

#include "adbc/base/scope.h"

/* The result has only get_next and get_last_error, and lasts as long as the scope, which must
 * already own `source`. Nothing else may use `source` or its connection afterwards. */
struct ArrowArrayStream *ctd_read_ahead(struct ctd_scope *scope, struct ArrowArrayStream *source);

#endif
