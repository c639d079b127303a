/* The memory of pairs, and other help for every part of the comparer. */
#include "core/compare/common/comparer.h"

enum {
    MOST_HEARD_TWICE = 10000
};

struct ctd_site ctd_site_inside(struct ctd_comparer *comparer, const struct ctd_site *parent,
                                const char *segment)
{
    return (struct ctd_site){
        .parent = parent,
        .segment = segment,
        .places = {parent->places[CTD_PRODUCER], parent->places[CTD_CONTRACT]},
        .offsets = {parent->offsets[CTD_PRODUCER], parent->offsets[CTD_CONTRACT]},
        .state = ctd_path_advance(&comparer->matcher, parent->state, segment),
    };
}

bool ctd_refuse_unsupported(struct ctd_comparer *comparer, const struct ctd_site *site,
                            const uint32_t types[2])
{
    for (enum ctd_side side = CTD_PRODUCER; side <= CTD_CONTRACT; side++) {
        const struct ctd_type *type = ctd_type_at(comparer, side, types[side]);
        const char *what = ctd_why_no_value(comparer->tables[side], type);
        if (what && (type->kind == CTD_UNSUPPORTED || (comparer->flags & CTD_STRUCTURAL))) {
            ctd_report(comparer, site, CTD_FINDING_UNSUPPORTED,
                       "@%s is %s, which ctdc cannot model", side ? " of the contract" : "", what);
            return true;
        }
    }
    return false;
}

/* A pair that is still open is assumed to match, which ends recursive types: any difference is
 * found by the visit that opened it. A pair that differed is compared again, so that each path to
 * it is reported, but only while there is room to list findings; after that they are counted. */
bool ctd_pair_open(struct ctd_comparer *comparer, const struct ctd_site *site,
                   const uint32_t types[2], unsigned relation, struct ctd_pair **pair)
{
    struct ctd_pair *fresh = ctd_alloc_raw(comparer->arena, 1, sizeof *fresh);
    *fresh = (struct ctd_pair){.key = {(uintptr_t)site->state, {types[0], types[1]}, relation}};
    struct ctd_pair *known = ctd_map_add(&comparer->pairs, &fresh->key, sizeof fresh->key, fresh);
    *pair = known ? known : fresh;
    if (known && (known->is_open || !known->found))
        return false;
    if (known &&
        (ctd_report_is_full(comparer->walk.report) || comparer->walk.found > MOST_HEARD_TWICE)) {
        ctd_walk_add_unlisted(&comparer->walk, known->found);
        return false;
    }
    if (!ctd_descend(comparer, site))
        return false;
    (*pair)->is_open = true;
    (*pair)->found = comparer->walk.found;
    return true;
}

void ctd_pair_close(struct ctd_comparer *comparer, struct ctd_pair *pair)
{
    pair->is_open = false;
    pair->found = comparer->walk.found - pair->found;
    ctd_ascend(comparer);
}
