/* Makes breaks of the differences between two releases of a struct or union. */
#ifndef CTD_REVIEW_FIELDS_H
#define CTD_REVIEW_FIELDS_H

#include "core/interface/review/hearing.h"

void ctd_judge_fields(struct ctd_reviewer *reviewer, const struct ctd_question *question,
                      const struct ctd_hearing *hearing, struct ctd_breaks *breaks);

/* Whether a new field is itself kept for later. */
bool ctd_is_spare_field(const struct ctd_reviewer *reviewer, const struct ctd_heard *field);

#endif
