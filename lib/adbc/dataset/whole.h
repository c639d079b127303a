/* Whole rows: the values of a struct's fields, and after them what feeds no field, at any depth.
 * The rows of several sources get one schema, which has the columns of them all. */
#ifndef CTD_ADBC_WHOLE_H
#define CTD_ADBC_WHOLE_H

#include "adbc/base/scope.h"

#include <ctdc/adbc.h>

struct ctd_whole;

/* For rows that will be written in `format`. A column that this cannot hold, or that has several
 * types, becomes the text of JSON. The request's pin and schema must last as long as the arena. */
struct ctd_whole *ctd_whole_new(struct ctd_arena *arena, const ctdc_request *request,
                                ctdc_format format);

/* Takes in the columns of a source that has passed the pin. The next batches are that source's,
 * and `given` must last as long. */
void ctd_whole_meet(struct ctd_scope *scope, struct ctd_whole *whole,
                    const struct ArrowSchema *given);

/* After this, no source may bring anything new. */
const struct ArrowSchema *ctd_whole_schema(struct ctd_whole *whole);

/* `batch` has the fields of some rows of `given`, and `rows` says which. It is made whole. */
void ctd_whole_complete(struct ctd_scope *scope, const struct ctd_whole *whole,
                        const struct ArrowArray *given, const int64_t *rows,
                        struct ArrowArray *batch);

#endif
