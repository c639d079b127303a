/* Compares what two structs have as wholes: size, alignment, and what a class adds to those. */
#ifndef CTD_EXTENTS_H
#define CTD_EXTENTS_H

#include "core/compare/common/comparer.h"

/* The first two return whether they differ. */
bool ctd_compare_size(struct ctd_comparer *comparer, const struct ctd_origin *origin,
                      const uint32_t types[2], bool may_grow);
bool ctd_compare_alignment(struct ctd_comparer *comparer, const struct ctd_origin *origin,
                           const uint32_t types[2], bool may_grow);

/* The size or, if that agrees, the alignment. */
void ctd_compare_extent(struct ctd_comparer *comparer, const struct ctd_origin *origin,
                        const uint32_t types[2], bool may_grow);

/* Bases, size as a base, virtual tables, and what may be done with the class. */
void ctd_compare_classes(struct ctd_comparer *comparer, const struct ctd_site *site,
                         const uint32_t types[2]);

#endif
