/* Tight loops for the common kinds of column. */
#ifndef CTD_READ_RUNS_H
#define CTD_READ_RUNS_H

#include "arrow/rows/columns.h"
#include "arrow/rows/strands.h"

/* Structs or elements, which start zeroed. */
struct ctd_targets {
    char *first;
    size_t stride;
    size_t count;
};

/* Fills the field of each target, perhaps only when `strands` is flushed. False if it has no loop
 * for this column or meets a bad value, which leaves them to be read one by one. */
bool ctd_read_run(struct ctd_arena *arena, struct ctd_strands *strands,
                  const struct ctd_field *field, const struct ctd_column *column, int64_t index,
                  struct ctd_targets targets);

#endif
