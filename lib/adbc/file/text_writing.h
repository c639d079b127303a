/* Has DuckDB write CSV or JSON, and guards the values whose text it would get wrong. */
#ifndef CTD_ADBC_TEXT_WRITING_H
#define CTD_ADBC_TEXT_WRITING_H

#include "adbc/base/scope.h"

/* The SQL expression for the column at `index` of the input. */
const char *ctd_written_column(struct ctd_scope *scope, const struct ArrowSchema *schema,
                               int64_t index, bool is_json);

/* As ctd_copy_stream, for a statement that selects those expressions. */
uint64_t ctd_write_text(struct ctd_scope *scope, const char *sql, const struct ArrowSchema *schema,
                        struct ArrowArrayStream *input);

#endif
