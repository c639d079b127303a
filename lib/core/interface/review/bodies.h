/* The code that built programs have compiled into themselves. */
#ifndef CTD_REVIEW_BODIES_H
#define CTD_REVIEW_BODIES_H

#include "core/interface/review/reviewer.h"

/* Of an inline function, a macro, a template or an initialiser. */
void ctd_review_code(struct ctd_reviewer *reviewer, const struct ctd_declaration *now,
                     const struct ctd_declaration *was);

/* Of the functions that the compiler makes for a class that does not declare them. */
void ctd_review_special_members(struct ctd_reviewer *reviewer, const struct ctd_declaration *was);

#endif
