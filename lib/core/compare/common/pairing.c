/* Pairs fields by rename, then by position, or else by id, name and former name. */
#include "core/compare/common/pairing.h"

#include "core/shape/notes.h"

#include <string.h>

static struct ctd_map name_map(const struct ctd_comparer *comparer)
{
    return (struct ctd_map){.arena = comparer->arena,
                            .ignores_case = comparer->flags & CTD_IGNORES_CASE};
}

static bool is_free(const struct ctd_candidate *candidate)
{
    return candidate->takes_part && !candidate->partner && !candidate->rename;
}

static void join(struct ctd_candidate *producer, struct ctd_candidate *contract)
{
    producer->partner = contract;
    contract->partner = producer;
}

static void ignore(struct ctd_candidate *candidate)
{
    candidate->takes_part = false;
    candidate->slot.marks |= CTD_IGNORE;
}

/* An ignored field gives way to one of its own struct that goes by the name at least as exactly. */
static void ignore_namesakes(const struct ctd_comparer *comparer, const struct ctd_candidates *own,
                             struct ctd_candidates *others)
{
    struct ctd_map ignored_names = name_map(comparer);
    struct ctd_map kept_names = name_map(comparer);
    for (CTD_EACH(candidate, *own)) {
        if (!candidate->rename && (candidate->slot.marks & CTD_IGNORE))
            ctd_map_add_name(&ignored_names, candidate->name, candidate);
        else if (is_free(candidate))
            ctd_map_add_name(&kept_names, candidate->name, candidate);
    }
    for (CTD_EACH(other, *others)) {
        const struct ctd_candidate *ignored = ctd_map_get_name(&ignored_names, other->name);
        if (other->rename || !ignored)
            continue;
        const struct ctd_candidate *kept = ctd_map_get_name(&kept_names, other->name);
        if (!kept || (!strcmp(ignored->name, other->name) && strcmp(kept->name, other->name) != 0))
            ignore(other);
    }
}

static void pair_renamed(struct ctd_comparer *comparer, struct ctd_candidates sides[2])
{
    struct ctd_candidate **sources = ctd_alloc(comparer->arena, comparer->check->rule->path_count,
                                               sizeof(struct ctd_candidate *));
    for (CTD_EACH(producer, sides[CTD_PRODUCER])) {
        if (producer->rename) {
            sources[producer->rename - 1] = producer;
            comparer->uses[producer->rename - 1].stranded = true;
        }
    }
    for (CTD_EACH(contract, sides[CTD_CONTRACT])) {
        if (!contract->rename)
            continue;
        struct ctd_candidate *producer = sources[contract->rename - 1];
        comparer->uses[contract->rename - 1].stranded = true;
        if (!producer || producer->partner)
            continue;
        comparer->uses[contract->rename - 1].paired = true;
        if ((producer->slot.marks | contract->slot.marks) & CTD_IGNORE) {
            ignore(producer);
            ignore(contract);
        } else if (producer->takes_part && contract->takes_part) {
            join(producer, contract);
        }
    }
}

/* Returns where to report it. */
static struct ctd_site drop_duplicate(struct ctd_comparer *comparer, struct ctd_pairing *pairing,
                                      enum ctd_side side, struct ctd_candidate *candidate)
{
    struct ctd_couple couple = {0};
    couple.candidates[side] = candidate;
    candidate->takes_part = false;
    return ctd_couple_site(comparer, pairing, &couple);
}

/* Maps the names of the candidates that are still free. Reports and drops the second of any two. */
static void index_names(struct ctd_comparer *comparer, struct ctd_pairing *pairing,
                        enum ctd_side side, struct ctd_map *names)
{
    const struct ctd_table *table = comparer->tables[side];
    struct ctd_candidates *candidates = &pairing->sides[side];
    ctd_map_reserve(names, candidates->count);
    for (CTD_EACH(candidate, *candidates)) {
        const struct ctd_candidate *first =
            is_free(candidate) ? ctd_map_add_name(names, candidate->name, candidate) : NULL;
        if (!first || (comparer->flags & CTD_ORDERED))
            continue;
        const struct ctd_site site = drop_duplicate(comparer, pairing, side, candidate);
        ctd_report(comparer, &site, CTD_FINDING_DUPLICATE, "@%s collides with '%s'%s",
                   side == CTD_CONTRACT ? " of the contract" : "",
                   ctd_string(table, table->members[first->slot.member].name),
                   strcmp(first->name, candidate->name) != 0 ? " when case is ignored" : "");
    }
}

const char *ctd_candidate_id(const struct ctd_comparer *comparer, enum ctd_side side,
                             const struct ctd_candidate *candidate)
{
    const struct ctd_table *table = comparer->tables[side];
    const struct ctd_note *id = ctd_find_note(table, candidate->slot.member, CTD_NOTE_FIELD_ID);
    return id ? ctd_note_text(table, id, 0) : NULL;
}

static bool may_have_ids(const struct ctd_comparer *comparer)
{
    return comparer->tables[CTD_PRODUCER]->note_count && comparer->tables[CTD_CONTRACT]->note_count;
}

static void pair_by_id(struct ctd_comparer *comparer, struct ctd_pairing *pairing)
{
    struct ctd_map ids[2] = {{.arena = comparer->arena}, {.arena = comparer->arena}};
    for (enum ctd_side side = CTD_PRODUCER; side <= CTD_CONTRACT; side++) {
        for (CTD_EACH(candidate, pairing->sides[side])) {
            const char *id =
                is_free(candidate) ? ctd_candidate_id(comparer, side, candidate) : NULL;
            const struct ctd_candidate *first =
                id ? ctd_map_add_name(&ids[side], id, candidate) : NULL;
            if (first) {
                const struct ctd_site site = drop_duplicate(comparer, pairing, side, candidate);
                ctd_report(comparer, &site, CTD_FINDING_DUPLICATE, "@%s has the same id as '%s'",
                           side == CTD_CONTRACT ? " of the contract" : "", first->name);
            } else if (id && side == CTD_CONTRACT && ctd_map_get_name(&ids[CTD_PRODUCER], id)) {
                join(ctd_map_get_name(&ids[CTD_PRODUCER], id), candidate);
            }
        }
    }
}

/* Two that both have ids would have paired by them, so a name in common is only a name reused. */
static void join_namesake(const struct ctd_comparer *comparer, struct ctd_candidate *producer,
                          struct ctd_candidate *contract)
{
    if (!producer || !is_free(producer) ||
        (may_have_ids(comparer) && ctd_candidate_id(comparer, CTD_PRODUCER, producer) &&
         ctd_candidate_id(comparer, CTD_CONTRACT, contract)))
        return;
    join(producer, contract);
}

/* Only the contract's count, as in Avro: an old reader knows nothing of a writer's later names. */
static void pair_by_former_name(struct ctd_comparer *comparer, struct ctd_pairing *pairing,
                                struct ctd_map *names)
{
    const struct ctd_table *table = comparer->tables[CTD_CONTRACT];
    for (CTD_EACH(contract, pairing->sides[CTD_CONTRACT])) {
        const struct ctd_notes notes = ctd_notes_of(table, contract->slot.member);
        for (uint32_t j = 0; j < notes.count && is_free(contract); j++) {
            if (notes.items[j].kind != CTD_NOTE_FORMER_NAME)
                continue;
            if (!names->entries)
                index_names(comparer, pairing, CTD_PRODUCER, names);
            join_namesake(comparer,
                          ctd_map_get_name(names, ctd_note_text(table, &notes.items[j], 0)),
                          contract);
        }
    }
}

static void pair_by_name(struct ctd_comparer *comparer, struct ctd_pairing *pairing)
{
    const struct ctd_candidates *producers = &pairing->sides[CTD_PRODUCER];
    const struct ctd_candidates *contracts = &pairing->sides[CTD_CONTRACT];
    const bool ignores_case = comparer->flags & CTD_IGNORES_CASE;
    struct ctd_map names = name_map(comparer);
    if (may_have_ids(comparer))
        pair_by_id(comparer, pairing);
    /* Otherwise C itself keeps the names of one struct apart. */
    if (!(comparer->flags & CTD_ORDERED) && (ignores_case || comparer->check->is_data ||
                                             producers->has_alias || contracts->has_alias)) {
        struct ctd_map contract_names = name_map(comparer);
        index_names(comparer, pairing, CTD_PRODUCER, &names);
        index_names(comparer, pairing, CTD_CONTRACT, &contract_names);
    }
    uint32_t next = 0;
    for (CTD_EACH(contract, *contracts)) {
        if (!is_free(contract))
            continue;
        while (next < producers->count && !is_free(&producers->items[next]))
            next++;
        struct ctd_candidate *producer = next < producers->count ? &producers->items[next] : NULL;
        if (!producer || !(ignores_case ? ctd_equal_ignoring_case(producer->name, contract->name)
                                        : !strcmp(producer->name, contract->name))) {
            if (!names.entries)
                index_names(comparer, pairing, CTD_PRODUCER, &names);
            producer = ctd_map_get_name(&names, contract->name);
        }
        join_namesake(comparer, producer, contract);
    }
    if (comparer->tables[CTD_CONTRACT]->note_count)
        pair_by_former_name(comparer, pairing, &names);
}

static void pair_by_position(struct ctd_candidates sides[2])
{
    uint32_t next = 0;
    for (uint32_t i = 0; i < sides[CTD_CONTRACT].count; i++) {
        while (next < sides[CTD_PRODUCER].count && !is_free(&sides[CTD_PRODUCER].items[next]))
            next++;
        if (next < sides[CTD_PRODUCER].count && is_free(&sides[CTD_CONTRACT].items[i]))
            join(&sides[CTD_PRODUCER].items[next], &sides[CTD_CONTRACT].items[i]);
    }
}

static void list_extras(struct ctd_pairing *pairing, struct ctd_candidate **next,
                        const struct ctd_candidate *end)
{
    for (; *next < end; ++*next)
        if ((*next)->takes_part && !(*next)->partner)
            pairing->couples[pairing->count++] = (struct ctd_couple){{*next, NULL}};
}

static void list_couples(struct ctd_arena *arena, struct ctd_pairing *pairing)
{
    const struct ctd_candidates *producers = &pairing->sides[CTD_PRODUCER];
    const struct ctd_candidates *contracts = &pairing->sides[CTD_CONTRACT];
    struct ctd_candidate *next = producers->items;
    pairing->count = 0;
    pairing->couples =
        ctd_alloc_raw(arena, (size_t)producers->count + contracts->count, sizeof *pairing->couples);
    for (CTD_EACH(contract, *contracts)) {
        if (!contract->takes_part)
            continue;
        if (contract->partner)
            list_extras(pairing, &next, contract->partner);
        pairing->couples[pairing->count++] = (struct ctd_couple){{contract->partner, contract}};
    }
    if (producers->count)
        list_extras(pairing, &next, producers->items + producers->count);
}

void ctd_pair_candidates(struct ctd_comparer *comparer, const struct ctd_site *site,
                         const uint32_t types[2], struct ctd_pairing *pairing)
{
    struct ctd_candidates *sides = pairing->sides;
    pairing->site = site;
    for (enum ctd_side side = CTD_PRODUCER; side <= CTD_CONTRACT; side++)
        ctd_collect_candidates(comparer, site, side, types[side], &sides[side]);
    if (sides[CTD_PRODUCER].has_base || sides[CTD_CONTRACT].has_base)
        ctd_open_lone_bases(comparer, site, sides);
    for (enum ctd_side side = CTD_PRODUCER; side <= CTD_CONTRACT; side++)
        if (sides[side].has_ignored)
            ignore_namesakes(comparer, &sides[side], &sides[!side]);
    if (sides[CTD_PRODUCER].has_renamed || sides[CTD_CONTRACT].has_renamed)
        pair_renamed(comparer, sides);
    if (comparer->flags & CTD_BY_POSITION)
        pair_by_position(sides);
    else
        pair_by_name(comparer, pairing);
    list_couples(comparer->arena, pairing);
}
