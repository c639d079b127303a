/* Compares the enumerators of two enums. */
#include "core/compare/common/enum_pairing.h"
#include "core/shape/spelling.h"

static void report(const struct ctd_enum_pairing *enums, const struct ctd_enumerator *producer,
                   const struct ctd_enumerator *contract, const char *problem)
{
    struct ctd_comparer *comparer = enums->comparer;
    struct ctd_site site = *enums->site;
    const struct ctd_enumerator *items[2] = {producer, contract};
    if (site.segment) {
        ctd_report(comparer, &site, CTD_FINDING_ENUM, "@: %s", problem);
        return;
    }
    for (enum ctd_side side = CTD_PRODUCER; side <= CTD_CONTRACT; side++)
        if (items[side])
            site.places[side].member =
                (uint32_t)(items[side]->member - comparer->tables[side]->members);
    ctd_report(comparer, &site, CTD_FINDING_ENUM, "%s", problem);
}

static void report_lone(const struct ctd_enum_pairing *enums, enum ctd_side side)
{
    struct ctd_comparer *comparer = enums->comparer;
    for (CTD_EACH(item, enums->sides[side])) {
        if (item->partner || item->is_ignored || ctd_count_unlisted(comparer, CTD_FINDING_ENUM))
            continue;
        report(enums, side == CTD_PRODUCER ? item : NULL, side == CTD_CONTRACT ? item : NULL,
               ctd_format(comparer->arena, "%s enumerator '%s' (%s)",
                          side == CTD_PRODUCER ? "extra" : "missing", item->name,
                          ctd_enumerator_value(comparer->arena, item->member)));
    }
}

static void report_renumbered(const struct ctd_enum_pairing *enums)
{
    struct ctd_arena *arena = enums->comparer->arena;
    const struct ctd_enumerators *producers = &enums->sides[CTD_PRODUCER];
    for (uint32_t i = 0; i < producers->count; i++) {
        const struct ctd_enumerator *producer = &producers->items[i];
        const struct ctd_enumerator *contract = producer->partner;
        if (!contract || ctd_same_enum_value(producer->member, contract->member) ||
            producer->is_ignored || contract->is_ignored ||
            ctd_count_unlisted(enums->comparer, CTD_FINDING_ENUM))
            continue;
        const char *cause = i && !producer[-1].partner
                                ? ctd_format(arena, ", after the new '%s'", producer[-1].name)
                                : "";
        report(enums, producer, contract,
               ctd_format(arena, "enumerator '%s' is %s, expected %s%s", producer->name,
                          ctd_enumerator_value(arena, producer->member),
                          ctd_enumerator_value(arena, contract->member), cause));
    }
}

/* Either partner would pass a check, but a copy has to be sure of one. */
static void report_rivals(const struct ctd_enum_pairing *enums)
{
    const struct ctd_enumerators *producers = &enums->sides[CTD_PRODUCER];
    for (CTD_EACH(item, *producers)) {
        if (item->rival && !ctd_count_unlisted(enums->comparer, CTD_FINDING_ENUM))
            report(enums, item, item->partner,
                   ctd_format(enums->comparer->arena,
                              "enumerator '%s' could become '%s' or '%s'; say which, as in "
                              "rename(%s=%s)",
                              item->name, item->rival->name, item->partner->name, item->name,
                              item->rival->name));
    }
}

static struct ctd_enum_plan *make_plan(const struct ctd_enum_pairing *enums)
{
    const struct ctd_comparer *comparer = enums->comparer;
    const struct ctd_enumerators *producers = &enums->sides[CTD_PRODUCER];
    struct ctd_enum_plan *plan = ctd_alloc(comparer->arena, 1, sizeof *plan);
    plan->targets = ctd_alloc(comparer->arena, producers->count, sizeof *plan->targets);
    for (uint32_t i = 0; i < producers->count; i++) {
        const struct ctd_enumerator *partner = producers->items[i].partner;
        plan->targets[i] =
            partner && !partner->is_ignored && !producers->items[i].is_ignored &&
                    !producers->items[i].rival
                ? (uint32_t)(partner->member - comparer->tables[CTD_CONTRACT]->members)
                : CTD_NONE;
    }
    return plan;
}

const struct ctd_enum_plan *ctd_compare_enums(struct ctd_comparer *comparer,
                                              const struct ctd_site *site, const uint32_t types[2])
{
    struct ctd_enum_pairing enums = {.comparer = comparer, .site = site};
    /* Enumerators are named without a path, so every site shares one pair. */
    struct ctd_site anywhere = *site;
    struct ctd_pair *pair;
    anywhere.state = NULL;
    if (!ctd_pair_open(comparer, &anywhere, types, CTD_EMBEDDED, &pair))
        return pair->plan;
    ctd_pair_enumerators(&enums, types);
    /* An enum that so far holds only its count may ignore it. A layout also has the size to go by.
     */
    comparer->compared_a_field |=
        !(comparer->flags & CTD_STRUCTURAL) || enums.sides[CTD_CONTRACT].count == 1;
    for (uint32_t i = 0; !comparer->compared_a_field && i < enums.sides[CTD_CONTRACT].count; i++)
        comparer->compared_a_field = !enums.sides[CTD_CONTRACT].items[i].is_ignored;

    /* In data only the values that occur matter, and those are checked as they move. */
    if (!comparer->check->is_data) {
        if (!(comparer->flags & CTD_ALLOWS_SMALLER))
            report_lone(&enums, CTD_CONTRACT);
        if (comparer->flags & CTD_STRUCTURAL)
            report_lone(&enums, CTD_PRODUCER);
        if (!(comparer->flags & CTD_STRUCTURAL) || (comparer->flags & CTD_ORDERED))
            report_renumbered(&enums);
        report_rivals(&enums);
    }
    pair->plan = comparer->check->wants_plan ? make_plan(&enums) : NULL;
    ctd_pair_close(comparer, pair);
    return pair->plan;
}
