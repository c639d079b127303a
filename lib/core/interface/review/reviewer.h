/* What the parts of a review share. Callers outside it use review.h.
 *
 * Pairs are indexed by enum ctd_side: the producer is the current release, and the contract is the
 * locked one. */
#ifndef CTD_REVIEWER_H
#define CTD_REVIEWER_H

#include "core/base/text.h"
#include "core/interface/model/vocabulary.h"
#include "core/interface/review/breaks.h"
#include "core/lock/section.h"
#include "core/shape/spelling.h"

/* A constant that has a new value. */
struct ctd_move {
    const struct ctd_declaration *was;
    int64_t values[2];
};

struct ctd_reviewer {
    struct ctd_arena *arena;
    const struct ctd_interface *sides[2];
    const struct ctd_table *tables[2];
    bool is_partial; /* as the current side is */
    const struct ctd_idioms *idioms;
    const struct ctd_lock_section *section;
    /* For each locked type that has an entry, the name of that entry and the current type that
     * stands for it; else NULL and CTD_NONE. */
    const char **entry_names;
    uint32_t *successors;
    bool *is_successor; /* for each current type */
    struct ctd_map compared_records;
    unsigned depth;
    struct ctd_breaks breaks;
    struct ctd_move last_move;
    /* These are made when they are first needed. */
    const bool *fixed_sizes; /* for each locked type */
    struct ctd_map newcomers;
};

static inline bool ctd_is_for(const struct ctd_reviewer *reviewer, const char *machine)
{
    return !strncmp(reviewer->section->target, machine, strlen(machine));
}

static inline const char *ctd_reviewed_spelling(const struct ctd_reviewer *reviewer,
                                                enum ctd_side side, uint32_t type)
{
    return ctd_qualified(reviewer->arena, reviewer->tables[side], type);
}

static inline const struct ctd_type *ctd_reviewed_type(const struct ctd_reviewer *reviewer,
                                                       enum ctd_side side, uint32_t type)
{
    return &reviewer->tables[side]->types[type];
}

/* Each adds a break to the list, and returns it for the rest to be filled in. */
struct ctd_break *ctd_keep_break(struct ctd_reviewer *reviewer, const struct ctd_break *found);
struct ctd_break *ctd_add_break(struct ctd_reviewer *reviewer, enum ctd_finding_kind kind,
                                enum ctd_impact impact, const char *format, ...) CTD_PRINTF(4, 5);

/* Judges an enumerator, a macro or a static constant. Adds at most one break. Returns what stands
 * for the constant now, or NULL. */
const struct ctd_declaration *ctd_review_constant(struct ctd_reviewer *reviewer,
                                                  const struct ctd_declaration *was);

/* Whether a constant changed in the way that its inferred idiom expects. Both have values, which
 * differ. */
bool ctd_change_agrees(struct ctd_reviewer *reviewer, const struct ctd_idiom *idiom,
                       const struct ctd_declaration *now, const struct ctd_declaration *was);

/* What stands for a locked constant now, or NULL. */
const struct ctd_declaration *ctd_successor_constant(const struct ctd_reviewer *reviewer,
                                                     const struct ctd_declaration *was);

/* These judge what a built program links to. Each returns what stands for the declaration now, or
 * NULL. The first also takes an inline function. */
const struct ctd_declaration *ctd_review_linked(struct ctd_reviewer *reviewer,
                                                const struct ctd_declaration *was);
const struct ctd_declaration *ctd_review_symbol(struct ctd_reviewer *reviewer,
                                                const struct ctd_declaration *was);

/* A library is no declaration, so each of these breaks has a stand-in with its name. */
void ctd_review_libraries(struct ctd_reviewer *reviewer);

/* What programs have compiled in: an inline function, a macro, a template or an initialiser. */
void ctd_review_code(struct ctd_reviewer *reviewer, const struct ctd_declaration *now,
                     const struct ctd_declaration *was);

/* Returns the `using` that has its name now, or NULL. */
const struct ctd_declaration *ctd_review_using(struct ctd_reviewer *reviewer,
                                               const struct ctd_declaration *was);

void ctd_review_attributes(struct ctd_reviewer *reviewer, const struct ctd_declaration *now,
                           const struct ctd_declaration *was);

/* Of the functions that the compiler makes for a class that does not declare them. */
void ctd_review_special_members(struct ctd_reviewer *reviewer, const struct ctd_declaration *was);

/* The entry of a base whose slots changed, if the class's own are as they were; else NULL. */
const char *ctd_base_to_blame(const struct ctd_reviewer *reviewer, const uint32_t types[2]);

/* Less access, `explicit`, and a virtual function that is now pure. */
void ctd_review_traits(struct ctd_reviewer *reviewer, const struct ctd_declaration *now,
                       const struct ctd_declaration *was);

/* The declaration that a symbol such as "vtable for acme::Pump" follows from. */
const char *ctd_owner_of_symbol(const struct ctd_reviewer *reviewer,
                                const struct ctd_declaration *symbol);

/* Whether each program makes its own copy of an exported instance, since the headers have its code.
 */
bool ctd_can_be_instantiated(const struct ctd_reviewer *reviewer,
                             const struct ctd_declaration *symbol);

/* These find a declaration that is new or has a new value, and bears on an old one; or else NULL.
 */

/* A new constant of the old one's list that has its value. */
const struct ctd_declaration *ctd_heir_of(struct ctd_reviewer *reviewer,
                                          const struct ctd_declaration *was);

/* A new constant that is plainly the old one under another name; one with its value, if there is.
 */
const struct ctd_declaration *ctd_renamed_constant(struct ctd_reviewer *reviewer,
                                                   const struct ctd_declaration *was);

/* A constant that is new or has moved, starts with the same word as `name`, and has this value. */
const struct ctd_declaration *ctd_arrival_at(struct ctd_reviewer *reviewer, const char *name,
                                             int64_t value);

/* A struct that has gained a last field. `uses` is the name of that, between spaces. */
const struct ctd_declaration *ctd_arrival_at_end(struct ctd_reviewer *reviewer, const char *uses);

/* A function that a class now declares, where built programs have the compiler's own. */
const struct ctd_declaration *ctd_new_special_member(struct ctd_reviewer *reviewer,
                                                     const struct ctd_declaration *was);

/* A new function or variable of C++ that source code calls by the old one's name. */
const struct ctd_declaration *ctd_new_overload(struct ctd_reviewer *reviewer,
                                               const struct ctd_declaration *was);

/* Any declaration that has this name, or lies in a namespace that has. */
const struct ctd_declaration *ctd_still_named(struct ctd_reviewer *reviewer, const char *name);

#endif
