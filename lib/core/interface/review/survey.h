/* A survey: what became of each field of a struct or union, before anything is judged. */
#ifndef CTD_SURVEY_H
#define CTD_SURVEY_H

#include "core/base/ranges.h"
#include "core/interface/review/reviewer.h"

enum ctd_fate {
    CTD_MOVED,
    CTD_LOST,     /* no current field has its name */
    CTD_GAINED,   /* no locked field has its name */
    CTD_EXTENDED, /* the same elements, or the same embedded type, in more bytes */
    CTD_SHRUNK,   /* the same embedded type in fewer */
    CTD_RESIZED,  /* another type, of another width */
};

/* Offsets and widths are in bits, from the start of the outermost type. */
struct ctd_surveyed {
    enum ctd_fate fate;
    const char *path;
    const struct ctd_member *members[2]; /* NULL on the side that lacks it */
    uint64_t offsets[2];
    uint64_t widths[2];
    bool is_in_union;
    bool is_spare;      /* a gained field that is itself reserved or private */
    const char *cause;  /* the embedded type that changed its size */
    const char *change; /* as a break has it */
};

struct ctd_survey {
    struct ctd_surveyed *fields;
    uint32_t count;
    uint32_t capacity;
    /* Of the locked type. */
    struct ctd_ranges used;
    struct ctd_ranges spare;   /* reserved or private */
    struct ctd_ranges unnamed; /* bit-fields */
};

/* Pairs fields by name, also inside embedded types that have no entry of their own. A field that
 * keeps its width but not its type needs no more thought, and goes straight to `breaks`. */
void ctd_survey_fields(struct ctd_reviewer *reviewer, const uint32_t types[2], const char *owner,
                       struct ctd_survey *survey, struct ctd_breaks *breaks);

#endif
