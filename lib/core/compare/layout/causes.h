/* Findings about size, alignment and offset, and the words that say what is to blame for them. */
#ifndef CTD_CAUSES_H
#define CTD_CAUSES_H

#include "core/compare/common/comparer.h"

/* "offset 8", or "bit 67" for a bit-field or an offset that is no whole byte. */
const char *ctd_offset_text(struct ctd_arena *arena, uint64_t offset, bool in_bits);

/* Each is empty, or a clause that starts with "; ". */
const char *ctd_packing_cause(const struct ctd_comparer *comparer, const uint32_t types[2]);
const char *ctd_width_cause(const struct ctd_comparer *comparer, const struct ctd_slot slots[2]);

/* Each reports a difference and returns whether there was one. */
bool ctd_compare_size(struct ctd_comparer *comparer, const struct ctd_site *site,
                      const uint32_t types[2], bool may_grow);
bool ctd_compare_alignment(struct ctd_comparer *comparer, const struct ctd_site *site,
                           const uint32_t types[2], bool may_grow);

/* Reports the size or, if that agrees, the alignment. */
void ctd_compare_extent(struct ctd_comparer *comparer, const struct ctd_site *site,
                        const uint32_t types[2], bool may_grow);

#endif
