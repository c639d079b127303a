/* What tagged unions add to the structural relation. An arm is otherwise an optional field. */
#include "core/compare/structural/structural.h"

#include "core/shape/arms.h"

#include <string.h>

static bool is_arm(const struct ctd_comparer *comparer, enum ctd_side side,
                   const struct ctd_candidate *candidate)
{
    return candidate->takes_part && ctd_is_tag(comparer->tables[side], candidate->slot.flag);
}

static const char *tag_name(const struct ctd_comparer *comparer, enum ctd_side side,
                            const struct ctd_candidate *arm)
{
    const struct ctd_table *table = comparer->tables[side];
    return ctd_member_name(table, &table->members[arm->slot.flag]);
}

/* Two unions that have no arm in common still go together if their tags have one name. */
bool ctd_is_unknown_arm(const struct ctd_comparer *comparer, const struct ctd_pairing *pairing,
                        uint32_t couple)
{
    const struct ctd_candidate *lone = pairing->couples[couple].candidates[CTD_PRODUCER];
    const struct ctd_candidates *contracts = &pairing->sides[CTD_CONTRACT];
    if (!contracts->has_tag || !is_arm(comparer, CTD_PRODUCER, lone))
        return false;
    for (CTD_EACH(arm, *contracts))
        if (is_arm(comparer, CTD_CONTRACT, arm) &&
            (arm->partner ? arm->partner->slot.flag == lone->slot.flag
                          : !strcmp(tag_name(comparer, CTD_CONTRACT, arm),
                                    tag_name(comparer, CTD_PRODUCER, lone))))
            return true;
    return false;
}

/* Each arm may go unfed, as it is optional. But one of them has to be set. */
static void require_fed_arm(struct ctd_comparer *comparer, const struct ctd_pairing *pairing,
                            struct ctd_map *fed_tags)
{
    const struct ctd_table *table = comparer->tables[CTD_CONTRACT];
    const struct ctd_candidates *contracts = &pairing->sides[CTD_CONTRACT];
    for (CTD_EACH(arm, *contracts))
        if (is_arm(comparer, CTD_CONTRACT, arm) &&
            !ctd_map_add(fed_tags, &arm->slot.flag, sizeof arm->slot.flag, arm) &&
            !ctd_may_have_no_arm(table, &table->types[contracts->type], arm->slot.flag)) {
            const struct ctd_couple couple = {{NULL, arm}};
            const struct ctd_site site = ctd_couple_site(comparer, pairing, &couple);
            ctd_report(comparer, &site, CTD_FINDING_MISSING,
                       "nothing feeds field '%s' or any other arm of its union",
                       ctd_site_path(comparer->arena, &site));
        }
}

/* Each arm may go unused, as it is extra. But a struct of nothing else would be lost whole. */
static void require_used_arm(struct ctd_comparer *comparer, const struct ctd_pairing *pairing)
{
    const struct ctd_couple *unused = NULL;
    for (uint32_t i = pairing->count; i--;) {
        const struct ctd_couple *couple = &pairing->couples[i];
        const struct ctd_candidate *field = couple->candidates[CTD_PRODUCER];
        if (field && (field->partner || !is_arm(comparer, CTD_PRODUCER, field)))
            return;
        unused = field ? couple : unused;
    }
    if (!unused)
        return;
    const struct ctd_site site = ctd_couple_site(comparer, pairing, unused);
    ctd_report(comparer, &site, CTD_FINDING_EXTRA,
               "the contract has no place for field '%s' or any other arm of its union",
               ctd_site_path(comparer->arena, &site));
}

/* Data has no tags. Its columns are held apart row by row, as they are read. */
void ctd_compare_tags(struct ctd_comparer *comparer, const struct ctd_pairing *pairing)
{
    const struct ctd_candidates *contracts = &pairing->sides[CTD_CONTRACT];
    struct ctd_map first_fed = {.arena = comparer->arena};
    /* Any other policy has reported each lone arm, or allows any field to be missing. */
    const bool is_backward =
        (comparer->flags & (CTD_ALLOWS_UNFED | CTD_ALLOWS_MISSING)) == CTD_ALLOWS_UNFED;
    const bool has_tag = pairing->sides[CTD_PRODUCER].has_tag;
    if (has_tag && !contracts->has_tag && is_backward)
        require_used_arm(comparer, pairing);
    if (!contracts->has_tag || comparer->check->is_data)
        return;
    for (CTD_EACH(arm, *contracts)) {
        if (!arm->partner || !is_arm(comparer, CTD_CONTRACT, arm))
            continue;
        const struct ctd_candidate *first =
            ctd_map_add(&first_fed, &arm->slot.flag, sizeof arm->slot.flag, arm);
        if (!first || (is_arm(comparer, CTD_PRODUCER, arm->partner) &&
                       arm->partner->slot.flag == first->partner->slot.flag))
            continue;
        const struct ctd_couple couple = {{arm->partner, arm}};
        const struct ctd_site site = ctd_couple_site(comparer, pairing, &couple);
        ctd_report(comparer, &site, CTD_FINDING_TYPE,
                   "@ shares no tag with '%s', but in the contract only one of them can be set; "
                   "name their tag with CTDC_PRESENT_IF or 'present_if'",
                   first->partner->name);
    }
    if (!has_tag && is_backward && !(comparer->flags & CTD_KEEP))
        require_fed_arm(comparer, pairing, &first_fed);
}
