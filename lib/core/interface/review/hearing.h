/* Has the comparer walk two types, and keeps each difference that it finds. */
#ifndef CTD_HEARING_H
#define CTD_HEARING_H

#include "core/compare/common/difference.h"
#include "core/interface/review/reviewer.h"

struct ctd_heard {
    enum ctd_difference_kind kind;
    enum ctd_role role;
    struct ctd_break found; /* as the table has it */
    uint32_t types[2];      /* the innermost */
    uint32_t parameter;     /* as an origin has it, if the whole is a function */
    bool is_direct; /* it is in the field's own type, and not behind a pointer or an element */

    /* Of a field. Offsets and widths are in bits, from the start of the outermost struct. */
    const struct ctd_member *members[2]; /* NULL on the side that lacks it */
    uint64_t offsets[2];
    uint64_t widths[2];
    const struct ctd_idiom *idiom; /* that makes the old one spare; or NULL */
    bool is_private;               /* the old one, in C++ */
    const struct ctd_heard *heir;  /* of one that is gone, the new field that has its bytes */
};

struct ctd_hearing {
    struct ctd_heard *items;
    uint32_t count;
    uint32_t capacity;
};

struct ctd_question {
    struct ctd_listening walk;
    const char *subject; /* what messages call the whole: "it", "the typedef" */
    const char *owner;   /* what idioms call the old struct; or NULL */
    uint32_t spelling;   /* of the current type */
};

struct ctd_hearing ctd_hear(struct ctd_reviewer *reviewer, const struct ctd_question *question);

/* The idiom by which a field is reserved or private, or NULL. `owner` may be NULL. */
const struct ctd_idiom *ctd_spare_idiom(const struct ctd_reviewer *reviewer, const char *owner,
                                        const char *path, const struct ctd_member *field);

/* Adds the breaks for a declaration that has another type. */
void ctd_review_types(struct ctd_reviewer *reviewer, const struct ctd_question *question);

/* A question about two whole types, which are compared by their fields if both are structs or
 * unions that are known by `owner`. */
struct ctd_question ctd_ask(const struct ctd_reviewer *reviewer, const uint32_t types[2],
                            enum ctd_role role, const char *subject, const char *owner);

/* Makes breaks of the differences between two releases of a struct or union. */
void ctd_judge_fields(struct ctd_reviewer *reviewer, const struct ctd_question *question,
                      const struct ctd_hearing *hearing);

/* Whether a new field is itself kept for later. */
bool ctd_is_spare_field(const struct ctd_reviewer *reviewer, const struct ctd_heard *field);

#endif
