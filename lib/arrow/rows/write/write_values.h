/* Copies values from fields into arrays. */
#ifndef CTD_WRITE_VALUES_H
#define CTD_WRITE_VALUES_H

#include "arrow/rows/movement.h"
#include "arrow/rows/write/write_runs.h"

/* Appends the field of each source to the array. */
bool ctd_write_values(struct ctd_movement *movement, const struct ctd_field *field,
                      struct ArrowArray *array, struct ctd_sources sources);

#endif
