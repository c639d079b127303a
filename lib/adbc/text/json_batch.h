/* Splits JSON objects into the cells of their columns. */
#ifndef CTD_ADBC_JSON_BATCH_H
#define CTD_ADBC_JSON_BATCH_H

#include "adbc/text/column.h"

/* `objects` has the text of each row. The result is what ctd_typed_batch takes. */
struct ArrowArray *ctd_json_batch(struct ctd_scope *scope, const struct ctd_text_column *root,
                                  struct ctd_chars *objects, int64_t count, uint64_t first_row);

/* A key that some object of a struct has. */
struct ctd_json_key {
    const char *name;
    bool is_stray;  /* it is a fault of each row that has it */
    uint32_t child; /* of the struct, unless it is stray */
    uint64_t rows;  /* that have it */
    uint64_t latest_row;
};

/* `key` is still in its quotes. NULL if the struct has no such key. */
struct ctd_json_key *ctd_json_key(struct ctd_arena *arena, const struct ctd_text_column *column,
                                  struct ctd_chars key);

#endif
