/* Copies values from columns into fields. */
#ifndef CTD_READ_VALUES_H
#define CTD_READ_VALUES_H

#include "arrow/rows/movement.h"
#include "arrow/rows/read/read_runs.h"

struct ctd_reading {
    struct ctd_movement movement;
    struct ctd_arena *arena; /* for what the rows point to */
};

/* Fills the field of each target, from the column's values at `index` and after. */
bool ctd_read_values(struct ctd_reading *reading, const struct ctd_field *field,
                     const struct ctd_column *column, int64_t index, struct ctd_targets targets);

#endif
