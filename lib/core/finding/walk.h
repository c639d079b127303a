/* A walk through two shapes side by side: where it is, how deep, and what it has found. */
#ifndef CTD_WALK_H
#define CTD_WALK_H

#include "core/base/text.h"
#include "core/finding/finding.h"

/* A place in the two shapes. Sites live on the stack, and become a path only for a finding. */
struct ctd_site {
    const struct ctd_site *parent;
    const char *segment; /* a field's name, or "[]", "<key>", "<value>"; NULL at the root */
    bool is_field;
    struct ctd_place places[2];
    uint64_t offsets[2]; /* of the field, in bits, as long as the way here is through no pointer */
    const struct ctd_path_state *state; /* of the rule's paths, or NULL */
};

struct ctd_walk {
    struct ctd_arena *arena;
    struct ctd_report *report;
    uint32_t muted; /* a bit for each kind of finding that is dropped */
    uint64_t found; /* findings so far, listed or not; saturates */
    unsigned depth;
    bool gave_up;
};

const char *ctd_site_path(struct ctd_arena *arena, const struct ctd_site *site);

/* Reports a finding. In the format, a leading "@" stands for "field 'PATH'", or "the type" at the
 * root. Returns NULL unless it was listed. */
struct ctd_finding *ctd_walk_report(struct ctd_walk *walk, const struct ctd_site *site,
                                    enum ctd_finding_kind kind, const char *format, ...)
    CTD_PRINTF(4, 5);

/* Counts a finding of drift and returns true if it would not be listed, so that callers can skip
 * the cost of its words. */
bool ctd_walk_count_unlisted(struct ctd_walk *walk, enum ctd_finding_kind kind);

/* Counts findings for which the report has no room. */
void ctd_walk_add_unlisted(struct ctd_walk *walk, uint64_t count);

/* Reports that the walk cannot go on, once, and stops it. */
void ctd_walk_give_up(struct ctd_walk *walk, const struct ctd_site *site, const char *reason);

/* Brackets every recursion. False, with a finding, past CTD_MAX_DEPTH. */
bool ctd_walk_descend(struct ctd_walk *walk, const struct ctd_site *site);

static inline void ctd_walk_ascend(struct ctd_walk *walk)
{
    walk->depth--;
}

#endif
