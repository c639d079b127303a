/* A draft: a hidden file beside a destination, which takes its place in one step or not at all. */
#ifndef CTD_ADBC_DRAFT_H
#define CTD_ADBC_DRAFT_H

#include "adbc/base/scope.h"

#include <sys/stat.h>

struct ctd_draft {
    struct ctd_scope *scope;
    const char *destination; /* with symbolic links followed */
    ctdc_mode mode;
    bool replaces;   /* the destination existed */
    struct stat old; /* as it was then */
    const char *directory;
    const char *path;
    int descriptor;
};

/* It is empty, and is removed with the scope unless it has been published. */
struct ctd_draft *ctd_draft_new(struct ctd_scope *scope, const char *destination, ctdc_mode mode);

/* Adds bytes, or the whole of an open file, at its end. */
void ctd_draft_add(struct ctd_draft *draft, const char *bytes, size_t length);
void ctd_draft_add_file(struct ctd_draft *draft, int descriptor);

ctd_scope_body_fn ctd_draft_publish;

#endif
