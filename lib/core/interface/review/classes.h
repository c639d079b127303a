/* What a review needs to know of C++'s classes beyond their layouts. */
#ifndef CTD_REVIEW_CLASSES_H
#define CTD_REVIEW_CLASSES_H

#include "core/interface/review/reviewer.h"

/* The entry of a base whose slots changed, if the class's own are as they were; else NULL. */
const char *ctd_base_to_blame(const struct ctd_reviewer *reviewer, const uint32_t types[2]);

/* Less access, `explicit`, and a virtual function that is now pure. */
void ctd_review_traits(struct ctd_reviewer *reviewer, const struct ctd_declaration *now,
                       const struct ctd_declaration *was);

/* The declaration that a symbol such as "vtable for acme::Pump" follows from. */
const char *ctd_owner_of_symbol(const struct ctd_reviewer *reviewer,
                                const struct ctd_declaration *symbol);

/* Whether each program makes its own copy of an exported instance, since the headers have its code.
 */
bool ctd_can_be_instantiated(const struct ctd_reviewer *reviewer,
                             const struct ctd_declaration *symbol);

#endif
