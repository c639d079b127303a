/* A review: whether a release still serves the programs that were made for a locked one. The
 * plugin and the command both make this one call. */
#ifndef CTD_REVIEW_H
#define CTD_REVIEW_H

#include "core/interface/stored/locked.h"
#include "core/interface/review/breaks.h"

/* The breaks live in the arena, the worst first. */
struct ctd_breaks ctd_review(struct ctd_arena *arena, const struct ctd_interface *current,
                             const struct ctd_locked_interface *locked);

#endif
