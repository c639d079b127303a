/* Finds, among the declarations that are new or have a new value, one that bears on an old one. */
#ifndef CTD_NEWCOMERS_H
#define CTD_NEWCOMERS_H

#include "core/interface/review/reviewer.h"

/* Each returns NULL if there is none. */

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
