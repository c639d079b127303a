/* Reads the stream that a sink or a step is given. */
#ifndef CTD_ADBC_UPSTREAM_H
#define CTD_ADBC_UPSTREAM_H

#include "adbc/base/arrays.h"
#include "adbc/base/scope.h"

/* If the stream fails, so does the scope, but it adds no finding: the pipeline has the cause. */
const struct ArrowSchema *ctd_upstream_schema(struct ctd_scope *scope,
                                              struct ArrowArrayStream *input);

/* False at the end. */
bool ctd_upstream_next(struct ctd_scope *scope, struct ArrowArrayStream *input,
                       struct ArrowArray *batch);

#endif
