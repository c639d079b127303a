/* The replacement of a sink's file, under the sink's mode. It belongs to a scope. */
#ifndef CTD_ADBC_DRAFT_H
#define CTD_ADBC_DRAFT_H

#include "adbc/base/scope.h"
#include "disk/replacement.h"

struct ctd_draft {
    struct ctd_replacement file;
    struct ctd_scope *scope;
    ctdc_mode mode;
};

/* It is empty, and is removed with the scope unless it has been published. */
struct ctd_draft *ctd_draft_new(struct ctd_scope *scope, const char *destination, ctdc_mode mode);

/* Adds bytes, or the whole of an open file, at its end. */
void ctd_draft_add(struct ctd_draft *draft, const char *bytes, size_t length);
void ctd_draft_add_file(struct ctd_draft *draft, int descriptor);

ctd_scope_body_fn ctd_draft_publish;

#endif
