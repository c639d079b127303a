/* Whether the way in which a constant changed agrees with the idiom that was inferred for it. */
#ifndef CTD_REVIEW_EVIDENCE_H
#define CTD_REVIEW_EVIDENCE_H

#include "core/interface/review/reviewer.h"

/* Both have values, which differ. */
bool ctd_change_agrees(struct ctd_reviewer *reviewer, const struct ctd_idiom *idiom,
                       const struct ctd_declaration *now, const struct ctd_declaration *was);

/* What stands for a locked constant now, or NULL. */
const struct ctd_declaration *ctd_successor_constant(const struct ctd_reviewer *reviewer,
                                                     const struct ctd_declaration *was);

#endif
