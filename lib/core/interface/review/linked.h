/* Judges what a built program links to: functions, variables and the library's symbols. */
#ifndef CTD_REVIEW_LINKED_H
#define CTD_REVIEW_LINKED_H

#include "core/interface/review/reviewer.h"

/* Each returns what stands for the declaration now, or NULL. The first also takes an inline
 * function. */
const struct ctd_declaration *ctd_review_linked(struct ctd_reviewer *reviewer,
                                                const struct ctd_declaration *was);
const struct ctd_declaration *ctd_review_symbol(struct ctd_reviewer *reviewer,
                                                const struct ctd_declaration *was);

/* A library is no declaration, so each of these breaks has a stand-in with its name. */
void ctd_review_libraries(struct ctd_reviewer *reviewer);

#endif
