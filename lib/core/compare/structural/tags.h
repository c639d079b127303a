/* What tagged unions add to the structural relation. An arm is otherwise an optional field. */
#ifndef CTD_TAGS_H
#define CTD_TAGS_H

#include "core/compare/common/pairing.h"

/* Whether a couple is a lone arm of the producer, whose union feeds one of the contract's. That
 * union would have no value when this arm is set, so no policy may drop it as an extra field. */
bool ctd_is_unknown_arm(const struct ctd_comparer *comparer, const struct ctd_pairing *pairing,
                        uint32_t couple);

/* Reports arms of the contract that are fed by fields which can be set together. */
void ctd_compare_tags(struct ctd_comparer *comparer, const struct ctd_pairing *pairing);

#endif
