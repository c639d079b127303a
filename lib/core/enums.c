/* Compares the enumerators of two enums.
 *
 * They pair by name. Two enums in one translation unit cannot share a name, so when they share
 * none each loses the common PREFIX_ that pairs the most, the longest on a tie. */
#include "core/enums.h"

#include "core/spelling.h"

#include <string.h>

enum {
    MOST_PREFIXES = 8 /* that are tried on each side, beside the empty one */
};

struct enumerator {
    const struct ctd_row *row;
    const char *name;
    struct enumerator *partner;
    bool is_ignored;
};

struct side {
    struct enumerator *items;
    uint32_t count;
    uint32_t type;
};

struct enums {
    struct ctd_comparer *comparer;
    const struct ctd_site *site;
    struct side sides[2];
};

static bool is_ignored(struct ctd_comparer *comparer, const char *name)
{
    const struct ctd_rule *rule = comparer->check->rule;
    const struct ctd_path_state *state =
        ctd_path_advance(&comparer->matcher, comparer->root_state, name);
    bool ignored = false;
    for (uint32_t i = 0; state && i < state->count; i++) {
        const uint32_t path = state->positions[i].path;
        if (rule->paths[path].option == CTD_OPTION_IGNORE &&
            ctd_path_is_complete(rule, &state->positions[i])) {
            comparer->uses[path].named = comparer->uses[path].applied = true;
            comparer->excluded_a_field = ignored = true;
        }
    }
    return ignored;
}

static void collect(struct enums *enums, enum ctd_side side, uint32_t type)
{
    struct ctd_comparer *comparer = enums->comparer;
    const struct ctd_table *table = comparer->tables[side];
    const struct ctd_type *enumeration = &table->types[type];
    struct enumerator *items = ctd_alloc_raw(comparer->arena, enumeration->count, sizeof *items);
    for (uint32_t i = 0; i < enumeration->count; i++) {
        const struct ctd_row *row = &table->rows[enumeration->first + i];
        const char *name = ctd_string(table, row->name);
        items[i] = (struct enumerator){row, name, NULL,
                                       comparer->root_state && is_ignored(comparer, name)};
    }
    enums->sides[side] = (struct side){items, enumeration->count, type};
}

/* Lists the lengths of the common prefixes that end in '_', longest first, and then 0. */
static uint32_t list_prefixes(const struct side *side, const char **prefix,
                              size_t lengths[MOST_PREFIXES + 1])
{
    size_t common = 0;
    uint32_t count = 0;
    *prefix = NULL;
    for (uint32_t i = 0; i < side->count; i++) {
        const char *name = side->items[i].name;
        if (side->items[i].is_ignored)
            continue;
        size_t length = 0;
        while (name[length] && name[length + 1] &&
               (!*prefix || (length < common && name[length] == (*prefix)[length])))
            length++;
        common = length;
        *prefix = name;
    }
    for (; common && count < MOST_PREFIXES; common--)
        if ((*prefix)[common - 1] == '_')
            lengths[count++] = common;
    lengths[count++] = 0;
    return count;
}

/* An ignored enumerator may lack the prefix; it then keeps its whole name. */
static const char *without(const char *name, const char *prefix, size_t length)
{
    return length && !strncmp(name, prefix, length) ? name + length : name;
}

static struct ctd_map index_producers(const struct enums *enums, const char *prefix, size_t length)
{
    const struct side *producers = &enums->sides[CTD_PRODUCER];
    struct ctd_map names = {.arena = enums->comparer->arena};
    ctd_map_reserve(&names, producers->count);
    for (uint32_t i = 0; i < producers->count; i++)
        ctd_map_add_name(&names, without(producers->items[i].name, prefix, length),
                         &producers->items[i]);
    return names;
}

static void join(struct enumerator *producer, struct enumerator *contract)
{
    producer->partner = contract;
    contract->partner = producer;
}

/* Counts the pairs that take part, and makes them all if `joins` is set. */
static uint32_t match_contracts(const struct enums *enums, const struct ctd_map *names,
                                const char *prefix, size_t length, bool joins)
{
    const struct side *contracts = &enums->sides[CTD_CONTRACT];
    uint32_t count = 0;
    for (uint32_t i = 0; i < contracts->count; i++) {
        struct enumerator *contract = &contracts->items[i];
        struct enumerator *producer =
            ctd_map_get_name(names, without(contract->name, prefix, length));
        count += producer && !producer->is_ignored && !contract->is_ignored;
        if (producer && joins)
            join(producer, contract);
    }
    return count;
}

static void pair_without_prefixes(const struct enums *enums)
{
    const char *prefixes[2];
    size_t lengths[2][MOST_PREFIXES + 1];
    const uint32_t producer_count = list_prefixes(&enums->sides[0], &prefixes[0], lengths[0]);
    const uint32_t contract_count = list_prefixes(&enums->sides[1], &prefixes[1], lengths[1]);
    struct ctd_map best_names = {0};
    size_t best_length = 0;
    uint32_t best_count = 0;
    for (uint32_t i = 0; i < producer_count; i++) {
        const struct ctd_map names = index_producers(enums, prefixes[0], lengths[0][i]);
        for (uint32_t j = 0; j < contract_count; j++) {
            const uint32_t count =
                match_contracts(enums, &names, prefixes[1], lengths[1][j], false);
            if (count > best_count) {
                best_names = names;
                best_length = lengths[1][j];
                best_count = count;
            }
        }
    }
    match_contracts(enums, &best_names, prefixes[1], best_length, true);
}

static void pair_by_name(const struct enums *enums)
{
    const struct side *producers = &enums->sides[CTD_PRODUCER];
    const struct side *contracts = &enums->sides[CTD_CONTRACT];
    uint32_t same = 0;
    for (; same < producers->count && same < contracts->count &&
           !strcmp(producers->items[same].name, contracts->items[same].name);
         same++)
        join(&producers->items[same], &contracts->items[same]);
    if (same == contracts->count)
        return;
    const struct ctd_map names = index_producers(enums, NULL, 0);
    if (!match_contracts(enums, &names, NULL, 0, true))
        pair_without_prefixes(enums);
}

static bool same_value(const struct ctd_row *left, const struct ctd_row *right)
{
    return left->offset == right->offset && !((left->marks ^ right->marks) & CTD_NEGATIVE);
}

/* Aliases share a value, so here many may have one partner. */
static void pair_by_value(const struct enums *enums)
{
    for (enum ctd_side side = CTD_PRODUCER; side <= CTD_CONTRACT; side++) {
        const struct side *others = &enums->sides[!side];
        struct ctd_map values = {.arena = enums->comparer->arena};
        for (uint32_t i = 0; i < others->count; i++)
            if (!others->items[i].is_ignored)
                ctd_map_add(&values, &others->items[i].row->offset, sizeof(uint64_t),
                            &others->items[i]);
        for (uint32_t i = 0; i < enums->sides[side].count; i++) {
            struct enumerator *item = &enums->sides[side].items[i];
            struct enumerator *other = ctd_map_get(&values, &item->row->offset, sizeof(uint64_t));
            item->partner = other && same_value(other->row, item->row) ? other : NULL;
        }
    }
}

static void report(const struct enums *enums, const struct enumerator *producer,
                   const struct enumerator *contract, const char *problem)
{
    struct ctd_comparer *comparer = enums->comparer;
    struct ctd_site site = *enums->site;
    const struct enumerator *items[2] = {producer, contract};
    if (site.segment) {
        ctd_report(comparer, &site, CTD_FINDING_ENUM, "@: %s", problem);
        return;
    }
    for (enum ctd_side side = CTD_PRODUCER; side <= CTD_CONTRACT; side++)
        if (items[side])
            site.places[side].row = (uint32_t)(items[side]->row - comparer->tables[side]->rows);
    ctd_report(comparer, &site, CTD_FINDING_ENUM, "%s", problem);
}

static void report_lone(const struct enums *enums, enum ctd_side side)
{
    struct ctd_comparer *comparer = enums->comparer;
    for (uint32_t i = 0; i < enums->sides[side].count; i++) {
        const struct enumerator *item = &enums->sides[side].items[i];
        if (item->partner || item->is_ignored || ctd_count_unlisted(comparer, CTD_FINDING_ENUM))
            continue;
        report(enums, side == CTD_PRODUCER ? item : NULL, side == CTD_CONTRACT ? item : NULL,
               ctd_format(comparer->arena, "%s enumerator '%s' (%s)",
                          side == CTD_PRODUCER ? "extra" : "missing", item->name,
                          ctd_enumerator_value(comparer->arena, item->row)));
    }
}

static void report_renumbered(const struct enums *enums)
{
    struct ctd_arena *arena = enums->comparer->arena;
    const struct side *producers = &enums->sides[CTD_PRODUCER];
    for (uint32_t i = 0; i < producers->count; i++) {
        const struct enumerator *producer = &producers->items[i];
        const struct enumerator *contract = producer->partner;
        if (!contract || same_value(producer->row, contract->row) || producer->is_ignored ||
            contract->is_ignored || ctd_count_unlisted(enums->comparer, CTD_FINDING_ENUM))
            continue;
        const char *cause = i && !producer[-1].partner
                                ? ctd_format(arena, ", after the new '%s'", producer[-1].name)
                                : "";
        report(enums, producer, contract,
               ctd_format(arena, "enumerator '%s' is %s, expected %s%s", producer->name,
                          ctd_enumerator_value(arena, producer->row),
                          ctd_enumerator_value(arena, contract->row), cause));
    }
}

static struct ctd_enum_plan *make_plan(const struct enums *enums)
{
    const struct ctd_comparer *comparer = enums->comparer;
    const struct side *producers = &enums->sides[CTD_PRODUCER];
    struct ctd_enum_plan *plan = ctd_alloc(comparer->arena, 1, sizeof *plan);
    plan->targets = ctd_alloc(comparer->arena, producers->count, sizeof *plan->targets);
    for (uint32_t i = 0; i < producers->count; i++) {
        const struct enumerator *partner = producers->items[i].partner;
        plan->targets[i] = partner && !partner->is_ignored && !producers->items[i].is_ignored
                               ? (uint32_t)(partner->row - comparer->tables[CTD_CONTRACT]->rows)
                               : CTD_NONE;
    }
    return plan;
}

const struct ctd_enum_plan *ctd_compare_enums(struct ctd_comparer *comparer,
                                              const struct ctd_site *site, const uint32_t types[2])
{
    const uint32_t flags = comparer->flags;
    struct enums enums = {.comparer = comparer, .site = site};
    /* Enumerators are named without a path, so every site shares one pair. */
    struct ctd_site anywhere = *site;
    struct ctd_pair *pair;
    anywhere.state = NULL;
    if (!ctd_pair_open(comparer, &anywhere, types, CTD_AS_EMBEDDED, &pair))
        return pair->plan;
    collect(&enums, CTD_PRODUCER, types[CTD_PRODUCER]);
    collect(&enums, CTD_CONTRACT, types[CTD_CONTRACT]);
    if (flags & CTD_BY_POSITION)
        pair_by_value(&enums);
    else
        pair_by_name(&enums);
    for (uint32_t i = 0; !comparer->compared_a_field && i < enums.sides[CTD_CONTRACT].count; i++)
        comparer->compared_a_field = !enums.sides[CTD_CONTRACT].items[i].is_ignored;

    if (!(flags & CTD_ALLOWS_SMALLER))
        report_lone(&enums, CTD_CONTRACT);
    if (flags & CTD_STRUCTURAL)
        report_lone(&enums, CTD_PRODUCER);
    if (!(flags & CTD_STRUCTURAL) || (flags & CTD_ORDERED))
        report_renumbered(&enums);
    pair->plan = comparer->check->wants_plan ? make_plan(&enums) : NULL;
    ctd_pair_close(comparer, pair);
    return pair->plan;
}
