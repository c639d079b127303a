/* What the parts of a reader share, and what a pipeline asks of one. */
#ifndef CTD_READER_H
#define CTD_READER_H

#include "arrow/rows/columns.h"
#include "arrow/rows/movement.h"
#include "arrow/rows/strands.h"
#include "core/rule/rule.h"

/* Structs or elements, which start zeroed. */
struct ctd_targets {
    char *first;
    size_t stride;
    size_t count;
};

/* A tight loop that fills the field of each target, perhaps only when `strands` is flushed. False
 * if there is none for this column or meets a bad value, which leaves them to be read one by one.
 */
bool ctd_read_run(struct ctd_arena *arena, struct ctd_strands *strands,
                  const struct ctd_field *field, const struct ctd_column *column, int64_t index,
                  struct ctd_targets targets);

struct ctd_reading {
    struct ctd_movement movement;
    struct ctd_arena *arena; /* for what the rows point to */
};

/* Fills the field of each target, from the column's values at `index` and after. */
bool ctd_read_values(struct ctd_reading *reading, const struct ctd_field *field,
                     const struct ctd_column *column, int64_t index, struct ctd_targets targets);

/* Sets `paired` in each enum of the tree. A field's own symbols serve for the rest, unless
 * `is_checked`: the compiler has then compared the two enums, and no other symbol is right. */
void ctd_pair_symbols(struct ctd_field *field, const struct ctd_table *data,
                      const struct ctd_rule *rule, bool is_checked);

/* NULL if the symbol means none. */
static inline const struct ctd_member *ctd_enumerator_meant(const struct ctd_field *field,
                                                            const char *symbol, size_t length)
{
    const struct ctd_member *paired =
        field->paired.count ? ctd_map_get(&field->paired, symbol, length) : NULL;
    return paired ? paired : ctd_map_get(&field->enumerators, symbol, length);
}

/* As ctdc_reader_new, for batches that a flow wrote from rows of `written`, which may be NULL. */
ctdc_status ctd_reader_new(const ctdc_pin *pin, const struct ArrowSchema *schema,
                           const ctdc_shape *written, ctdc_reader **result, ctdc_report **report);

/* For values that have been held to the same value rules already. */
void ctd_reader_skip_rules(ctdc_reader *reader);

#endif
