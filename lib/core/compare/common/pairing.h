/* Pairing: which of the producer's fields goes with which of the contract's. */
#ifndef CTD_PAIRING_H
#define CTD_PAIRING_H

#include "core/compare/common/candidates.h"

/* Two paired candidates, or one that takes part and has no partner. */
struct ctd_couple {
    struct ctd_candidate *candidates[2];
};

struct ctd_pairing {
    const struct ctd_site *site;
    struct ctd_candidates sides[2];
    /* In the contract's order, with each extra field before the next paired one. */
    struct ctd_couple *couples;
    uint32_t count;
};

/* Collects and pairs the candidates of two structs or unions. Reports names that collide. */
void ctd_pair_candidates(struct ctd_comparer *comparer, const struct ctd_site *site,
                         const uint32_t types[2], struct ctd_pairing *pairing);

/* Its CTDC_FIELD_ID in decimal, or NULL. */
const char *ctd_candidate_id(const struct ctd_comparer *comparer, enum ctd_side side,
                             const struct ctd_candidate *candidate);

static inline struct ctd_site ctd_couple_site(struct ctd_comparer *comparer,
                                              const struct ctd_pairing *pairing,
                                              const struct ctd_couple *couple)
{
    return ctd_candidate_site(comparer, pairing->site, pairing->sides, couple->candidates);
}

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
