/* A base that only one side has is opened, so that its fields pair with the other side's own. */
#ifndef CTD_BASES_H
#define CTD_BASES_H

#include "core/compare/common/candidates.h"

void ctd_open_lone_bases(struct ctd_comparer *comparer, const struct ctd_site *site,
                         struct ctd_candidates sides[2]);

#endif
