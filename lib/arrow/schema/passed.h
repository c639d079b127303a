/* The last few schemas that a pin has passed with no finding. A program that checks each batch
 * meets the same ones again and again, and only a repeat is spared the comparer. Threads may
 * share it. */
#ifndef CTD_PASSED_H
#define CTD_PASSED_H

#include <ctdc/arrow.h>

struct ctd_passed;

/* NULL for lack of memory. */
struct ctd_passed *ctd_passed_new(void);
void ctd_passed_free(struct ctd_passed *passed);

bool ctd_has_passed(struct ctd_passed *passed, const struct ArrowSchema *schema);

/* Keeps a copy, if it can. */
void ctd_passed_add(struct ctd_passed *passed, const struct ArrowSchema *schema);

#endif
