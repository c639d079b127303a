/* A source and a sink that keep their data in memory. */
#ifndef MEMORY_H
#define MEMORY_H

#include <ctdc/connector.h>

/* The source offers these structs as one batch, in the schema of their own shape. */
struct memory_rows {
    const ctdc_shape *shape;
    const void *rows;
    size_t count;
    size_t row_size;
};

ctdc_source memory_source(struct memory_rows *rows);

struct memory_batch {
    struct ArrowArray array;
    struct memory_batch *next;
};

/* Starts zeroed, as a table that does not exist. */
struct memory_table {
    struct ArrowSchema schema;
    struct memory_batch *batches;
};

ctdc_sink memory_sink(struct memory_table *table);
void memory_table_clear(struct memory_table *table);

#endif
