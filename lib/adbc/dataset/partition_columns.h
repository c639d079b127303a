/* Adds a file's partitions to its columns, each with the type of the field that it feeds. */
#ifndef CTD_ADBC_PARTITION_COLUMNS_H
#define CTD_ADBC_PARTITION_COLUMNS_H

#include "adbc/dataset/partition.h"
#include "adbc/text/column.h"

struct ctd_partition_columns {
    struct ArrowSchema schema; /* the file's columns, and then these; it borrows both */
    struct ctd_text_column root;
    const char **values;
};

/* A partition is left out if the file has a column of its name. */
const struct ctd_partition_columns *
ctd_partition_columns_new(struct ctd_scope *scope, const struct ArrowSchema *of_file,
                          const struct ctd_partition *partitions, uint32_t count,
                          const ctdc_request *request);

/* The result borrows from the scope and from `batch`. */
struct ArrowArray ctd_with_partitions(struct ctd_scope *scope,
                                      const struct ctd_partition_columns *columns,
                                      const struct ArrowArray *batch, uint64_t first_row);

#endif
