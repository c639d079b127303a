/* Where the walk's differences go: to a listener, or through the policy into findings. */
#ifndef CTD_DIFFER_H
#define CTD_DIFFER_H

#include "core/compare/common/comparer.h"

/* Whether this kind is of any interest, so that the walk can spare the words for one that is not.
 */
static inline bool ctd_minds(const struct ctd_comparer *comparer, enum ctd_difference_kind kind,
                             enum ctd_role role)
{
    const struct ctd_listener *listener = comparer->check->listener;
    if (!listener)
        return !(ctd_opinions[kind].allowed_by & comparer->flags);
    return kind && (!listener->minds_only_binary || ctd_impact_of(kind, role) == CTD_BINARY);
}

/* Returns the finding, if one was listed. */
struct ctd_finding *ctd_differ(struct ctd_comparer *comparer,
                               const struct ctd_difference *difference);

/* The same, for a field or a whole struct. The format gives the detail. */
void ctd_differ_at(struct ctd_comparer *comparer, const struct ctd_site *site,
                   const struct ctd_slot slots[2], enum ctd_difference_kind kind,
                   const char *format, ...) CTD_PRINTF(5, 6);

/* "offset 8", or "bit 67" for a bit-field or an offset that is no whole byte. */
const char *ctd_offset_text(struct ctd_arena *arena, uint64_t offset, bool in_bits);

/* Each is empty, or a clause that starts with "; " and names a setting that may be to blame. */
const char *ctd_packing_cause(const struct ctd_comparer *comparer, const uint32_t types[2]);
const char *ctd_width_cause(const struct ctd_comparer *comparer, const struct ctd_slot slots[2]);

#endif
