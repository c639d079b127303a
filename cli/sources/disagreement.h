/* What two files of one program or build see differently. */
#ifndef CLI_DISAGREEMENT_H
#define CLI_DISAGREEMENT_H

#include "cli/base/words.h"
#include "cli/sources/place.h"
#include "core/finding/finding.h"

/* Pairs are indexed by enum ctd_side. */
struct disagreement {
    const char *name; /* of the type, function or constant */
    enum ctd_finding_kind kind;
    const char *path; /* of the first field that differs; or NULL */
    const char *message;
    const char *files[2];
    struct source_place places[2];
    const char *symbol;   /* that takes the type across; or NULL */
    const char *cause;    /* a type that it holds, in which the difference lies; or NULL */
    uint32_t other_pairs; /* of files, that differ in the same way */
    bool has_flags;
    struct words flags[2]; /* that only this side is compiled with */
};

struct disagreements {
    struct disagreement *items;
    uint32_t count;
    uint32_t capacity;
};

#endif
