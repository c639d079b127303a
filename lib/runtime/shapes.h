/* Opens the shapes and rules that callers pass in. */
#ifndef CTD_SHAPES_H
#define CTD_SHAPES_H

#include "core/rule/rule.h"
#include "core/shape/shape.h"

#include <ctdc/runtime.h>

/* Points `shape` at `table`, which lives in the arena and in the handle's blob. */
ctdc_status ctd_open_shape(struct ctd_arena *arena, const ctdc_shape *handle,
                           struct ctd_table *table, struct ctd_shape *shape, ctdc_report **report);

ctdc_status ctd_open_rule(struct ctd_arena *arena, const char *text, struct ctd_rule *rule,
                          ctdc_report **report);

#endif
