/* Compares the arms of tagged unions. */
#include "core/compare/structural/tags.h"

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
    for (const struct ctd_candidate *arm = contracts->items;
         arm < contracts->items + contracts->count; arm++)
        if (is_arm(comparer, CTD_CONTRACT, arm) &&
            (arm->partner ? arm->partner->slot.flag == lone->slot.flag
                          : !strcmp(tag_name(comparer, CTD_CONTRACT, arm),
                                    tag_name(comparer, CTD_PRODUCER, lone))))
            return true;
    return false;
}

/* Data has no tags. Its columns are held apart row by row, as they are read. */
void ctd_compare_tags(struct ctd_comparer *comparer, const struct ctd_pairing *pairing)
{
    const struct ctd_candidates *contracts = &pairing->sides[CTD_CONTRACT];
    struct ctd_map first_fed = {.arena = comparer->arena};
    if (!contracts->has_tag || comparer->check->is_data)
        return;
    for (struct ctd_candidate *arm = contracts->items; arm < contracts->items + contracts->count;
         arm++) {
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
}
