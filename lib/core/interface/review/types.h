/* What it does to callers when a declaration gets another type. */
#ifndef CTD_REVIEW_TYPES_H
#define CTD_REVIEW_TYPES_H

#include "core/interface/review/hearing.h"

void ctd_review_types(struct ctd_reviewer *reviewer, const struct ctd_question *question,
                      struct ctd_breaks *breaks);

/* A question about two whole types, which are compared by their fields if both are structs or
 * unions that are known by `owner`. */
struct ctd_question ctd_ask(const struct ctd_reviewer *reviewer, const uint32_t types[2],
                            enum ctd_role role, const char *subject, const char *owner);

#endif
