/* Breaks: the findings of a review, each with its impact and with what else it reaches. */
#ifndef CTD_BREAKS_H
#define CTD_BREAKS_H

#include "core/base/names.h"
#include "core/finding/finding.h"
#include "core/interface/model/idiom.h"

struct ctd_break {
    enum ctd_finding_kind kind;
    enum ctd_impact impact;
    bool is_open; /* only a person can say whether it hurts a built program */
    /* Then it is no finding, but a change that this inferred idiom excused. */
    const struct ctd_idiom *assumed;
    const struct ctd_declaration *sides[2]; /* the current one may be NULL */
    const char *title;                      /* of the old one, unless that is just its name */
    const char *path;                       /* of a field; else NULL */
    uint32_t member;                        /* to point at, in the current table; or CTD_NONE */
    const char *message;
    const char *doubt;       /* why it may be harmless; or NULL */
    struct ctd_names idioms; /* the lines that would say so */
    bool only_warns;         /* the type's rule has `warn` */
    struct ctd_names reaches;
    /* Those of them that only changed in the same way. To accept this break does not accept them.
     */
    struct ctd_names peers;

    /* How breaks with one cause are known. */
    const char *cause;         /* the name of the declaration that is to blame */
    const char *change;        /* what changed, in words that do not depend on where */
    struct ctd_names suspects; /* typedefs and constants that it is written with */
    bool is_shared;            /* it is shown with the first that has the same change */
    bool is_likeness;          /* nothing proves that its cause, or a suspect, is to blame */
};

struct ctd_breaks {
    struct ctd_break *items;
    uint32_t count;
    uint32_t capacity;
};

/* Says when the break is harmless, and which idiom would tell ctdc so. */
void ctd_offer_idiom(struct ctd_arena *arena, struct ctd_break *found, enum ctd_idiom_kind kind,
                     const char *name, const char *doubt);

/* Folds each break that is the effect of another into that one, and puts the worst first. What is
 * assumed comes last. */
void ctd_merge_breaks(struct ctd_arena *arena, struct ctd_breaks *breaks);

static inline const char *ctd_break_name(const struct ctd_break *found)
{
    return found->title ? found->title : found->sides[CTD_CONTRACT]->name;
}

/* The whole line: "binary break in 'acme_open': ... [ctdc-type]". */
const char *ctd_break_text(struct ctd_arena *arena, const struct ctd_break *found);

/* The notes that follow it: what else it reaches, and how to say that it is harmless. Each is NULL
 * if there is nothing to say. */
const char *ctd_reach_text(struct ctd_arena *arena, const struct ctd_break *found);
const char *ctd_doubt_text(struct ctd_arena *arena, const struct ctd_break *found);

/* The options that give its idioms, or NULL if it has none. */
const char *ctd_idiom_options(struct ctd_arena *arena, const struct ctd_break *found);

#endif
