/* What reading and writing share. Rows move in blocks, a column at a time, and nothing keeps track
 * of which row it is in. A block that fails moves again a row at a time, to name the row. */
#ifndef CTD_MOVEMENT_H
#define CTD_MOVEMENT_H

#include "arrow/schema/fields.h"
#include "core/base/text.h"

struct ctd_movement {
    struct ctd_checker *checker;
    bool *good; /* if not NULL, a bad value stops nothing, and this says which rows had none */
    const uint64_t *numbers; /* of the rows, if they are not simply counted */
    ctdc_report **report;
    uint64_t rows_before; /* in earlier batches */
    uint64_t row;         /* from 1, or 0 while a whole block moves */
    ctdc_status status;
};

/* Whether to look for more in a row where something has just failed. */
static inline bool ctd_goes_on(const struct ctd_movement *movement)
{
    return movement->good && movement->row && movement->status == CTDC_BAD_VALUE;
}

/* Both return false, for the caller to pass on. */
bool ctd_refuse_value(struct ctd_movement *movement, const struct ctd_field *field,
                      const char *format, ...) CTD_PRINTF(3, 4);
bool ctd_fail_value(struct ctd_movement *movement, ctdc_status status,
                    const struct ctd_field *field, const char *text);

/* Fails unless the caller's rows are the size of the shape. */
ctdc_status ctd_require_row_size(const struct ctd_field *root, size_t row_size,
                                 ctdc_report **report);

/* Refuses a decimal with too many digits, or a time that is not of one day. */
bool ctd_require_limit(struct ctd_movement *movement, const struct ctd_field *field,
                       struct ctd_int128 value);

#endif
