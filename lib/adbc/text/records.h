/* The rows of a file of text, gathered into batches. */
#ifndef CTD_ADBC_RECORDS_H
#define CTD_ADBC_RECORDS_H

#include "adbc/text/column.h"

struct ctd_record {
    struct ctd_chars text;
    struct ctd_chars *cells; /* a start that is NULL is a null */
    const char *problem;     /* if set, the rest of "row 3 ...", and the cells are not used */
};

struct ctd_records {
    struct ctd_scope *scope;
    const struct ctd_data_column *root;
    bool are_objects; /* each row is one cell of JSON, and not a cell for each column */
    /* False at the end. It runs on a thread of its own, so it must use only the given scope. */
    bool (*next)(struct ctd_scope *scope, struct ctd_records *records, struct ctd_record *record);
    uint64_t empty_rows; /* that `next` has skipped */
    ctdc_report **failure;
    uint32_t *sizes; /* of the bytes of each column, in the latest batch */
};

/* Sets what the next function needs, which may then be called from another thread. */
void ctd_records_prepare(struct ctd_records *records);

/* At the end, it leaves `batch` released. If it fails, `*records->failure` says why. */
ctdc_status ctd_records_fetch(struct ctd_records *records, struct ArrowArray *batch);

/* Refuses the malformed rows of one of its batches, and gives what ctd_typed_batch takes. */
const struct ArrowArray *ctd_records_cells(struct ctd_scope *scope,
                                           const struct ctd_records *records,
                                           const struct ArrowArray *batch, uint64_t first_row);

/* A row of such a batch as it was read, in a JSON object. */
const char *ctd_records_text(struct ctd_scope *scope, const struct ctd_records *records,
                             const struct ArrowArray *batch, int64_t index);

/* Splits JSON objects, one for each row, into what ctd_typed_batch takes. */
struct ArrowArray *ctd_json_batch(struct ctd_scope *scope, const struct ctd_data_column *root,
                                  struct ctd_chars *objects, int64_t count, uint64_t first_row);

/* The column of a struct's `key`, which is still in its quotes; or NULL. */
struct ctd_data_column *ctd_json_key(struct ctd_arena *arena, const struct ctd_data_column *column,
                                     struct ctd_chars key);

#endif
