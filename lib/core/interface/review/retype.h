/* What it does to callers when a parameter, field or variable gets another type. */
#ifndef CTD_RETYPE_H
#define CTD_RETYPE_H

#include "core/interface/review/reviewer.h"

/* Where a type stands, which decides what may change in it. */
enum ctd_role {
    CTD_STORED,   /* in a field, an element or a variable */
    CTD_NAMED,    /* behind a pointer or a typedef, where a type's own entry answers for its size */
    CTD_ARGUMENT, /* of a function of the library */
    CTD_RESULT,
    CTD_EXCHANGED, /* an argument or result of a callback, which either side may call */
};

struct ctd_retype {
    enum ctd_impact impact;
    const char *change; /* the innermost types that differ */
    const char *cause;  /* a type whose own entry changed; or NULL */
    const char *detail; /* what the spelling of the two types does not show; or NULL */
};

struct ctd_retype ctd_judge_retype(struct ctd_reviewer *reviewer, const uint32_t types[2],
                                   enum ctd_role role);

/* Adds a break that says "SUBJECT is X, expected Y", unless the retype is harmless. */
struct ctd_break *ctd_report_retype(struct ctd_reviewer *reviewer, struct ctd_breaks *breaks,
                                    const char *subject, const uint32_t types[2],
                                    const struct ctd_retype *retype);

/* Whether the current type is what has become of the locked one. */
bool ctd_is_same_type(const struct ctd_reviewer *reviewer, const uint32_t types[2]);

/* Whether `types[CTD_PRODUCER]` has, from bit `offset` on, each number and pointer of the locked
 * type, whatever it calls them and however it wraps them. `bits` is the width of a bit-field. */
bool ctd_keeps_bytes(struct ctd_reviewer *reviewer, const uint32_t types[2], uint64_t offset,
                     uint32_t bits);

/* As C would qualify it: `char const *`. */
const char *ctd_reviewed_spelling(const struct ctd_reviewer *reviewer, enum ctd_side side,
                                  uint32_t type);

#endif
