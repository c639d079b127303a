/* Compares two paired fields, or reports a lone one, in a layout policy. */
#ifndef CTD_LAYOUT_FIELD_H
#define CTD_LAYOUT_FIELD_H

#include "core/compare/common/pairing.h"

/* Everything but their offsets: width, type and byte order. */
void ctd_compare_layout_fields(struct ctd_comparer *comparer, const struct ctd_site *site,
                               struct ctd_candidate *const candidates[2],
                               enum ctd_placement placement);

void ctd_compare_widths(struct ctd_comparer *comparer, const struct ctd_site *site,
                        struct ctd_candidate *const candidates[2]);

/* Offsets count bits in the order in which a compiler fills a byte, which follows the byte order.
 * Renumbers the producer's bit-fields that have the contract's bits under the other order. */
void ctd_align_bit_orders(const struct ctd_comparer *comparer, const struct ctd_pairing *pairing);

/* The same for one field, if it lies within a byte. */
void ctd_number_bits_as(const struct ctd_table *table, struct ctd_candidate *field, bool is_big);

/* For a field that only one side has. Returns the finding, if one was listed. */
struct ctd_finding *ctd_differ_by_lone_field(struct ctd_comparer *comparer,
                                             const struct ctd_site *site,
                                             enum ctd_difference_kind kind,
                                             const struct ctd_slot *slot, uint64_t offset);

#endif
