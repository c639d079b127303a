/* How a flow moves rows when its run has a quarantine. */
#ifndef CTD_SIFTING_H
#define CTD_SIFTING_H

#include "arrow/pipeline/call.h"

/* One slice of a batch, and the rows of it that are still good. */
struct ctd_sifting {
    ctdc_quarantine *quarantine;
    const struct ArrowSchema *schema;
    const struct ArrowArray *slice;
    uint64_t rows_before; /* in earlier slices */
    size_t count;
    uint64_t *numbers; /* of each row that is left */
    bool *good;
};

/* Both hand the bad rows to the quarantine as they were in the slice, and close the gaps that those
 * leave in `rows`. The second leaves `batch` released if no row is left. */
ctdc_status ctd_sift_read(struct ctd_sifting *sifting, const char *origin, ctdc_reader *reader,
                          char *rows, size_t row_size);
ctdc_status ctd_sift_write(struct ctd_sifting *sifting, const char *origin, ctdc_writer *writer,
                           char *rows, size_t row_size, struct ArrowArray *batch);

#endif
