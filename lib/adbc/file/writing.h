/* Writes a stream as text. Each returns how many rows it wrote. */
#ifndef CTD_ADBC_WRITING_H
#define CTD_ADBC_WRITING_H

#include "adbc/file/draft.h"

#define CTD_NO_ISO_TEXT "is out of the range that ISO 8601 text can hold"

struct ctd_csv_style {
    const int64_t *order; /* of the input's columns, or NULL for their own */
    char delimiter;
    const char *newline; /* NULL for LF */
    bool has_header;
};

/* The draft must be empty. */
uint64_t ctd_write_csv(const struct ctd_draft *draft, const struct ArrowSchema *schema,
                       struct ArrowArrayStream *input, const struct ctd_csv_style *style);

/* One object on each line, at the end of the draft. A field that holds the text of JSON is written
 * as that, and is left out where it is null. */
uint64_t ctd_write_json(struct ctd_draft *draft, const struct ArrowSchema *schema,
                        struct ArrowArrayStream *input);

#endif
