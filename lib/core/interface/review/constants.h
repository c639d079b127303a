/* Judges what became of an enumerator, a macro or a static constant. */
#ifndef CTD_REVIEW_CONSTANTS_H
#define CTD_REVIEW_CONSTANTS_H

#include "core/interface/review/reviewer.h"

/* Adds at most one break. Returns what stands for the constant now, or NULL. */
const struct ctd_declaration *ctd_review_constant(struct ctd_reviewer *reviewer,
                                                  const struct ctd_declaration *was);

#endif
