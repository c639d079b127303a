/* What the JSON sink does to values that a JSON number cannot hold. */
#ifndef CTD_ADBC_JSON_SINK_H
#define CTD_ADBC_JSON_SINK_H

#include "adbc/base/scope.h"

/* The SQL expression `value`, of the type `field`, with strings in place of NaN, infinities and
 * decimals that are too wide for a double, however deep they lie. */
const char *ctd_json_safe_value(struct ctd_scope *scope, const struct ArrowSchema *field,
                                const char *value);

#endif
