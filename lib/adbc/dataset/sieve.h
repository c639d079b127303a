/* A sieve reads one file or table, passes on its good rows, and hands over each bad one. */
#ifndef CTD_ADBC_SIEVE_H
#define CTD_ADBC_SIEVE_H

#include "adbc/dataset/listing.h"
#include "adbc/dataset/whole.h"
#include "adbc/engine/result.h"

struct ctd_bad_row {
    uint64_t row;       /* in its own file, from 1 */
    const char *values; /* as they were read, in a JSON object; NULL unless `wants_values` */
    const ctdc_report *reasons; /* only about this row; NULL if only drift makes it bad */
};

/* Any status but CTDC_OK, which it has reported, ends the stream. */
typedef ctdc_status ctd_reject_fn(void *context, const struct ctd_bad_row *row);

struct ctd_sieve_plan {
    const ctdc_file *file; /* one of these two */
    const ctdc_table *table;
    const char *label; /* what messages call the file, if not its path */
    const ctdc_request *request;
    const struct ctd_listed_file *listed; /* for its partitions */
    ctdc_keys *keys;       /* shared with the other files; NULL leaves uniqueness unchecked */
    ctd_reject_fn *reject; /* if NULL, the first bad value is a failure */
    void *context;
    bool wants_values;
    bool drops_good_rows;
    /* If set, drift is reported but is no failure, and makes every row bad. This returns a pin with
     * which the columns that are left can still be checked, or NULL. */
    const ctdc_pin *(*on_drift)(void *context, const ctdc_report *findings);
    struct ctd_whole *whole; /* if set, it meets the source, and makes the good rows whole */
    bool *has_bytes;         /* if set, the file may be empty, and otherwise sets this */
    uint64_t *empty_rows;    /* if set, it gets the count of those that were skipped */
    void (*on_rows)(void *context, uint64_t count); /* if set, is told of each batch that is read */
};

/* The batches have the request's own schema, or that of `whole`, whatever the order and the names
 * of the columns are. What goes to `report` starts with the name of the file or the table. */
ctdc_status ctd_sieve_open(const struct ctd_sieve_plan *plan, struct ctd_stream **sieve,
                           ctdc_report **report);

/* Leaves `*sieve` NULL, as it may be already. */
void ctd_sieve_close(struct ctd_stream **sieve);

/* A file's partitions, each with the type of the field that it feeds. One is left out if the file
 * has a column of its name. */
struct ctd_partition_columns {
    struct ArrowSchema schema; /* the file's columns, and then these; it borrows both */
    const struct ctd_data_column *root;
    const struct ctd_partition *partitions;
};

struct ctd_partition_columns ctd_partition_columns_of(struct ctd_scope *scope,
                                                      const struct ArrowSchema *of_file,
                                                      const struct ctd_listed_file *file,
                                                      const ctdc_request *request);

/* The result borrows from the scope and from `batch`. */
struct ArrowArray ctd_with_partitions(struct ctd_scope *scope,
                                      const struct ctd_partition_columns *columns,
                                      const struct ArrowArray *batch, uint64_t first_row);

#endif
