/* The draft of a sink's file, and writing a stream to it as text. */
#ifndef CTD_ADBC_WRITING_H
#define CTD_ADBC_WRITING_H

#include "adbc/base/stream.h"
#include "disk/replacement.h"

struct ctd_draft {
    struct ctd_replacement file;
    struct ctd_scope *scope;
    ctdc_mode mode;
};

/* It is empty, and is removed with the scope unless it has been published. */
struct ctd_draft *ctd_draft_new(struct ctd_scope *scope, const char *destination, ctdc_mode mode);
void ctd_draft_add(struct ctd_draft *draft, const char *bytes, size_t length);
ctd_scope_body_fn ctd_draft_publish;

struct ctd_csv_style {
    const int64_t *order; /* of the input's columns, or NULL for their own */
    char delimiter;
    const char *newline; /* NULL for LF */
    bool has_header;
};

/* These two return how many rows they wrote. For CSV the draft must be empty. */
uint64_t ctd_write_csv(const struct ctd_draft *draft, const struct ArrowSchema *schema,
                       struct ArrowArrayStream *input, const struct ctd_csv_style *style);

/* One object on each line, at the end of the draft. A field that holds the text of JSON is written
 * as that, and is left out where it is null. */
uint64_t ctd_write_json(struct ctd_draft *draft, const struct ArrowSchema *schema,
                        struct ArrowArrayStream *input);

#endif
