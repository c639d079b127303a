/* Candidates: the fields of a struct or union, as a rule's options leave them at one site. */
#ifndef CTD_CANDIDATES_H
#define CTD_CANDIDATES_H

#include "core/compare/common/comparer.h"

struct ctd_candidate {
    const char *name; /* by which it pairs */
    struct ctd_slot slot;
    uint64_t offset; /* bits */
    uint64_t width;
    const struct ctd_path_state *state;
    struct ctd_candidate *partner;
    uint32_t position; /* the N of "@N" */
    uint32_t rename;   /* the rule's index of the producer's path, plus one; or 0 */
    bool takes_part;
    bool has_any_type;
    bool is_spliced;       /* from an embedded struct that a rename reaches into */
    uint32_t outer_member; /* then, the member of that struct */
};

/* One candidate for each member, in order, unless some are spliced. */
struct ctd_candidates {
    struct ctd_candidate *items;
    uint32_t count;
    uint32_t type;
    bool has_ignored;
    bool has_renamed;
    bool has_alias;
    bool has_union;
    bool has_tag;
    bool has_base;
};

void ctd_collect_candidates(struct ctd_comparer *comparer, const struct ctd_site *site,
                            enum ctd_side side, uint32_t type, struct ctd_candidates *candidates);

/* Whether a rename that crosses structs names a field inside this one, on one of these sides.
 * Each side is a bit. */
bool ctd_holds_moved_field(struct ctd_comparer *comparer, const struct ctd_candidate *candidate,
                           unsigned sides);

/* Applies the options that name this place to what is not a field: an element, or a map's value.
 * Returns whether `any_types` names it. */
bool ctd_apply_element_options(struct ctd_comparer *comparer, const struct ctd_path_state *state,
                               enum ctd_side side, struct ctd_slot *slot);

/* The site of two paired candidates, or of one if the other is NULL. */
struct ctd_site ctd_candidate_site(struct ctd_comparer *comparer, const struct ctd_site *parent,
                                   const struct ctd_candidates sides[2],
                                   struct ctd_candidate *const candidates[2]);

/* A base that only one side has is opened, so that its fields pair with the other side's own. */
void ctd_open_lone_bases(struct ctd_comparer *comparer, const struct ctd_site *site,
                         struct ctd_candidates sides[2]);

#endif
