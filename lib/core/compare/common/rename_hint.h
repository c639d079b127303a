/* Guesses which extra field is a missing field under a new name. */
#ifndef CTD_RENAME_HINT_H
#define CTD_RENAME_HINT_H

#include "core/compare/common/pairing.h"

/* Adds a hint, if there is a likely one, to the finding that couple `missing` has no producer. */
void ctd_hint_at_rename(struct ctd_comparer *comparer, const struct ctd_pairing *pairing,
                        uint32_t missing, struct ctd_finding *finding);

/* If couple `lone` is a spare field that has been put to use, or the field that uses one, adds a
 * hint that says so to its finding, and returns true. */
bool ctd_hint_at_spare_field(struct ctd_comparer *comparer, const struct ctd_pairing *pairing,
                             uint32_t lone, struct ctd_finding *finding);

/* Warns of each contract field that goes unfed beside an extra one of its type and a near name. */
void ctd_warn_of_renames(struct ctd_comparer *comparer, const struct ctd_pairing *pairing);

#endif
