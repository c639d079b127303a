/* The layout relations: the bytes line up. */
#ifndef CTD_LAYOUT_H
#define CTD_LAYOUT_H

#include "core/compare/common/candidates.h"

/* Under `layout`, `layout_prefix`, `overlay` or `fits`. */
void ctd_compare_layout(struct ctd_comparer *comparer, const struct ctd_site *root,
                        const uint32_t types[2]);

/* The same walk, for a listener. */
void ctd_walk_layout(struct ctd_comparer *comparer, const struct ctd_site *root,
                     const struct ctd_listening *listening);

#endif
