/* Reads a stream on a thread of its own. Its work is done by whoever fetches, even in DuckDB, so a
 * pipeline would otherwise read and write by turns. */
#ifndef CTD_ADBC_READ_AHEAD_H
#define CTD_ADBC_READ_AHEAD_H

#include "adbc/base/scope.h"

/* The result has only get_next and get_last_error, and lasts as long as the scope, which must
 * already own `source`. Nothing else may use `source` or its connection afterwards. */
struct ArrowArrayStream *ctd_read_ahead(struct ctd_scope *scope, struct ArrowArrayStream *source);

#endif
